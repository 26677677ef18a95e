"""Does going first help?"""

from functools import partial

from sfsim.stats.contest import contest_findings, tally_contest
from sfsim.stats.statistic import Statistic

SEATS = Statistic(partial(tally_contest, "seat"), partial(contest_findings, "seat"))
