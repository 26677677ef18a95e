"""The three tables, and the headings that people give their columns."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from sfsim.text.names import fold

_PLACE = (
    "(?:city|place|location|station|stop|town|node|name|end|endpoint|point|dest|destination|"
    "stadt|ort|ville|ciudad|citta|stad)"
)
_FROM = f"from|start|source|src|origin|departure|a|von|de|van|da|depart|{_PLACE}[1a]|first{_PLACE}"
_TO = (
    "to|end|target|dest|dst|destination|finish|arrival|b|nach|ziel|vers|naar|arrivee|"
    f"{_PLACE}[2b]|second{_PLACE}"
)
_COLOUR = "(?:colou?rs?|farbe|couleur|kleur|colore)"
_ENDS = {
    "from": f"(?:{_FROM})|(?:from|start|source|origin){_PLACE}|{_PLACE}from",
    "to": f"(?:{_TO})|(?:to|end|target|destination){_PLACE}|{_PLACE}to",
}
_POINTS = "points?|pts|value|score|worth|reward|vps?|punkte|wert|valeur|puntos|punten|punti"
_LENGTH = "length|len|spaces|cars|trains|wagons|segments|lange|laenge|longueur|longitud|lengte"
_FERRIES = (
    "(?:ferry|ferries|locos?|locomotives?|engines?|wilds?|jokers?|fahren?|loks?)"
    "(?:needed|required|count|symbols|cards)?"
)
# Words that may come before a heading without changing it, as in "Route length".
_FILLER = "(?:(?:route|track|lane|link|ticket|card|train|victory|number|no|of|num|is|has|n)s?)*"


@dataclass(frozen=True)
class Kind:
    """One of the tables. A heading may have a second pattern, used only if the first finds none."""

    name: str
    needed: tuple[str, ...]
    headings: Mapping[str, str]
    weaker_headings: Mapping[str, str]
    sheet_names: str
    foreign: str = "(?!)"  # headings that belong to another table, and are never guessed at

    @property
    def option(self) -> str:
        return f"--{self.name.removesuffix('s')}-columns"

    def roles(self, heading: str) -> list[tuple[int, str]]:
        """What a heading may mean, each with 0 if it plainly does, or 1 if it may."""
        return [
            (weakness, role)
            for weakness, patterns in enumerate((self.headings, self.weaker_headings))
            for role, pattern in patterns.items()
            if matches(pattern, heading)
        ]


def matches(pattern: str, heading: str) -> bool:
    """Case, accents, punctuation and a remark in brackets do not count."""
    bare = re.sub(r"(?<=.)[(\[][^)\]]{2,}[)\]]", "", fold(heading[:80]))
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", bare))
    return bool(re.fullmatch(f"{_FILLER}(?:{pattern})", word))


ROUTES = Kind(
    "routes",
    ("from", "to", "length"),
    {
        **_ENDS,
        "length": _LENGTH,
        "colour": f"(?:first)?{_COLOUR}[1a]?",
        "colour_2": f"{_COLOUR}[2b]|(?:second|2nd|other|alt|double){_COLOUR}",
        "colour_3": f"{_COLOUR}[3c]|(?:third|3rd){_COLOUR}",
        "ferries": _FERRIES,
        "double": "(?:double|dual|parallel|twin|doppelt?)(?:route|track|lane)?",
        "lanes": "lanes|tracks|(?:lane|track|route)count",
        "tunnel": "tunnels?|tunel",
    },
    {
        "from": _PLACE,
        "to": _PLACE,
        "length": "distance|dist|cost|weight|size|carriages",
        "lanes": "count|quantity|qty|copies",
    },
    "routes?|lanes?|links?|tracks?|connections?|edges|lines|strecken",
    foreign=_POINTS,
)
TICKETS = Kind(
    "tickets",
    ("from", "to", "points"),
    {**_ENDS, "points": f"(?:{_POINTS})(?:value)?", "cards": "cards|dots", "long": "long"},
    {"from": _PLACE, "to": _PLACE},
    "tickets?|destinations?(?:tickets|cards)?|missions?|zielkarten",
    foreign=f"{_LENGTH}|{_COLOUR}|{_FERRIES}",
)
LOCATIONS = Kind(
    "locations",
    ("name",),
    {
        "name": f"(?:{_PLACE})?name|label|nom|nombre|naam",
        "x": "(?:pos|coord)?x(?:pos|position|coord|coordinate)?",
        "y": "(?:pos|coord)?y(?:pos|position|coord|coordinate)?",
        "souvenir_site": "souvenirs?(?:site|stack)?",
        "attraction": "(?:tourist)?attractions?",
        "district": "district(?:number|no)?",
    },
    {
        "name": f"{_PLACE}s?|cities",
        "x": "lon|lng|long|longitude|easting",
        "y": "lat|latitude|northing",
    },
    "locations?|cities|places|stations|towns|nodes|coordinates",
)
