"""Which mods' handlers hear a hook of the window, and in what order."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.content.code import Handler


def catalogs_heard(catalog: Catalog, game: Game | None) -> Iterator[tuple[Catalog, set[str]]]:
    """With the mods that speak from each: the player's, then those on for this game alone."""
    own = set(catalog._build.contents.mods)
    yield catalog, own
    if game:  # a built-in plugin that the player has switched off stays silent
        contents = game.catalog._build.contents
        if others := contents.mods.keys() - own - contents.names.built_in:
            yield game.catalog, others


def handlers_of(
    key: str, catalog: Catalog, game: Game | None, failed: Container[Callable[..., Any]]
) -> list[tuple[Catalog, Handler]]:
    """Each with the catalog that it comes from. `catalog` is the player's."""
    found = [
        (source, handler)
        for source, mods in catalogs_heard(catalog, game)
        for handler in source._build.contents.hooks.in_window.get(key, ())
        if handler.callback.mod in mods
        and handler.callback.function not in failed
        and _applies(handler, game)
    ]
    if found and found[0][1].spec.question:
        found.reverse()
    return sorted(found, key=lambda each: _rank(each[1].options))


def _applies(handler: Handler, game: Game | None) -> bool:
    """`Registry.only_in` and `only_with` hold where there is a game."""
    if game is None:
        return True
    in_its_ruleset = handler.ruleset is None or handler.ruleset in game.rules.lineage
    return in_its_ruleset and (handler.rule is None or bool(getattr(game.rules, handler.rule, 0)))


def _rank(options: Mapping[str, Any]) -> int:
    return bool(options.get("trylast")) - bool(options.get("tryfirst"))
