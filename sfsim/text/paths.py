"""Paths as people type them."""

import os
from pathlib import Path


def typed_path(path: str | os.PathLike[str]) -> Path:
    """As a shell reads it: `~` is the home folder, and a `~name` that is no user's is just a name.

    `Path.expanduser` raises RuntimeError for that.
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111
