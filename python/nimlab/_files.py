"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path

from ._arguments import FilePath


def replace(path: FilePath, contents: bytes) -> None:
    target = Path(path).resolve()
    # A file made in a temporary folder gets the usual permissions, which a temporary file would not.
    with tempfile.TemporaryDirectory(prefix=".nimlab", dir=target.parent) as folder:
        unfinished = Path(folder, target.name)
        with unfinished.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
