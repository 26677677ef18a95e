"""Saying so when an option is repeated and only its last value counts.

It looks at the words of any command, so a new command or option needs nothing to be covered.
"""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import Any

from sfsim.text.names import fold_key
from sfsim.text.wording import listed

_SETTINGS = re.compile(r"[\w ]+=[\w ]+(,[\w ]+=[\w ]+)+")  # as in --colour B=blue,K=black


def find_dropped(context: Any, name: str, command: Any, words: Sequence[str]) -> Iterator[str]:
    """A sentence for each option of the command, or of its subcommand, that loses a value."""
    probe = copy.copy(command)
    probe.params = [*map(_collecting, command.params)]
    context = command.context_class(probe, context, name, resilient_parsing=True)
    given, rest, _ = probe.make_parser(context).parse_args(list(words))
    for option in command.params:
        if option.param_type_name == "option" and isinstance(given.get(option.name), list):
            yield from _dropped_from(option, given[option.name])
    if rest and rest[0] in getattr(command, "commands", ()):
        yield from find_dropped(context, rest[0], command.commands[rest[0]], rest[1:])


def _collecting(parameter: Any) -> Any:
    twin = copy.copy(parameter)
    twin.multiple = parameter.param_type_name == "option"
    return twin


def _dropped_from(option: Any, values: list[Any]) -> Iterator[str]:
    flag, metavar = option.opts[0], option.metavar or ""
    rivals: dict[str, list[str]] = {}
    for value in values:
        if option.is_flag:
            rivals.setdefault("", []).append(flag if value else option.secondary_opts[0])
        elif not option.multiple:
            rivals.setdefault("", []).append(f"{flag} {value}")
        elif re.fullmatch(r"\w+=\w+", metavar):  # settings, in which each key has one value
            for setting in value.split(",") if _SETTINGS.fullmatch(value) else [value]:
                key = fold_key(setting.partition("=")[0])
                rivals.setdefault(key, []).append(f"{flag} {setting}")
    for *earlier, last in rivals.values():
        if dropped := [typed for typed in dict.fromkeys(earlier) if typed != last]:
            is_list = "," in metavar and not option.multiple
            remedy = f" To give several, write {flag} {','.join(values)}" if is_list else ""
            yield f"{last} replaces the earlier {listed(dropped)}.{remedy}"
