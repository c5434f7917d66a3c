from typing import Any

import msgpack

from glowsnake import Registry, hookimpl


def encode(snapshot: dict[str, Any]) -> bytes:
    """The smallest and the quickest."""
    return bytes(msgpack.packb(snapshot))


def decode(data: bytes) -> Any:
    return msgpack.unpackb(data)


@hookimpl
def register(registry: Registry) -> None:
    registry.save_format("binary", ".msgpack", encode, decode)
