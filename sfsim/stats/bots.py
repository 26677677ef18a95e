"""Which bot wins?"""

from dataclasses import replace

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.contest import contest_findings
from sfsim.stats.findings import Findings


def bots(run: StoredRun) -> Findings:
    findings = contest_findings(run, "bot", "A bot's win share is that of each seat it holds.")
    held = {name: run.lineup.names.count(name) for name in run.lineup.names}
    frame = findings.frame.select(
        "bot", pl.col("bot").replace_strict(held).alias("seats"), pl.exclude("bot")
    )
    return replace(
        findings,
        frame=frame.sort("win_share", "bot", descending=[True, False]),
        shown=("bot", "seats", *(findings.shown or ())[1:]),
    )
