"""Running `sfsim map import` on files written by a test."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sfsim.cli import main
from sfsim.editions.folder import load_edition

SAMPLES = Path(__file__).parent / "samples"
ROUTES, TICKETS = (
    (SAMPLES / "clean" / f"{n}.csv").read_text("utf-8") for n in ("routes", "tickets")
)


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def contents(edition):
    """A board whatever the order of its rows, and whichever end of a lane comes first."""

    def ends(item):
        return frozenset(edition.locations[at].name for at in (item.start, item.end))

    return (
        Counter((ends(n), n.length, n.colour, n.ferries) for n in edition.lanes),
        Counter((ends(ticket), ticket.points) for ticket in edition.tickets),
        set(edition.location_names),
    )


CLEAN = (
    Counter((frozenset(r[:2]), int(r[2]), r[3], int(r[4])) for r in rows(ROUTES)[1:]),
    Counter((frozenset(r[:2]), int(r[2])) for r in rows(TICKETS)[1:]),
    {name for row in rows(ROUTES)[1:] for name in row[:2]},
)


@dataclass
class Outcome:
    status: int
    said: str
    out: Path

    @property
    def edition(self):
        assert self.status == 0, self.said
        return load_edition(self.out)

    @property
    def refusal(self):
        assert self.status == 2, self.said
        assert not self.out.exists()
        return self.said

    def answer(self, *names):
        """The option that the refusal asks for, with these names for its question marks."""
        option, order = re.search(r"(--[\w-]+-columns) (\S*\?\S*)", self.refusal).groups()
        assert order.count("?") == len(names), self.said
        return [f"{option}={order.replace('?', '{}').format(*names)}"]


class Importer:
    def __init__(self, folder, capsys):
        self.folder, self.capsys, self.runs = folder, capsys, 0

    def __call__(self, routes=ROUTES, tickets=TICKETS, *options, locations=None, like="new_york"):
        """Each table is its text, its bytes, or the path of its file."""
        files = [self.file("routes.csv", routes), self.file("tickets.csv", tickets)]
        if locations is not None:
            files += ["--locations", self.file("locations.csv", locations)]
        return self.run(*files, *options, like=like)

    def run(self, *arguments, like="new_york"):
        self.runs += 1
        out = self.folder / f"board{self.runs}"
        command = ["map", "import", "--like", like, "--out", out, *arguments]
        return Outcome(main(list(map(str, command))), self.capsys.readouterr().err, out)

    def file(self, name, content):
        if isinstance(content, Path):
            return content
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / name
