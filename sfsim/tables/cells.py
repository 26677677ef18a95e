"""What one cell says."""

import math
import re
import unicodedata

from sfsim.text.names import fold
from sfsim.text.spreadsheet import unprotect

NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")

_NUMBER = re.compile(
    r"'?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?) ?"
    r"(?:°|pts?\.?|points?|vp|cars?|trains?|spaces?|wagons?)?"
)
_YES = ("1", "y", "yes", "true", "t", "x", "✓", "✔", "ja", "j", "wahr", "oui", "vrai", "si", "sí")
_NO = (*NOTHING, "0", "n", "no", "false", "f", "nein", "nee", "falsch", "non", "faux")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def tidy(cell: str) -> str:
    """A cell without stray spaces, invisible marks, or the apostrophe that kept it text."""
    return unprotect(" ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split()))


def number(cell: str) -> float | None:
    found = _NUMBER.fullmatch(fold(cell).replace("−", "-"))
    value = float(found[1].replace(",", ".")) if found else math.inf
    return value if math.isfinite(value) else None


def flag(cell: str) -> bool | None:
    word = {0.0: "0", 1.0: "1", None: fold(cell)}.get(number(cell))
    return True if word in _YES else False if word in _NO else None


def is_error(cell: str) -> bool:
    """Whether a spreadsheet left this in place of a value."""
    return bool(re.fullmatch(r"#N/A|#[A-Z/0]+[!?]|#{3,}", cell))
