"""Which piece of music suits a game, and how tense the game is."""

from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, Scene

_LONG = 36  # segments
_LATE_MS = 150_000
_LAST_MS = 30_000


def piece_for(catalog: Catalog, game: Game | None) -> Any:
    """The music for a game, or for the menus if it is None. Returns None if there is no music.

    A piece that names the ruleset is preferred, then one from a later mod. The seed chooses among
    the rest.
    """
    try:
        pieces = list(catalog.content("builtin_music:music").values())
    except GlowsnakeError:  # the plugin is off
        return None
    place = "games" if game else "menus"
    pieces = [each for each in pieces if each.plays_in == place]
    lineage = set(game.rules.lineage if game else ())
    fitting = [each for each in pieces if lineage & set(each.rulesets)]
    fitting = fitting or [each for each in pieces if not each.rulesets]
    if not fitting:
        return None
    last = max((each.id.partition(":")[0] for each in fitting), key=list(catalog.mods).index)
    fitting = [each for each in fitting if each.id.startswith(f"{last}:")]
    return fitting[(game.seed if game else 0) % len(fitting)]


def tension_of(scene: Scene) -> float:
    """How tense a game is, from 0 to 1.

    It rises with the player's length and the clock, and peaks at the very end.
    """
    own = [snake for snake in scene.snakes if snake.human] or scene.snakes
    if scene.ended is not None or not own:
        return 0.0
    if scene.time_left_ms is not None and scene.time_left_ms < _LAST_MS:
        return 1.0
    length = max(len(snake.body) for snake in own)
    return min(0.2 + 0.7 * min(length / _LONG, 1) + 0.4 * min(scene.now_ms / _LATE_MS, 1), 1)
