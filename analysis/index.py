"""The index of the reports: each one's title and first findings."""

import re

from publishing import read_job

FINDINGS_SHOWN = 3
HEADING = """\
# Reports

`make reports` makes all of these again, and each names the command that makes it alone.
Brackets hold 95% intervals.
"""


def main() -> None:
    job = read_job(__file__, __doc__)
    entries = [HEADING]
    for path in sorted(job.out.glob("*/README.md")):
        opening = path.read_text("utf-8").partition("\n## ")[0]
        title = opening.partition("\n")[0].removeprefix("# ")
        findings = re.findall(r"^\d+\. (.*)", opening, re.MULTILINE)[:FINDINGS_SHOWN]
        listed = "".join(f"- {finding}\n" for finding in findings)
        entries.append(f"## [{title}]({path.parent.name}/README.md)\n\n{listed}")
    (job.out / "README.md").write_text("\n".join(entries), "utf-8")


if __name__ == "__main__":
    main()
