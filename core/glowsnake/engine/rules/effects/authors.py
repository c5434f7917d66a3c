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
    known: dict[int, Author | None] = world.cached("authors", None, dict)
    if id(entry) not in known:
        table = _table_of(world, entry)
        authors = [author for key in table if (author := author_of(table, key))]
        added = [author for author in authors if author.mod not in world.guard.built_in]
        own = [author for author in added if entry.id.startswith(f"{author.mod}:")]
        owner = entry.id.partition(":")[0]
        if not own and owner not in world.guard.built_in:  # it has no keys of its own
            own = [Author(owner, entry.id)]
        known[id(entry)] = next(iter(own or added), None)
    return known[id(entry)]


def _table_of(world: World, entry: Any) -> Any:
    full_id = getattr(entry, "id", "")
    for kind, entries in world.contents.entries.items():
        if entries.get(full_id) is entry:
            return world.contents.tables.get((kind, full_id), {})
    raise GlowsnakeError(f"expected an entry of this game's catalog, not {entry!r:.60}.")
