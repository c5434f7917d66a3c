"""Watches what symbolic links lead to. The systems' own watching does not follow them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

DEEPEST = 8
Stamp = tuple[int, int, int]


def links_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    """Linked mods and folders of mods. A link inside a mod cannot lead out of it."""
    entries = _entries(folder)
    if depth < DEEPEST and not any(entry.name.casefold() == "mod.toml" for entry in entries):
        for entry in entries:
            if entry.is_symlink():
                yield Path(entry.path)
            elif entry.is_dir():
                yield from links_in(Path(entry.path), depth + 1)


def stamps(links: Iterable[Path]) -> dict[Path, Stamp]:
    """A value that changes on an edit, for each file and folder behind the links."""
    found: dict[Path, Stamp] = {}
    queue, seen = [(link, 0) for link in links], set[tuple[int, int]]()
    for path, depth in queue:
        with suppress(OSError):
            status = path.stat()
            if not path.is_dir():
                found[path] = (status.st_ino, status.st_mtime_ns, status.st_size)
            elif depth < DEEPEST and (status.st_dev, status.st_ino) not in seen:
                seen.add((status.st_dev, status.st_ino))
                found[path] = (status.st_ino, 0, 0)
                queue += [(Path(entry.path), depth + 1) for entry in _entries(path)]
    return found


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return [entry for entry in entries if not entry.name.startswith(".")]
    except OSError:
        return []
