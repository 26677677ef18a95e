"""How balanced is San Francisco? The Markdown version of `sfsim balance`, without its runs."""

import subprocess
import sys
from pathlib import Path

from publishing import SEED, read_job

from sfsim.storage import pages, remove_scratch_folder, scratch_folder

GAMES = 400_000


def main() -> None:
    job = read_job(__file__, __doc__)
    pages.check_page_folder(job.folder, overwrite=True)
    options = ["--games", str(job.games(GAMES)), "--seed", str(SEED), "--out", "balance"]
    scratch = scratch_folder("balance")
    try:
        subprocess.run(
            [sys.executable, "-m", "sfsim", "balance", *options], cwd=scratch, check=True
        )
        pages.write_page_files(job.folder, _markdown_version(scratch / "balance"))
    finally:
        remove_scratch_folder(scratch)


def _markdown_version(study: Path) -> dict[str, bytes]:
    files = [
        path for path in pages.page_files(study) if path.name not in (pages.HTML, pages.RECORD)
    ]
    return {path.relative_to(study).as_posix(): path.read_bytes() for path in files}


if __name__ == "__main__":
    main()
