import pytest

import nimlab


def functions_of(source):
    names = {}
    exec(source, names)
    return names


def test_exported_functions_agree_with_the_engine():
    export = nimlab.export("kayles", "python", move=True, run=False)
    assert (export.verdict, export.cases_tried) == ("proved", 0)
    assert "not tested" in export.note
    program = functions_of(export)
    for heaps in [[3, 9], [10**18, 70], [5, 5]]:
        assert program["grundy"](heaps) == nimlab.solve("kayles", heaps).grundy
    assert nimlab.solve("kayles", program["best_move"]([10**18, 7])).outcome == "loss"


def test_a_program_is_tried_against_the_engine():
    export = nimlab.export("nim+misere", "python", layout="T * (n h[n])", say="John,Brother")
    assert export.cases_tried > 0
    assert "It was run against" in export


def test_bad_arguments_are_named():
    with pytest.raises(nimlab.BadInputError, match="java"):
        nimlab.export("nim", "java")
    with pytest.raises(TypeError, match="layout"):
        nimlab.export("nim", "cpp", say="A,B")
