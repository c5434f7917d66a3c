import json
from typing import Any

from glowsnake import Registry, hookimpl


def encode(snapshot: dict[str, Any]) -> bytes:
    """Text that any program can read."""
    return json.dumps(snapshot, ensure_ascii=False, allow_nan=False).encode()


def decode(data: bytes) -> Any:
    return json.loads(data)  # which tells UTF-8, UTF-16 and UTF-32 apart


@hookimpl
def register(registry: Registry) -> None:
    registry.save_format("json", ".json", encode, decode, default=True)
