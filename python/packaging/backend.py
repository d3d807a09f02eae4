"""Maturin's build backend, with the `nimlab` command added to the wheel.

Maturin builds an extension module or a program, never both. It does install the scripts of a data folder.
"""

import argparse
import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# Maturin looks for a folder named after the module.
DATA = Path("nimlab._engine.data")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    command = build_command(maturin.get_maturin_pep517_args(config_settings))
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    finally:
        shutil.rmtree(DATA)


def build_command(maturin_arguments: list[str]) -> Path:
    """Builds the program for the same profile and platform as the module, and returns its path."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    chosen, _ = parser.parse_known_args(maturin_arguments)
    # Not --locked: a source distribution lacks some of the workspace, so cargo must prune the lock file.
    cargo = ["cargo", "build", "--bin=nimlab", "--message-format=json-render-diagnostics"]
    cargo += [f"--{name}={value}" for name, value in vars(chosen).items() if value]
    messages = map(json.loads, subprocess.check_output(cargo).splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))
