"""Keeping a CSV cell as text, where a spreadsheet would run it as a formula."""

import re

# Text that already looks protected is protected again, so that `unprotect` is an exact inverse.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def protect(text: str) -> str:
    """The cell to write for this text. Not for numbers: -3 must stay a number."""
    return f"'{text}" if _FORMULA.match(text) else text


def unprotect(cell: str) -> str:
    """The text that `protect` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
