"""Finding what can be pressed among blocks."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any


def controls_in(data: Any) -> Iterator[Any]:
    """Whatever has an `action` in a page or a tuple of blocks, in order and at any depth."""
    if hasattr(data, "action"):
        yield data
    if is_dataclass(data):
        data = tuple(getattr(data, each.name) for each in fields(data) if each.name != "action")
    for each in data if isinstance(data, tuple) else ():
        yield from controls_in(each)
