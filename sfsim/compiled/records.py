"""Records: annotated classes that generate the structured dtypes in which all state is held.

    class Player(Record):
        cars: Int16
        hand: Int16s = sized(CARD_KINDS)

A kernel and Python code both read `player.cars`, and mypy checks both. A plain `int` is 64 bits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
UInt64 = Annotated[np.uint64, np.uint64]
Float32 = Annotated[float, np.float32]

Array = NDArray[Any]
Int8s = Annotated[Array, np.int8]
Int16s = Annotated[Array, np.int16]
Int32s = Annotated[Array, np.int32]
Int64s = Annotated[Array, np.int64]
UInt16s = Annotated[Array, np.uint16]
Float32s = Annotated[Array, np.float32]
Float64s = Annotated[Array, np.float64]

_PLAIN = {int: np.int64, float: np.float64}


@dataclass(frozen=True)
class _Shape:
    sizes: tuple[int, ...]


def sized(*sizes: int) -> Any:
    """The shape of a field that is an array."""
    return _Shape(sizes)


class Record:
    """A view of one element of a structured array. `Player()` makes a new one, all zeros.

    With `aligned=True` its size is whole cache lines, so that its leading vectors stay aligned
    from one element to the next. A subclass has its parent's fields first.
    """

    dtype: ClassVar[np.dtype]
    declared: ClassVar[dict[str, Any]] = {}  # by field, what its declaration assigned, or None
    _fields: ClassVar[tuple[tuple[Any, ...], ...]] = ()

    def __init_subclass__(cls, aligned: bool = False) -> None:
        for name, hint in cls.__annotations__.items():
            given, kind = vars(cls).get(name), _item_type(hint)
            shape = given.sizes if isinstance(given, _Shape) else ()
            is_record = issubclass(kind, Record)
            cls._fields += ((name, kind.dtype if is_record else kind, shape),)
            cls.declared = {**cls.declared, name: given}
            setattr(cls, name, _accessor(name, kind if is_record else None, shape))
        fields = list(cls._fields)
        if aligned:
            end = np.dtype([*fields, ("_end", np.int8)], align=True).fields["_end"][1]  # type: ignore[index]
            fields += [("_padding", np.int8, (-end % CACHE_LINE,))] * (end % CACHE_LINE > 0)
        cls.dtype = np.dtype(fields, align=True)

    def __init__(self, raw: np.void | None = None) -> None:
        self.raw = aligned_zeros(self.dtype, 1)[0] if raw is None else raw

    @classmethod
    def array(cls, count: int) -> "Records[Self]":
        return Records(cls, aligned_zeros(cls.dtype, count))

    @classmethod
    def from_bytes(cls, content: bytes | NDArray[np.uint8]) -> Self:
        record = cls()
        record.as_bytes()[:] = np.frombuffer(content, np.uint8)
        return record

    def as_bytes(self) -> NDArray[np.uint8]:
        """A view, not a copy."""
        return np.asarray(self.raw).reshape(1).view(np.uint8)

    def copy(self) -> Self:
        return self.from_bytes(self.as_bytes())

    def __deepcopy__(self, _: Any) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.as_bytes().tobytes(),)


AnyRecord = TypeVar("AnyRecord", bound=Record)


class Records(Generic[AnyRecord]):
    """An array of records. In Python, `raw["field"]` is a whole column."""

    def __init__(self, kind: type[AnyRecord], raw: Array) -> None:
        self.kind, self.raw = kind, raw

    def __len__(self) -> int:
        return len(self.raw)

    def __iter__(self) -> Iterator[AnyRecord]:
        return map(self.kind, self.raw)

    def __getitem__(self, index: int) -> AnyRecord:
        return self.kind(self.raw[index])

    def __setitem__(self, index: int, record: AnyRecord) -> None:
        self.raw[index] = record.raw

    def first(self, count: int) -> "Records[AnyRecord]":
        return Records(self.kind, self.raw[:count])


def _item_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return hint.__metadata__[0]
    return get_args(hint)[0] if get_origin(hint) is Records else _PLAIN.get(hint, hint)


def _accessor(name: str, kind: type[Record] | None, shape: tuple[int, ...]) -> property:
    def read(record: Record) -> Any:
        value = record.raw[name]
        if kind is None:
            return value if shape else value.item()
        return Records(kind, value) if shape else kind(value)

    def write(record: Record, value: Any) -> None:
        if kind is None or shape:
            record.raw[name] = value
        else:
            read(record).as_bytes()[:] = value.as_bytes()

    return property(read, write)


def aligned_zeros(dtype: np.dtype, count: int) -> Array:
    """An array that starts on a cache line."""
    size = dtype.itemsize * count
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.__array_interface__["data"][0] % CACHE_LINE
    return raw[start : start + size].view(dtype)
