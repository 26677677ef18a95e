"""Options that mean the same wherever they appear, and their parsers."""

import re
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sfsim.errors import InputError

_COUNT = re.compile(r"(\d{1,3}(?:,\d{3}){1,6}|\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([kmb]?)")
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"

    @property
    def is_data(self) -> bool:
        """For programs, which get every column and fractions; the others are for people."""
        return self in (Format.JSON, Format.CSV)


def parse_count(text: str | int, option: str = "--games") -> int:
    """A positive count written as 1000000, 1_000_000, 1,000,000, 1e6, 1M or 250k."""
    match = _COUNT.fullmatch(str(text).strip().lower().replace("_", ""))
    count = Decimal(match[1].replace(",", "")) * _MULTIPLES[match[2]] if match else Decimal(0)
    if count < 1 or count != count.to_integral_value():
        raise InputError(
            f"{option} must be a whole number of 1 or more, such as 5000, 250k, 1M or 1e6, "
            f"not '{text}'."
        )
    return int(count)


def split_list(text: str, option: str) -> list[str]:
    """The entries of a comma-separated option."""
    entries = [entry.strip() for entry in text.split(",")]
    if not all(entries):
        raise InputError(f"{option} has an empty entry in '{text}'. Write it like A,B.")
    return entries


def parse_bots(text: str | None) -> list[str] | None:
    return None if text is None else split_list(text, "--bots")


def parse_numbers(text: str, option: str) -> list[int]:
    """Comma-separated whole numbers such as `2,3,4`, without repeats."""
    entries = split_list(text, option)
    if not all(re.fullmatch(r"\d{1,18}", entry) for entry in entries):
        raise InputError(f"{option} takes whole numbers such as 2 or 2,3,4, not '{text}'.")
    return list(dict.fromkeys(map(int, entries)))


EditionOption = Annotated[
    str, typer.Option("--edition", metavar="NAME_OR_DIR", help="A built-in edition or a folder.")
]
# For commands that resume, where no edition given means the stored one.
ResumedEditionOption = Annotated[
    str | None,
    typer.Option(
        "--edition",
        metavar="NAME_OR_DIR",
        help="A built-in edition or a folder. Default: san_francisco.",
    ),
]
PlayersOption = Annotated[
    int | None,
    typer.Option("--players", metavar="N", help="Default: one per bot named, or else 4."),
]
BotsOption = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A[,B...]",
        help="One bot for all seats, or one a seat: a built-in, or a .toml, .py or .npz file. "
        "Default: master, or expert in The Card Game.",
    ),
]
RotateOption = Annotated[
    bool,
    typer.Option("--rotate/--no-rotate", help="Take a mixed line-up through all its seatings."),
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Default: one is drawn and shown.")
]
VariantOption = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        metavar="NAME_OR_FILE",
        help="House rules: a built-in or a file. Repeat it to lay several on, in order.",
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a rule; repeatable. See sfsim rules."),
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="Default: all usable cores.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
]
OutOption = Annotated[Path | None, typer.Option("--out", metavar="DIR", help="Where to write.")]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Finish what is in --out, or extend it to more --games.")
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace what is in --out.")]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the table.")
]
RunArgument = Annotated[Path, typer.Argument(metavar="RUN", help="A folder made by simulate.")]
