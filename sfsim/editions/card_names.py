"""Cards as players say them: `yellow` for San Francisco's orange, `2 ferries` for two wilds."""

import re
from collections import Counter
from collections.abc import Iterable

from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.names import bare_letters, find_name, fold

WILD = "wild"

# A word that is not one of an edition's colours means the first of these that is.
_MEANINGS = {
    "yellow": ("orange",),
    "orange": ("yellow",),
    **dict.fromkeys(("pink", "purple", "violet", "lilac", "magenta"), ("purple", "pink")),
    **dict.fromkeys(
        (WILD, "ferry", "locomotive", "loco", "engine", "taxi", "bus", "joker", "rainbow"), (WILD,)
    ),
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_FIRST = re.compile(rf"(?P<count>\d{{1,3}}|(?:an?|{'|'.join(_NUMBERS)})\b) ?(?:x |×)? ?(.+)")
_COUNT_LAST = re.compile(r"(.+?)(?: x| ?[×*:=]) ?(?P<count>\d{1,3})")


def find_card(edition: Edition, typed: str) -> str:
    """One of the edition's `colours`, or WILD. Its own colours come before any other meaning."""
    cards = [*edition.rules["colours"], WILD]
    if fold(typed) in cards:
        return fold(typed)
    meanings = {
        word: next(card for card in meant if card in cards)
        for word, meant in _MEANINGS.items()
        if set(meant) & set(cards)
    } | {bare_letters(card): card for card in cards}
    word = bare_letters(typed)
    stem = re.sub("(?<=.)(train)?cards?$", "", word)
    for form in (word, stem, stem.removesuffix("s"), stem.removesuffix("es"), _singular(stem)):
        if form in meanings:
            return str(meanings[form])
    begun = {card for known, card in meanings.items() if known.startswith(stem)}
    if len(begun) == 1 and not any(word in bare_letters(card) for card in cards):
        return str(begun.pop())
    return str(cards[find_name(typed, cards, "card")])


def count_cards(edition: Edition, entries: Iterable[str]) -> Counter[str]:
    """From entries such as `red`, `2 blue`, `two ferries` and `pink x3`."""
    hand = Counter[str]()
    for entry in entries:
        name, count = _split_count(fold(entry), edition.rules["colours"])
        card = find_card(edition, name)
        hand[card] += count
        in_deck = edition.rules["wild_cards" if card == WILD else "cards_per_colour"]
        if hand[card] > in_deck:
            raise InputError(f"The deck has only {in_deck} {card} cards. Name fewer.")
    return hand


def _singular(word: str) -> str:
    return re.sub("ies$", "y", word)


def _split_count(text: str, colours: list[str]) -> tuple[str, int]:
    if text not in colours:
        if found := _COUNT_FIRST.fullmatch(text):
            count = found["count"]
            spelt = _NUMBERS.index(count) + 1 if count in _NUMBERS else 1
            return found[2], int(count) if count.isdigit() else spelt
        if found := _COUNT_LAST.fullmatch(text):
            return found[1], int(found["count"])
    return text, 1
