import itertools

import numpy as np
import pytest

import nimlab


def wythoff(position):
    x, y = position
    yield from ((x - k, y) for k in range(1, x + 1))
    yield from ((x, y - k) for k in range(1, y + 1))
    yield from ([x - k, y - k] for k in range(1, min(x, y) + 1))


@pytest.mark.parametrize(
    "contents", [{}, {"grundy": True}, {"losing": True}, {"losing": True, "sorted": True}]
)
def test_a_table_is_that_of_the_rule(contents):
    expected = nimlab.table("wythoff", 15, **contents)
    np.testing.assert_array_equal(nimlab.table(wythoff, 15, heaps=2, **contents), expected, strict=True)


def test_misere_play_is_that_of_the_twist():
    assert (nimlab.table(wythoff, 15, heaps=2, misere=True) == nimlab.table("wythoff+misere", 15)).all()
    assert nimlab.count_losses(wythoff, 15, heaps=2, misere=True) == nimlab.count_losses("wythoff+misere", 15)
    assert nimlab.solve(wythoff, (0, 0), misere=True) == nimlab.Solution("win", None, "search", ())
    with pytest.raises(nimlab.BadInputError, match="misere"):
        nimlab.table(wythoff, 3, heaps=2, misere=True, grundy=True)


def test_winning_moves_are_the_distinct_positions_that_lose():
    solution = nimlab.solve(lambda position: [*wythoff(position)] * 2, [2, 2], moves="all")
    assert solution == nimlab.Solution("win", 1, "search", ((1, 2), (2, 1), (0, 0)))
    assert nimlab.solve(wythoff, (2, 2)).moves == ((1, 2),)


def test_a_position_is_any_hashable_value():
    assert nimlab.solve(lambda word: {word[1:], word[:-1]} if word else [], "abc").outcome == "win"


def test_a_long_line_of_play_needs_no_recursion():
    assert nimlab.solve(lambda n: [n - 1] if n else [], 100_001).grundy == 1


def test_a_cycle_is_found_even_behind_a_winning_move():
    moves = {"a": ["end", "b"], "b": ["c"], "c": ["b"], "end": []}
    with pytest.raises(nimlab.RuleFailedError, match="'b' -> 'c' -> 'b'"):
        nimlab.solve(moves.__getitem__, "a")


def test_the_functions_exception_passes_through():
    with pytest.raises(ZeroDivisionError):
        nimlab.solve(lambda n: [n - n // n], 3)
    with pytest.raises(TypeError, match="gave None for 3"):
        nimlab.solve(lambda n: None, 3)


def test_play_without_end_meets_a_limit():
    with pytest.raises(nimlab.OutOfMemoryError):
        nimlab.solve(lambda n: [n + 1], 0, memory_limit="1MB")
    with pytest.raises(nimlab.OutOfTimeError):
        nimlab.solve(lambda n: itertools.repeat(0) if n else [], 1, time_limit=0.01)


def test_a_table_that_cannot_fit_is_refused_before_it_starts():
    with pytest.raises(nimlab.OutOfMemoryError):
        nimlab.table(pytest.fail, 10**6, heaps=3)
