"""The command on another system, as scripts/check-systems runs it. Each answer is known apart from nimlab."""

import json
import os
import shutil
import subprocess
import urllib.request
from itertools import count
from pathlib import Path

import pytest

from command import (
    IS_WINDOWS,
    REPOSITORY,
    answer,
    as_typed,
    finished,
    held_open,
    in_cmd,
    output,
    refusal,
    running,
    wait_until,
)

TAKE_THREE = "sum of n; move n -= k for 1 <= k <= 3"
DEEPEST = "heaps n; move n -= " + "max(n - n, " * 255 + "1" + ")" * 255
TALLEST = "heaps n; move n -= n" + " / 1" * 880 + " / n if n > 0"
ENDLESS = ("table", "0.6", "--max", "1e9", "--count", "--time-limit", "600")

on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="it is about Windows")


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Every test works under a name with a space and with Chinese."""
    path = tmp_path / "我的 文档"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


def values(game: str, largest: int, *options: str) -> list[int]:
    rows = output("table", game, "--max", str(largest), "--grundy", "--format", "csv", *options)
    return [int(row.split(",")[1]) for row in rows.splitlines()[1:]]


def officers(largest: int) -> list[int]:
    """The Grundy values of 0.6: take one, and leave the rest in one heap or two."""
    known = [0, 0]
    for heap in range(2, largest + 1):
        options = {known[part] ^ known[heap - 1 - part] for part in range(heap // 2 + 1)}
        known.append(next(value for value in count() if value not in options))
    return known


def test_positions_are_solved_by_each_method() -> None:
    assert answer("solve", "nim", "1e30", "1")["grundy"] == str(10**30 ^ 1)
    assert answer("solve", TAKE_THREE, "1e30")["outcome"] == "loss"
    for method in ["table", "search"]:
        moves = answer("solve", "nim+veto", "3", "4", "5", "--method", method)["moves"]
        assert [move["text"] for move in moves] == ["take 4 from heap 2", "take 4 from heap 3"]


def test_tables_are_right_on_several_threads() -> None:
    table = ("table", "--method", "table", "--threads", "2")
    golden = (1 + 5**0.5) / 2
    pairs = [(int(k * golden), int(k * golden) + k) for k in range(300)]
    losses = output(*table, "wythoff", "--max", "700", "--losing", "--sorted", "--format", "csv")
    assert losses == "x,y\n" + "".join(f"{x},{y}\n" for x, y in pairs if y <= 700)
    nim = "heaps a, b, c; move a -= k for k >= 1; move b -= k for k >= 1; move c -= k for k >= 1"
    assert output(*table, nim, "--max", "127", "--count") == f"{128**2}\n"


def test_a_rule_with_no_rays_runs_as_machine_code() -> None:
    rule = "heaps n; move n = n / k for 2 <= k <= 5 if n > 0; move n -= 1 + n % 7"
    known = [0]
    for heap in range(1, 50_001):
        options = {
            known[left] for left in [heap // k for k in range(2, 6)] + [heap - 1 - heap % 7] if left >= 0
        }
        known.append(next(value for value in count() if value not in options))
    run = finished("table", rule, "--max", "50000", "--grundy", "--format", "csv", "--explain")
    assert b"machine code" in run.stderr
    assert [int(row.split(b",")[1]) for row in run.stdout.splitlines()[1:]] == known


def test_a_period_is_proved_and_its_certificate_verified() -> None:
    found = answer("discover", "kayles", "--periods-only", "--save", "证书.json")["findings"][0]
    assert (found["verdict"], found["preperiod"], found["period"]) == ("proved", 71, 12)
    assert answer("verify", "证书.json")["valid"]
    assert answer("check", TAKE_THREE, "--losing", "n % 4 == 0")["verdict"] == "proved"
    assert finished("check", TAKE_THREE, "--losing", "n % 3 == 0").returncode == 1


@pytest.mark.parametrize("rule", [DEEPEST, TALLEST], ids=["deepest", "tallest"])
def test_the_deepest_rules_fit_the_stack(rule: str) -> None:
    Path("deep.rules").write_text(rule)
    assert answer("solve", "deep.rules", "7")["outcome"] == "win"
    assert values("deep.rules", 3, "--threads", "2") == [0, 1, 0, 1]


def test_the_server_holds_the_app_and_answers_the_deepest_rule() -> None:
    with running("serve", "--port", "0", "--time-limit", "600") as server:
        assert server.stdout
        url = "http:" + server.stdout.readline().decode().split("http:")[1].strip()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert direct.open(url + "src/main.js").read() == (REPOSITORY / "web/src/main.js").read_bytes()
        body = json.dumps({"request": "solve", "game": DEEPEST, "heaps": [6]}).encode()
        request = urllib.request.Request(url + "api", body, {"Content-Type": "application/json"})
        assert b'"outcome":"loss"' in direct.open(request).read()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_notepad_and_powershell_save_them(folder: Path, encoding: str) -> None:
    rule = folder / "取石子.rules"
    rule.write_text("# 每次取一到三个\nsum of 堆\nmove 堆 -= k for 1 <= k <= 3\n", encoding, newline="\r\n")
    Path("局面.txt").write_text("4\n5\n1 2\n", encoding, newline="\r\n")
    verdicts = output("solve", f"{as_typed(rule)}+misere", "--batch", "--input", "局面.txt")
    assert verdicts == "win: take 3 from heap 1\nloss\nwin: take 2 from heap 2\n"


def test_results_go_to_any_name_and_to_no_file(folder: Path) -> None:
    for _ in ["made", "replaced"]:
        output("plot", "wythoff", "--max", "8", "-o", as_typed(folder / "图.svg"))
        assert Path("图.svg").read_bytes().rstrip().endswith(b"</svg>")
    assert output("table", "nim", "--max", "3", "-o", "NUL" if IS_WINDOWS else os.devnull) == ""
    assert [path.name for path in folder.iterdir()] == ["图.svg"]


def test_chinese_comes_out_as_utf_8() -> None:
    assert "必败" in output("solve", "nim", "1", "1", "--lang", "zh")
    assert "`无此文件.rules`" in refusal("solve", "无此文件.rules", "1", "--lang", "zh")


def test_a_checkpoint_is_renewed_guarded_and_resumed_after_a_kill() -> None:
    kept = Path("断点")
    with running(*ENDLESS, "--checkpoint", kept.name) as run:
        wait_until(run, kept.exists)
        first = kept.stat().st_size
        wait_until(run, lambda: kept.stat().st_size > first)
        assert "in use" in refusal("solve", "0.6", "50", "--checkpoint", kept.name)
    assert values("0.6", 1500, "--checkpoint", kept.name) == officers(1500)


def test_a_checkpoint_from_another_system_is_resumed() -> None:
    shutil.copy(REPOSITORY / "tests/data/officers-v1.checkpoint", "kept")
    resumed = values("0.6", 5200, "--checkpoint", "kept")
    assert resumed == values("0.6", 5200)
    assert resumed[:601] == officers(600)


def test_a_running_survey_can_be_read_but_not_taken() -> None:
    Path("games.txt").write_text("kayles\n0.6\n", newline="\r\n")
    survey = ("survey", "--input", "games.txt", "--threads", "1", "--time-limit", "600", "-o", "rows.csv")
    with running(*survey) as run:
        wait_until(run, lambda: Path("rows.csv").exists() and b"kayles" in Path("rows.csv").read_bytes())
        if IS_WINDOWS:
            subprocess.run(in_cmd("copy rows.csv copy.csv"), check=True)
            assert Path("copy.csv").read_text() == Path("rows.csv").read_text()
        assert "\nkayles,proved,71,12" in Path("rows.csv").read_text()
        assert "in use" in refusal(*survey)
        assert "in use" in refusal("table", "nim", "--max", "3", "-o", "rows.csv")


@on_windows
def test_a_file_that_another_program_holds_costs_no_work() -> None:
    Path("table.csv").write_text("old")
    # Like Excel, a redirection lets nobody else write. That can be told before any work.
    early = subprocess.run(
        in_cmd("nimlab table nim --max 1 -o table.csv <table.csv"), capture_output=True, check=False
    )
    assert b"open in another program" in early.stderr
    with held_open("table.csv"):
        assert "`table.nimlab-new.csv`" in refusal("table", "nim", "--max", "1", "-o", "table.csv")
    assert Path("table.csv").read_text() == "old"
    assert Path("table.nimlab-new.csv").read_text() == output("table", "nim", "--max", "1", "--format", "csv")


@on_windows
def test_a_checkpoint_that_another_program_holds_costs_a_warning() -> None:
    values("0.6", 100, "--checkpoint", "kept")
    with held_open("kept"):
        run = finished("solve", "0.6", "600", "--checkpoint", "kept", "--json")
    assert json.loads(run.stdout)["grundy"] == str(officers(600)[600])
    assert b"warning: `kept` cannot be replaced" in run.stderr
    assert values("0.6", 600, "--checkpoint", "kept.nimlab-new") == officers(600)


@on_windows
def test_cmd_passes_a_rule_in_double_quotes_and_single_ones_are_explained() -> None:
    assert subprocess.check_output(in_cmd(f'nimlab solve "{TAKE_THREE}" 1e30')).startswith(b"loss")
    run = subprocess.run(
        in_cmd("nimlab table 'sum of n; move n -= 1' --max 3"), capture_output=True, check=False
    )
    assert b"double quotes" in run.stderr
