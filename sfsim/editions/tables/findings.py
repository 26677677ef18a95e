"""What reading turned up, kept so that every problem can be reported at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sfsim.errors import InputError

_MOST_PROBLEMS = 40


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was assumed or skipped
    suspects: list[str] = field(default_factory=list)  # notices that may explain a problem

    def raise_problems(self) -> None:
        if self.problems:
            raise self.refusal()

    def refusal(self) -> InputError:
        problems = list(dict.fromkeys(self.problems))
        if len(problems) > _MOST_PROBLEMS:
            problems[_MOST_PROBLEMS:] = [f"There are {len(problems) - _MOST_PROBLEMS} more."]
        return InputError("\n".join([*problems, *self.suspects]))


def some(items: Iterable[object], most: int = 8) -> str:
    """A list for a message, cut short if it is long."""
    texts = [f"{item!s:.80}" for item in items]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def lines(numbers: Iterable[int]) -> str:
    numbers = sorted(set(numbers))
    return f"line{'s' if len(numbers) > 1 else ''} {some(numbers)}"
