"""What the scripts share: their options, and writing a report where the index finds it."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import sfsim
from sfsim import report

SEED = 1
REPORTS = Path(__file__).parents[1] / "reports"
_FEWEST_GAMES = 100


@dataclass(frozen=True)
class Job:
    script: Path
    scale: float
    out: Path

    @property
    def folder(self) -> Path:
        return self.out / self.script.stem

    def games(self, at_full_scale: int) -> int:
        return max(_FEWEST_GAMES, round(at_full_scale * self.scale))

    def publish(
        self, title: str, subtitle: str, findings: Sequence[str], *sections: report.Section
    ) -> None:
        command = f"python analysis/{self.script.name}"
        command += f" --scale {self.scale:g}" * (self.scale != 1)
        again = report.Section("Make it again", [report.Command(command)])
        subtitle += f" Seed {SEED}; sfsim {sfsim.__version__}."
        page = report.Page(title, subtitle, findings, [*sections, again])
        print(report.write_page(page, self.folder, overwrite=True, html=False))


def read_job(script: str, description: str | None) -> Job:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--out", type=Path, default=REPORTS, help="default: reports/")
    options = parser.parse_args()
    if not 0 < options.scale <= 1000:
        parser.error("--scale must be above 0 and at most 1000, such as 0.1")
    return Job(Path(script), options.scale, options.out)
