"""How balanced is San Francisco? The Markdown version of `sfsim balance`, without its runs."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from publishing import SEED, read_job

GAMES = 400_000


def main() -> None:
    job = read_job(__file__, __doc__)
    options = ["--games", str(job.games(GAMES)), "--seed", str(SEED), "--out", "balance"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [sys.executable, "-m", "sfsim", "balance", *options], cwd=scratch, check=True
        )
        bulky = shutil.ignore_patterns("runs", "study.json", "index.html", ".*")
        shutil.copytree(Path(scratch, "balance"), job.folder, ignore=bulky, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
