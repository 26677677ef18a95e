"""The sides of a comparison: house rules laid over an edition, or another version of its board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sfsim.editions.folder import HEADER_FILE, built_in_editions, load_edition
from sfsim.editions.model import Edition
from sfsim.editions.toml_files import toml_line
from sfsim.editions.variants import Variant, built_in_variants, load_variant, resolve_edition
from sfsim.errors import InputError
from sfsim.text.names import fold_key

SideSource = str | Path | Variant | Edition | Mapping[str, Any]


@dataclass(frozen=True)
class Side:
    name: str
    edition: Edition


def resolve_side(
    edition: Edition, source: SideSource | None, rules: Mapping[str, Any] | None = None
) -> Side:
    """`source` is a variant, a dict of rules, or a whole edition. `rules` go on top."""
    names, variant = [], None
    if isinstance(source, Mapping):
        source = Variant(describe_rules(edition.family.clean_rules(source)), rules=source)
    if isinstance(source, Edition):
        names, board = [source.name], source
    elif isinstance(source, str | Path) and _is_edition(source):
        names, board = [str(source)], load_edition(source)
    else:
        board, variant = edition, None if source is None else load_variant(source)
        names = [variant.name] if variant else []
    if board.family != edition.family:
        raise InputError(
            f"{board.name} and {edition.name} are different games, with no deals in common. "
            "Give --edition one of the same kind."
        )
    resolved = resolve_edition(board, variant, rules)
    names.append(describe_rules(edition.family.clean_rules(rules or {})))
    return Side(", ".join(filter(None, names)) or "Standard rules", resolved)


def name_apart(sides: Sequence[Side]) -> list[Side]:
    names = [side.name for side in sides]
    return [
        side if names.count(side.name) == 1 else replace(side, name=f"{side.name} ({number})")
        for number, side in enumerate(sides, 1)
    ]


def describe_rules(rules: Mapping[str, Any]) -> str:
    return ", ".join(toml_line(key, value) for key, value in rules.items())


def _is_edition(source: str | Path) -> bool:
    key, path = fold_key(str(source)), Path(source).expanduser()
    if key in built_in_variants() or not key:
        return False
    return key in built_in_editions() or path.name == HEADER_FILE or path.is_dir()
