import io
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import nimlab


@pytest.mark.parametrize(
    ("game", "flags", "arguments"),
    [
        ("wythoff", "", {}),
        ("wythoff", "--grundy", {"grundy": True}),
        ("nim+veto", "--heaps 3 --losing --sorted", {"heaps": 3, "losing": True, "sorted": True}),
        ("fibonacci", "--vary limit=2..5 --grundy", {"vary": {"limit": range(2, 6)}, "grundy": True}),
        (
            "range",
            "--vary R=3..4 --set L=2 --losing",
            {"vary": {"R": range(3, 5)}, "set": {"L": 2}, "losing": True},
        ),
    ],
)
def test_an_array_is_the_commands_npy_file(command, game, flags, arguments):
    stored = np.load(io.BytesIO(command("table", game, "--max", 12, "--format", "npy", *flags.split())))
    np.testing.assert_array_equal(nimlab.table(game, 12, **arguments), stored, strict=True)


def test_values_are_where_their_indices_say():
    x, y, z = np.indices((9, 9, 9))
    np.testing.assert_array_equal(nimlab.table("nim", 8, heaps=3, grundy=True), x ^ y ^ z)
    np.testing.assert_array_equal(nimlab.table("nim", 8, heaps=3), x ^ y ^ z == 0, strict=True)
    n, most = np.mgrid[0:9, 2:5]
    varied = nimlab.table("range", 8, set={"L": 1}, vary={"R": range(2, 5)}, grundy=True)
    np.testing.assert_array_equal(varied, n % (most + 1))


def test_an_array_is_never_copied():
    nimlab.table("nim", 1)
    tracemalloc.start()
    values = nimlab.table("nim", 499, heaps=2, grundy=True)
    _, most_held_by_python = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most_held_by_python < values.nbytes * 1.1
    assert values.flags.writeable
    assert values.flags.c_contiguous


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_engine_holds_no_second_array():
    # tracemalloc does not see what Rust allocates.
    script = """
import nimlab
def peak():
    return 1024 * next(int(line.split()[1]) for line in open("/proc/self/status") if "VmHWM" in line)
nimlab.table("nim", 1)
before = peak()
values = nimlab.table("nim", 2999, heaps=2, grundy=True)
print((peak() - before) / values.nbytes)
"""
    assert 0.8 < float(subprocess.check_output([sys.executable, "-c", script])) < 1.25


def test_a_count_may_pass_64_bits():
    assert nimlab.count_losses("nim", 1023, heaps=8) == 1024**7
    assert nimlab.count_losses("nim", 2**100 - 1, heaps=3) == 2**200
