"""Writing an edition where the user asked, without losing anything that is there."""

from collections.abc import Iterable
from pathlib import Path

from sfsim.editions.folder import HEADER_FILE, TABLE_FILES, save_edition
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.writable import check_folder


def write_edition(
    edition: Edition, out: Path, overwrite: bool, sources: Iterable[Path] = ()
) -> None:
    """`overwrite` replaces an edition's own files and no others, and never one of `sources`."""
    check_folder(out)
    replaced = [out / name for name in (HEADER_FILE, *TABLE_FILES) if (out / name).exists()]
    for source in sources:
        if any(source.samefile(path) for path in replaced):
            raise InputError(f"Writing to {out} would replace {source}. Give another --out.")
    if out.exists() and any(out.iterdir()):
        if not (out / HEADER_FILE).exists() or (out.parent / "manifest.json").exists():
            raise InputError(f"{out} holds other things. Give --out a new or empty folder.")
        if not overwrite:
            raise InputError(f"{out} holds an edition. Give another --out, or add --overwrite.")
    save_edition(edition, out)
