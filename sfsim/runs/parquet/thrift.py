"""Thrift's compact protocol, in which Parquet describes its pages and files.

A struct is a dict by field number. An `int` is written as an i32, and `I64` as an i64.
"""

from typing import Any


class I64(int):
    pass


_TYPE_CODES = {int: 5, I64: 6, bytes: 8, list: 9, dict: 12}


def varint(number: int) -> bytes:
    groups = bytearray()
    while number > 0x7F:
        groups.append(number & 0x7F | 0x80)
        number >>= 7
    groups.append(number)
    return bytes(groups)


def encode(value: Any) -> bytes:
    """Numbers must not be negative, and a struct's fields must be in order, under 16 apart."""
    if isinstance(value, int):
        return varint(2 * value)
    if isinstance(value, bytes):
        return varint(len(value)) + value
    if isinstance(value, list):
        code = _TYPE_CODES[type(value[0]) if value else dict]
        head = bytes([min(len(value), 15) << 4 | code]) + varint(len(value)) * (len(value) >= 15)
        return head + b"".join(map(encode, value))
    encoded, last = bytearray(), 0
    for number, field in value.items():
        encoded.append((number - last) << 4 | _TYPE_CODES[type(field)])
        encoded += encode(field)
        last = number
    return bytes(encoded) + b"\0"
