"""Values that add in a sum, and genera."""

import pickle
from fractions import Fraction

import pytest

import nimlab

SIDES = "sum of n; players Ann, Ben; move n -= k for k in [1, 4] by Ann; move n -= k for k in [2, 3] by Ben"
LOOPING = "heaps n; draws; assume n != 1; move n -= k for k >= 1; move n = 2 if n == 2"


def test_a_solution_has_its_value_only_if_asked() -> None:
    assert "value" not in repr(nimlab.solve(SIDES, 2))
    solution = nimlab.solve(SIDES, 2, value=True, moves="legal")
    assert (solution.value, Fraction(solution.mean or ""), solution.temperature) == ("{1|0}", 0.5, "1/2")
    assert [move.value for move in solution.moves] == ["1"]
    assert "value='{1|0}'" in repr(solution)
    assert "value: {1|0}\nmean: 1/2\ntemperature: 1/2" in str(solution)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_misere_solution_has_its_quotient_and_genus() -> None:
    solution = nimlab.solve("kayles+misere", 5, value=True, genus=True)
    assert (solution.genus, solution.tame) == ("4^146", False)
    assert solution.quotient
    assert solution.quotient in str(solution)
    assert "genus: 4^146 (wild)" in str(solution)


def test_a_table_holds_the_texts_of_solve() -> None:
    table = nimlab.table(SIDES, 4, min=1, heaps=2, value=True)
    sizes = range(1, 5)
    assert table.tolist() == [[nimlab.solve(SIDES, [x, y], value=True).value for y in sizes] for x in sizes]
    assert nimlab.table(LOOPING, 2, value=True).tolist() == ["0", "", "inf(0,1)"]
    both = nimlab.table("kayles", 5, value=True, genus=True)
    assert (both["value"].tolist(), both["genus"][5]) == (list("012314"), "4^146")


def test_what_has_no_value_is_refused() -> None:
    with pytest.raises(nimlab.BadInputError, match="veto"):
        nimlab.table("nim+veto", 3, value=True)
    with pytest.raises(nimlab.BadInputError, match="together"):
        nimlab.table("nim", 3, genus=True, losing=True)
    with pytest.raises(nimlab.BadInputError, match="only with a rule"):
        nimlab.table(lambda n: range(n), 3, genus=True)
    with pytest.raises(nimlab.OutOfMemoryError, match="exact for heaps up to"):
        nimlab.table("0.07+misere", 500, value=True, memory_limit="1MB")
