import dataclasses
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import nimlab
from nimlab import Family


def test_rows_are_those_of_the_command(command):
    printed = command("survey", "range", "--vary", "L=0..2", "--set", "R=3", "--json").splitlines()
    rows = nimlab.survey(Family.grid("range", {"L": range(3)}, set={"R": 3}))
    assert [dataclasses.asdict(row) for row in rows] == [json.loads(line) for line in printed]
    assert [row.period for row in rows] == [None, 4, 5]


def test_a_list_and_its_file_are_one_survey(tmp_path):
    (tmp_path / "games").write_text("kayles\r\n# more\r\n0.137\r\n", encoding="utf-16")
    rows = nimlab.survey(Family.file(tmp_path / "games"))
    assert [row.period for row in rows] == [12, 34]
    assert rows == nimlab.survey(["kayles", "0.137"])


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_stopped_survey_is_finished_by_python_or_the_command(command, tmp_path, kind):
    def stop_at_five(done, total):
        if (done, total) == (5, 15):
            raise KeyboardInterrupt

    path = tmp_path / f"rows.{kind}"
    whole = command("survey", "--subtraction", 4, "--format", kind)
    # The traceback stays alive, and must not keep the file locked.
    with pytest.raises(KeyboardInterrupt) as _raised:
        nimlab.survey(Family.subtraction(4), output=path, progress=stop_at_five)
    stopped = path.read_bytes()
    command("survey", "--subtraction", 4, "-o", path)
    assert path.read_bytes() == whole

    path.write_bytes(whole[: len(stopped) + 20])
    counts = []
    rows = nimlab.survey(Family.subtraction(4), output=path, progress=lambda done, _: counts.append(done))
    assert (path.read_bytes(), counts) == (whole, list(range(6, 16)))
    assert rows == nimlab.survey(Family.subtraction(4))
    with pytest.raises(nimlab.BadInputError, match=f"rows.{kind}` is from a different survey"):
        nimlab.survey(Family.subtraction(5), output=path)


def test_workers_need_no_rule_file(tmp_path):
    path = tmp_path / "my.rules"
    path.write_text("param K; sum of n; move n -= k for 1 <= k <= K")
    family = Family.grid(f"{path}+max:3", {"K": range(1, 6)})
    path.unlink()
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as executor:
        assert [row.period for row in nimlab.survey(family, executor=executor)] == [2, 3, 4, 4, 4]


def test_only_so_many_games_are_in_flight():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *call):
            self.submitted += 1
            return super().submit(*call)

    ahead = []
    with Counting(1) as executor:
        note = lambda done, _: ahead.append(executor.submitted - done)  # noqa: E731
        nimlab.survey(Family.subtraction(6), executor=executor, in_flight=3, progress=note)
    assert len(ahead) == 63
    assert max(ahead) < 3


def test_a_notebook_shows_users_text_as_text():
    shown = nimlab.survey(["# <b>\nsum of n; move n -= 1"])._repr_html_()
    assert "&lt;b&gt;" in shown
    assert "1 proved" in shown


def test_discovery_fills_the_columns_only_with_findings_of_the_rows_verdict():
    (misere,) = nimlab.survey(["nim+misere"], discover=True)
    assert (misere.verdict, misere.heaps) == ("proved", None)
    assert nimlab.check("nim+misere", losing=misere.losing, heaps=3).verdict == "proved"
    (nim,) = nimlab.survey(["nim"], discover=True, heaps=3)
    assert (nim.period, nim.saltus, nim.grundy, nim.numeration, nim.states) == (1, 1, "xor(h)", "base2", 2)


def test_a_misere_survey_has_the_rows_of_the_command(command) -> None:
    printed = command("survey", "--subtraction", "2", "--misere", "--json").splitlines()
    rows = nimlab.survey(Family.subtraction(2), misere=True)
    assert [dataclasses.asdict(row) for row in rows] == [json.loads(line) for line in printed]
    assert isinstance(rows[2], nimlab.MisereRow)
    assert (rows[2].order, rows[2].tame, rows[2].period) == (6, True, 3)
    assert "<th>order</th>" in rows._repr_html_()
