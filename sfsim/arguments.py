"""Refusing a wrong type at the door of the Python API, from the annotations that are there.

Put `@checked` on each public function and class. It is as lenient as Python programs expect: any
number for a number, any iterable for a list, and any path-like object for a path. On the way out,
it has errors name arguments in place of flags.
"""

import functools
import inspect
import numbers
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from sfsim.errors import InputError, PlayError
from sfsim.text.flags import for_caller
from sfsim.text.wording import quoted

Public = TypeVar("Public", bound=Callable[..., Any])

_LISTS = (Sequence, Collection, Iterable, list, tuple)
_WORDS = {
    str: "text",
    Path: "a path",
    os.PathLike: "a path",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    range: "a range",
    type: "a class",
    Mapping: "a dict",
    Callable: "a function",
}


class _WrongTypeError(Exception):
    pass


def checked(public: Public) -> Public:
    """Check a function's arguments, or those of a class's constructor and public methods."""
    if isinstance(public, type):
        for name, member in list(vars(public).items()):
            if inspect.isfunction(member) and (name[0] != "_" or name in ("__init__", "__call__")):
                setattr(public, name, checked(member))
        return public
    parameters = inspect.signature(public).parameters
    if all(parameter.annotation is parameter.empty for parameter in parameters.values()):
        return public
    positional = [p for p in parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    switches = [name for name, p in parameters.items() if p.annotation in (bool, bool | None)]

    @functools.wraps(public)
    def checking(*values: Any, **named: Any) -> Any:
        named = {k: _check(parameters[k], v) if k in parameters else v for k, v in named.items()}
        try:
            return public(*map(_check, positional, values), *values[len(positional) :], **named)
        except (InputError, PlayError, KeyboardInterrupt) as error:
            _name_arguments(error, switches)
            raise

    return cast(Public, checking)


def _name_arguments(error: BaseException, switches: Collection[str]) -> None:
    error.args = tuple(for_caller(a, switches) if isinstance(a, str) else a for a in error.args)
    if notes := getattr(error, "__notes__", None):
        error.__notes__ = [for_caller(note, switches) for note in notes]


def _check(parameter: inspect.Parameter, value: Any) -> Any:
    if value is None and not parameter.default:  # None may stand for "", () or False
        return parameter.default
    try:
        return _fit(value, parameter.annotation)
    except _WrongTypeError:
        is_plain = value is None or type(value).__module__ == "builtins"
        shown = quoted(value) if is_plain else _name_class(type(value))
        raise InputError(
            f"{parameter.name} must be {_describe(parameter.annotation)}, not {shown}."
        ) from None


def _fit(value: Any, hint: Any) -> Any:
    """The value, made a list, a dict or a Path if it only acts as one."""
    if type(value) is hint or hint in (Any, object, inspect.Parameter.empty):
        return value
    kind, parts = get_origin(hint) or hint, get_args(hint)
    is_frame = hasattr(type(value), "columns")
    if kind in (Union, UnionType):
        for part in parts:
            try:
                return _fit(value, part)
            except _WrongTypeError:
                continue
    elif kind in _LISTS:
        if isinstance(value, Iterable) and not (
            is_frame or isinstance(value, str | bytes | Mapping)
        ):
            items = [_fit(item, parts[0]) for item in _items(value)]
            return tuple(items) if isinstance(value, tuple) else items
    elif kind is Mapping:
        if hasattr(type(value), "items") and not is_frame:  # such as a row from pandas
            return {_fit(key, parts[0]): _fit(item, parts[1]) for key, item in value.items()}
    elif kind is Path and isinstance(value, os.PathLike):
        return Path(os.fsdecode(value))
    elif _is_one(value, kind, parts):
        return value
    raise _WrongTypeError


def _items(value: Iterable[Any]) -> list[Any]:
    try:
        return list(iter(value))
    except TypeError:  # a numpy array without dimensions
        raise _WrongTypeError from None


def _is_one(value: Any, kind: Any, parts: tuple[Any, ...]) -> bool:
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()  # a numpy scalar
    if kind is Literal:
        return any(_is_one(value, type(part), ()) and value == part for part in parts)
    if kind is bool:
        return isinstance(value, int) and value in (0, 1)
    if kind in (int, float):  # whether it is whole and in range is for the function to say
        return isinstance(value, numbers.Number)
    if getattr(kind, "_is_runtime_protocol", False):
        # Its class is asked first, which runs no property. A numpy array has a `choose` of its own.
        has_members = isinstance(type(value), kind) or isinstance(value, kind)
        return has_members and type(value).__module__ != "numpy"
    is_checkable = isinstance(kind, type) and not getattr(kind, "_is_protocol", False)
    return not is_checkable or isinstance(value, kind)


def _describe(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        *most, last = [_describe(part) for part in parts if part is not NoneType]
        if most and last.startswith("a list"):
            last = "a list of those"
        return f"{', '.join(most)} or {last}" if most else last
    if kind in _LISTS:
        return f"a list, each item {_describe(parts[0])}"
    if kind is Mapping:
        values = f" and each value {_describe(parts[1])}" if parts[1] is not Any else ""
        return f"a dict with each key {_describe(parts[0])}{values}"
    if kind is Literal:
        return " or ".join(map(repr, parts))
    return _WORDS.get(kind) or _name_class(kind)


def _name_class(kind: type) -> str:
    """With its package, as polars and pandas both have a DataFrame."""
    package = kind.__module__.partition(".")[0]
    name = kind.__name__ if package in ("sfsim", "builtins") else f"{package} {kind.__name__}"
    return f"{'an' if name[0].lower() in 'aeio' else 'a'} {name}"
