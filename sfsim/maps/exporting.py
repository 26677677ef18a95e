"""Writing an edition where the user asked, without losing anything that is there."""

from collections.abc import Iterable
from pathlib import Path

from sfsim.editions.folder import edition_files, save_edition
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.storage import check_replaceable, contents


def write_edition(
    edition: Edition, out: Path, overwrite: bool, sources: Iterable[Path] = ()
) -> None:
    check_edition_out(out, overwrite, sources)
    save_edition(edition, out)


def check_edition_out(out: Path, overwrite: bool, sources: Iterable[Path] = ()) -> None:
    """`overwrite` replaces an edition's own files and no others, and never one of `sources`."""
    own = edition_files(out)
    for source in sources:
        if any(source.samefile(path) for path in own):
            raise InputError(f"Writing to {out} would replace {source}. Give another --out.")
    if own and (out.resolve().parent / "manifest.json").exists():
        raise InputError(f"{out} is part of a run. Give --out a new or empty folder.")
    foreign = [] if own else contents(out)
    check_replaceable(out, "an edition", holds_one=bool(own), foreign=foreign, overwrite=overwrite)
