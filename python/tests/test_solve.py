import json
import pickle

import numpy as np
import pytest

import nimlab


def test_a_solution_has_the_fields_of_the_command(command):
    printed = json.loads(command("solve", "nim+pass", 3, 4, 5, "--json", "--moves", "all", "--grundy"))
    solution = nimlab.solve("nim+pass", [3, 4, 5], moves="all", grundy=True)
    assert (solution.outcome, solution.method) == (printed["outcome"], printed["method"])
    assert solution.grundy == int(printed["grundy"])
    assert [move.text for move in solution.moves] == [move["text"] for move in printed["moves"]]


def test_moves_hold_integers():
    assert nimlab.solve("nim", [3, 4, 5]).moves[0].changes == (nimlab.Change(heap=1, to=(1,)),)
    assert nimlab.solve("fibonacci", 20).moves[0].memory == {"limit": 4}
    assert [len(nimlab.solve("nim", [1, 1, 1], moves=moves).moves) for moves in (0, None, 2, "all")] == [
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize("position", [(2, 4), np.array([2, 4]), range(2, 5, 2), [np.uint8(2), 4]])
def test_heaps_are_any_integers(position):
    assert nimlab.solve("nim+veto", position).outcome == "loss"


@pytest.mark.parametrize("size", [2**63 - 1, 2**63, 2**64, 2**71, 10**5000, 10**99_999], ids=int.bit_length)
def test_integers_of_any_size_cross_both_ways_and_print(size):
    solution = nimlab.solve("nim", [size, size + 6])
    assert solution.grundy == size ^ (size + 6)
    assert solution.moves[0].changes[0].to == (size,)
    assert "Change(heap=2" in repr(solution)
    assert "Grundy value: " in str(nimlab.solve("nim", [size]))


def test_values_are_numbers_lists_or_text(tmp_path):
    assert nimlab.solve("range", [9], set={"L": 2, "R": np.int64(3)}).grundy == 2
    path = tmp_path / "takes.rules"
    path.write_text("param S\nsum of n\nmove n -= k for k in S\n")
    for takes in ([1, 3, 4], "1,3,4", np.array([1, 3, 4])):
        assert nimlab.solve(path, 5, set={"S": takes}).grundy == 3


def test_options_reach_the_engine(tmp_path):
    solution = nimlab.solve("nim", [3, 4], method="search", explain=True)
    assert solution.method == "search"
    assert solution.explanation[0] in str(solution)
    nimlab.solve("0.6", 5000, checkpoint=tmp_path / "kept")
    assert (tmp_path / "kept").read_bytes().startswith(b"nimlab checkpoint 1")


def test_a_solution_pickles():
    solution = nimlab.solve("kayles", [3, 9])
    assert pickle.loads(pickle.dumps(solution)) == solution
