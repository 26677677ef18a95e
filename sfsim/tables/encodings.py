"""From a file on disk to text, whatever program and system saved it."""

import codecs
import re
from pathlib import Path

from sfsim.errors import InputError
from sfsim.tables.limits import MAX_FILE_BYTES
from sfsim.text.names import suggest

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER = ["cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb2312", "euc_kr", "big5"]
_PUNCTUATION = "\u00a0‘’“”–—…°«»€·×"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob(f"*{path.suffix}")]
        remedy = suggest(path.name, beside, "Check the path.")
        raise InputError(f"There is no file {path}. {remedy}") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder. Name a file inside it.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path} is past the limit of {MAX_FILE_BYTES // 2**20} MB. "
            "Check that it is the right file, and remove what is not needed."
        )
    return data


def decode(data: bytes, path: Path, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with plain line ends, and the name of its encoding if that was a guess."""
    guess = None
    try:
        if known := _marked(data) or encoding:
            text = data.decode(known)
        else:
            text, guess = _detect(data.removeprefix(codecs.BOM_UTF8))
    except LookupError:
        raise InputError(f"Unknown encoding '{encoding}'. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(
            f"{path} is not a text file in {encoding or 'a known encoding'}. Save it as UTF-8."
        ) from None
    if len(re.findall("[\x01-\x08\x0e-\x19]", text)) > 3 + len(text) / 50:
        raise InputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    return re.sub("\r+\n|\r", "\n", re.sub("[\x00\x1a\ufeff]", "", text)), guess


def _marked(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without its mark: digits and separators leave a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8" if data.startswith(codecs.BOM_UTF8) and _is_utf8(data) else None


def _detect(data: bytes) -> tuple[str, str | None]:
    if _is_utf8(data):
        return data.decode(), None
    # Line by line, since a row pasted from an older file leaves two encodings in one.
    lines = [(line, _is_utf8(line)) for line in data.splitlines(keepends=True)]
    legacy = b"".join(line for line, is_utf8 in lines if not is_utf8)
    # A detector needs more than the few accents of a small table, so try the likely ones first.
    for encoding in _WESTERN:
        if _reads_well(legacy.decode(encoding, "replace")):
            text = "".join(line.decode("utf-8" if utf8 else encoding) for line, utf8 in lines)
            return text, encoding
    from charset_normalizer import from_bytes

    # The words that are not ASCII, alone, give the detector a language to go by.
    words = b" ".join(word for word in re.split(rb"[\x00-\x2f;]", legacy) if not word.isascii())
    best = from_bytes(words, cp_isolation=[*_WESTERN, *_OTHER]).best()
    encoding = best.encoding if best else _WESTERN[0]
    return data.decode(encoding), encoding


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _reads_well(text: str) -> bool:
    """Whether what is not ASCII looks like accents and punctuation in words of Latin letters."""
    for run in re.finditer(r"[^\x00-\x7f]+", text):
        letters = run[0].strip(_PUNCTUATION)
        before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
        if not letters:
            if before.isalpha() and after.islower() and run[0] not in "\u00a0’·–":
                return False
        elif len(letters) > 3 or not letters.isalpha() or (before.islower() and letters.isupper()):
            return False
    return True
