"""Does going first help?"""

from sfsim.runs.stored import StoredRun
from sfsim.stats.contest import contest_findings
from sfsim.stats.findings import Findings


def seats(run: StoredRun) -> Findings:
    return contest_findings(run, "seat")
