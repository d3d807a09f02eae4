import doctest
from pathlib import Path

import nbclient
import nbformat
import pytest

import nimlab

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["python.md", "survey.md", "counting.md"])
def test_the_examples_print_what_they_show(page):
    failed, attempted = doctest.testfile(
        str(CHECKOUT / "docs" / page), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 0) == (0, True)


def test_the_notebook_runs_and_shows_its_results(tmp_path):
    notebook = nbformat.read(CHECKOUT / "python/examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in data for data in shown) == 3
    assert sum("<table>" in data.get("text/html", "") for data in shown) == 1
    assert any(data.get("text/plain", "").startswith("win for the player to move") for data in shown)


def test_the_package_has_the_commands_version(command):
    assert command("--version").decode().split() == ["nimlab", nimlab.__version__]
