import pytest

import nimlab


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_saved_plot_is_the_commands(command, tmp_path, kind):
    path = tmp_path / f"picture.{kind}"
    nimlab.plot("range", 20, set={"L": 2}, vary={"R": range(2, 9)}, losing=True, size=(500, 400)).save(path)
    flags = f"range --max 20 --set L=2 --vary R=2..8 --losing --size 500x400 --format {kind} -o -"
    assert path.read_bytes() == command("plot", *flags.split())
    assert list(tmp_path.iterdir()) == [path]


def test_a_notebook_gets_an_svg_where_the_png_lacks_characters(tmp_path):
    plot = nimlab.plot("wythoff", 5, title="威佐夫")
    assert plot._repr_png_() is None
    assert "威佐夫" in plot._repr_svg_()
    with pytest.warns(UserWarning, match="no font has"):
        plot.save(tmp_path / "picture.png")
    with pytest.raises(nimlab.BadInputError, match="svg"):
        plot.save(tmp_path / "picture.jpg")
