"""Breaking the places' names into lines, and finding room for them."""

import textwrap
import unicodedata
from typing import Any

import numpy as np

from sfsim.maps.labels import gaps, place_labels
from sfsim.maps.layout import Points
from sfsim.text.plain import one_line

_EDGE = 3  # kept free round the frame
_LINE_HEIGHT = 1.08
_SMALLEST_FONT = 6.5
_LONGEST_LINE = 18
_LEADER_FROM = 12  # a name further than this from its place is tied to it by a line


def place_names(
    names: list[str], places: Points, radii: Points, ink: Points, frame: Points, font: float
) -> tuple[list[dict[str, Any]], float]:
    """Each name's lines and box, and the font size at which they fit."""
    texts = [_lines(name) for name in names]
    ems = np.array([(max(map(_width, lines)), len(lines) * _LINE_HEIGHT) for lines in texts])
    while True:
        boxes, is_clear = place_labels(
            places - _EDGE, radii, ems * font, ink - _EDGE, frame - 2 * _EDGE
        )
        if is_clear or font <= _SMALLEST_FONT:
            break
        font *= 0.9
    boxes = boxes + _EDGE
    is_far = gaps(boxes, places).diagonal() > radii + _LEADER_FROM
    return [
        {"lines": lines, "box": box.round(1).tolist(), "leader": bool(far)}
        for lines, box, far in zip(texts, boxes, is_far, strict=True)
    ], round(font, 1)


def _lines(name: str) -> list[str]:
    lines = textwrap.wrap(one_line(name), 11, max_lines=3, placeholder="…", break_long_words=False)
    return [
        line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…" for line in lines
    ] or [""]


def _width(line: str) -> float:
    """In ems, roughly. The page squeezes a line that its font makes wider."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.05
        if letter in "ijltfr .,'-I":
            return 0.36
        return 0.88 if letter in "mwMW" else 0.68 if letter.isupper() else 0.59

    return sum(map(width, line))
