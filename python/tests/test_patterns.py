import json
import pickle

import pytest

import nimlab


def test_a_wrong_guess_has_its_smallest_counterexample():
    check = nimlab.check("nim+max:3", losing="h[1] % 3 == 0", heaps=1)
    assert (check.verdict, check.counterexample) == ("refuted", nimlab.Counterexample((3,), {}, {}))
    assert nimlab.check("nim", same_as="nim+max:3", heaps=1).counterexample.heaps == (4,)
    assert nimlab.check("range", grundy="n % (L + R)", heaps=1).counterexample.params.keys() == {"L", "R"}


def test_a_check_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="verdict"):
        bool(nimlab.check("nim", losing="n == 1", heaps=1))


def test_a_guess_that_is_only_checked_says_where():
    check = nimlab.check(
        "range", grundy="n % (L + R) / L", heaps=1, max=40, vary={"L": range(1, 3)}, set={"R": 5}
    )
    assert (check.verdict, check.certificate) == ("checked", None)
    assert check.range == nimlab.Range({1: 40}, {"L": range(1, 3)})


def test_a_period_has_a_certificate_that_the_command_accepts_too(command, tmp_path):
    discovery = nimlab.discover("kayles", periods_only=True)
    (found,) = discovery.findings
    assert isinstance(found, nimlab.Period)
    assert (found.verdict, found.preperiod, found.period, found.saltus) == ("proved", 71, 12, 0)
    assert pickle.loads(pickle.dumps(discovery)) == discovery
    found.certificate.save(path := tmp_path / "kayles.json")
    assert all(
        nimlab.verify(given).valid for given in (found.certificate, found.certificate.json, path, str(path))
    )
    assert json.loads(command("verify", path, "--json"))["valid"]


def test_a_false_proof_is_not_valid():
    certificate = nimlab.discover("kayles", periods_only=True).findings[0].certificate
    verification = nimlab.verify(certificate.json.replace("71", "70"))
    assert not verification
    assert verification.fault in str(verification)
    assert "sum of n" in str(verification)


def test_an_automaton_comes_with_its_drawing():
    findings = nimlab.discover("nim", heaps=3).findings
    found = next(finding for finding in findings if isinstance(finding, nimlab.Automaton))
    assert (found.verdict, found.heaps, found.numeration, found.states) == ("proved", 3, "base2", 2)
    assert "digraph" in found.certificate.graphviz
    assert nimlab.verify(found.certificate).valid


def test_a_discovered_formula_passes_a_check():
    findings = nimlab.discover("nim+misere").findings
    found = next(finding for finding in findings if isinstance(finding, nimlab.Formula))
    assert nimlab.check("nim+misere", heaps=3, max=9, **{found.of: found.formula}).verdict != "refuted"


def test_no_finding_is_an_answer():
    discovery = nimlab.discover("0.6", periods_only=True, time_limit=0.05)
    assert discovery.findings == ()
    assert str(discovery).startswith("no finding")


def test_claims_as_papers_make_them() -> None:
    period = "grundy(n + 12) == grundy"
    assert nimlab.check("kayles", holds=period, where="n >= 71", max=99).verdict == "proved"
    assert nimlab.check("kayles", holds=period, where="n >= 70", max=99).verdict == "refuted"
    assert (
        nimlab.check("nim", holds="loss(n) == other_loss(n, 0)", other="wythoff", max=9).verdict == "proved"
    )
    assert nimlab.check("nim", same_as="heaps n; move n = 0 if n", outcomes=True, max=9).verdict == "proved"


def test_a_quotient_is_a_finding_with_a_certificate() -> None:
    discovery = nimlab.discover("kayles+misere", periods_only=True)
    (found,) = discovery.findings
    assert isinstance(found, nimlab.Quotient)
    assert (found.order, found.losing, found.period, found.max, found.tame) == (40, 9, 12, None, False)
    assert (found.elements[:3], found.growth[0], discovery.shortfall) == (("1", "a", "b"), (1, 2, 1), None)
    assert nimlab.verify(found.certificate).valid
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_partial_quotient_says_how_far_it_is_exact(tmp_path) -> None:
    (found,) = nimlab.discover("0.07+misere", max=14, checkpoint=tmp_path / "kept").findings
    assert (found.max, found.period) == (14, None)
    stopped = nimlab.discover("0.07+misere", max=99, checkpoint=tmp_path / "kept", time_limit=0.3)
    assert 14 <= stopped.findings[0].max < 99
    assert stopped.shortfall
    with pytest.raises(nimlab.BadInputError, match="misère quotient"):
        nimlab.discover("kayles", max=9)
