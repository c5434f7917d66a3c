"""Which added mod pays for the work that an entry causes."""

from typing import Any

from glowsnake.engine.hooks.blame import Author, author_of
from glowsnake.engine.state import since
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError


def charge(world: World, work: int, entry: Any) -> bool:
    """Count a plugin's own work. Returns False if the entry's mod has gone over its budget."""
    if entry is None or world.rules_version < since.ALL_WORK_COUNTS:
        world.guard.work += work
        return True
    author = added_author(world, entry)
    world.guard.pay(work, author)
    return author is None or author.mod not in world.budget.stopped


def added_author(world: World, entry: Any) -> Author | None:
    """The entry's own mod, or for a built-in entry one that has patched it. None if none has."""
    known: dict[int, Author | None] = world.contents.authors
    if id(entry) not in known:
        known[id(entry)] = _find_added_author(world, entry)
    return known[id(entry)]


def _find_added_author(world: World, entry: Any) -> Author | None:
    table, built_in = _table_of(world, entry), world.guard.built_in
    authors = [author for key in table if (author := author_of(table, key))]
    owner = entry.id.partition(":")[0]
    if owner in built_in:
        return next((author for author in authors if author.mod not in built_in), None)
    own = [author for author in authors if author.mod == owner]
    return own[0] if own else Author(owner, entry.id)  # it may have no keys of its own


def _table_of(world: World, entry: Any) -> Any:
    full_id = getattr(entry, "id", "")
    for kind, entries in world.contents.entries.items():
        if entries.get(full_id) is entry:
            return world.contents.tables.get((kind, full_id), {})
    raise GlowsnakeError(f"expected an entry of this game's catalog, not {entry!r:.60}.")
