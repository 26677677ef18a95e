"""Reading the TOML files that users edit: editions, variants and bots."""

import tomllib
from pathlib import Path
from typing import Any

from sfsim.errors import InputError


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
