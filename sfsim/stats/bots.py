"""Which bot wins?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from sfsim.stats.contest import contest_findings, tally_contest
from sfsim.stats.findings import Findings
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums


def _finish(total: Sequence[Sums], run: Played) -> Findings:
    note = "A bot that holds several seats has the win share of one of them."
    findings = contest_findings("bot", total, run, note)
    held = {name: run.lineup.names.count(name) for name in run.lineup.names}
    frame = findings.frame.select(
        "bot", pl.col("bot").replace_strict(held).alias("seats"), pl.exclude("bot")
    )
    return replace(
        findings,
        frame=frame.sort("win_share", "bot", descending=[True, False]),
        shown=("bot", "seats", *(findings.shown or ())[1:]),
    )


BOTS = Statistic(partial(tally_contest, "bot"), _finish)
