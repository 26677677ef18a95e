"""Tables on terminals of any width."""

import pytest

from sfsim.cli.text_table import TextColumn, render_table

NAMES = ["Palace of Fine Arts", "The Embarcadero"]
SHARES = [TextColumn(f"win share {n}", [f"{n}1.5%", f"{n}2.5%"], True) for n in range(1, 9)]
COLUMNS = [TextColumn("seat", ["3", "4"], True), TextColumn("location", NAMES, False), *SHARES]


@pytest.mark.parametrize("width", [40, 60, 80, 100, 200])
def test_every_number_is_shown_whole_beside_its_row(width):
    lines = render_table(COLUMNS, width).splitlines()
    assert max(map(len, lines)) <= width
    for column in SHARES:
        for name, cell in zip(NAMES, column.cells, strict=True):
            (line,) = (line for line in lines if cell in line)
            assert name.split()[0] in line


def test_a_pipe_gets_one_line_a_row():
    assert len(render_table(COLUMNS, None).splitlines()) == 2 + len(NAMES)


def test_prose_wraps_between_words():
    meaning = "Cards that each seat is dealt before the first turn of the game."
    columns = [TextColumn("key", ["starting_hand"], False), TextColumn("meaning", [meaning], False)]
    lines = render_table(columns, 40).splitlines()
    assert max(map(len, lines)) <= 40
    assert " ".join(lines[2:]).split() == ["starting_hand", *meaning.split()]
