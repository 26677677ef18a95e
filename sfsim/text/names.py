"""Matching names as people type them, and suggesting the nearest one."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence

from sfsim.errors import InputError

FEW_CHOICES = 12
GREY = "grey"  # the one spelling of the colour that any cards pay for


def fold(name: str) -> str:
    """The form in which names are compared: case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold_key(name: str) -> str:
    """As `fold`, for identifiers: `Cards per color` is `cards_per_colour`."""
    key = fold(name).replace("-", "_").replace(" ", "_")
    return key.replace("color", "colour").replace("gray", "grey")


def suggest(word: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, and all of them if they are few."""
    by_folded = {fold(choice): choice for choice in choices}
    few = len(by_folded) <= FEW_CHOICES
    nearest = difflib.get_close_matches(fold(word)[:200], by_folded, 1, 0.5 if few else 0.0)
    sentences = [f"Did you mean '{by_folded[nearest[0]]}'?"] if nearest else []
    if few and by_folded:
        sentences.append(f"The choices are {', '.join(by_folded.values())}.")
    return " ".join(sentences)


def pick_key(word: str, choices: Iterable[str], what: str) -> str:
    """The identifier among `choices` that `word` spells."""
    by_key = {fold_key(choice): choice for choice in choices}
    if fold_key(word) not in by_key:
        raise InputError(f"Unknown {what} '{word}'. {suggest(word, by_key.values())}")
    return by_key[fold_key(word)]


def find_name(typed: str, names: Sequence[str], what: str) -> int:
    """The index of the name that `typed` spells in full, or is an unambiguous part of."""
    folded = [fold(name) for name in names]
    if fold(typed) in folded:
        return folded.index(fold(typed))
    part = bare_letters(typed)
    matches = [index for index, name in enumerate(names) if part and part in bare_letters(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        listed = ", ".join(names[index] for index in matches[:FEW_CHOICES])
        raise InputError(f"'{typed}' fits more than one {what}: {listed}. Type more of the name.")
    raise InputError(f"Unknown {what} '{typed}'. {suggest(typed, names)}")


def bare_letters(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", fold(name)) if c.isalnum())
