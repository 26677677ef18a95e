"""Messages name the command line's flags. For a Python caller, those become arguments."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

_ARGUMENTS = {"set": "rules", "with": "with_runs", "key": "keys", "sheet": "out"}
_ARGUMENTS |= {"colour": "colours", "taste": "tastes"}
_SWITCHES = ("overwrite", "resume")  # which an error may name though its function lacks them
_DICTS = ("rules", "colours", "tastes")
_QUOTES = "\"'"
_NUMBER = r"-?\d+(?:\.\d+)?"
# What is quoted, and a whole command to type, stay as they are.
_KEPT = r"`[^`]*`|(?<!\w)'[^']*'|\bsfsim(?: [a-z]+){1,2} --.*?(?=\.\s|\.$|$)"
# A plain word after a flag is its value only in an example.
_EXAMPLE = r"(?:like|such as|as in|Try|Play|with|to) "
_VALUE = r"""'[^']*'|"[^"]*"|[\w/~][^\s;]*?(?=[.,;]?(?:\s|$))"""
_FLAG = re.compile(
    rf"{_KEPT}|(?<![^\s(])(?P<lead>{_EXAMPLE})?--(?P<no>no-)?(?P<flag>[a-z]+(?:-[a-z]+)*)"
    rf"(?: (?P<value>{_VALUE}))?",
    re.MULTILINE,
)

_is_command_line = False  # for the whole process, since a command works in several threads


@contextmanager
def keeping_flags() -> Iterator[None]:
    global _is_command_line
    before, _is_command_line = _is_command_line, True
    try:
        yield
    finally:
        _is_command_line = before


def for_caller(message: str, switches: Collection[str]) -> str:
    """`switches` are the arguments that are True or False."""
    if _is_command_line:
        return message
    return _FLAG.sub(lambda found: _as_argument(found, [*switches, *_SWITCHES]), message)


def _as_argument(found: re.Match[str], switches: Collection[str]) -> str:
    if not found["flag"]:
        return found[0]
    name = _ARGUMENTS.get(found["flag"], found["flag"].replace("-", "_"))
    lead, value = found["lead"] or "", found["value"] or ""
    rest = f" {value}" * bool(value)
    if name in switches:
        comma = "," * found.string.startswith(" --", found.end("flag"))
        return f"{lead}{name}={not found['no']}{comma}{rest}"
    if re.search(r"[^a-z]", value) or (lead and value not in ("", "and", "or", "in", "to")):
        return f"{lead}{name}={_as_python(name, value.strip(_QUOTES))}"
    return f"{lead}{name if value == 'must' else f'`{name}`'}{rest}"


def _as_python(name: str, value: str) -> str:
    key, equals, entry = value.partition("=")
    if name in _DICTS and equals:
        return f'{{"{key}": {_as_python("", entry)}}}'
    if re.fullmatch(_NUMBER, value):
        return value
    if re.fullmatch(rf"{_NUMBER}(,{_NUMBER})+", value):
        return f"[{value.replace(',', ', ')}]"
    return f'"{value}"'
