"""What reading turned up, kept so that every problem can be reported at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sfsim.errors import InputError
from sfsim.text.wording import some

_MOST_PROBLEMS = 40


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was assumed or skipped
    suspects: list[str] = field(default_factory=list)  # notices that may explain a problem
    sheets: dict[str, bool] = field(default_factory=dict)  # those met, and whether each was read

    def raise_problems(self) -> None:
        if self.problems:
            raise self.refusal()

    def refusal(self) -> InputError:
        problems = list(dict.fromkeys(self.problems))
        if len(problems) > _MOST_PROBLEMS:
            problems[_MOST_PROBLEMS:] = [f"There are {len(problems) - _MOST_PROBLEMS} more."]
        return InputError("\n".join([*problems, *dict.fromkeys(self.suspects)]))


def on_lines(numbers: Iterable[int]) -> str:
    numbers = sorted(set(numbers))
    return f"line{'s' if len(numbers) > 1 else ''} {some(numbers)}"
