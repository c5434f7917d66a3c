"""The effects. What they change is kept in the store, so saves, replays and forks have it."""

from typing import Annotated, Any

from pydantic import Field

from glowsnake import Game, Mod, Ref, Seconds, Table


class _Change(Table):
    seconds: Seconds = Field(default=0, description="Then the one before is back. 0: it stays.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"name": value} if value else {}
        return value


class ThemeChange(_Change):
    name: Annotated[str | None, Ref("theme", optional=True)] = Field(
        default=None, description="A theme. Default: the game's usual one."
    )


class MusicChange(_Change):
    name: Annotated[str | None, Ref("music", optional=True)] = Field(
        default=None, description="A piece. Default: the game's usual one."
    )


class Shake(Table):
    seconds: float = Field(default=0.4, gt=0, le=10, description="It dies down over this time.")
    strength: float = Field(default=0.5, ge=0, le=1, description="From 0 to 1. A death is 0.3.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if value is True:
            return {}
        return value if isinstance(value, dict) else {"seconds": value}


def theme(game: Game, mod: Mod, value: ThemeChange) -> None:
    """Changes the theme for every player: a name, a table, or `""` for the usual one."""
    _change(game, mod, "theme", value.name, value.seconds)


def music(game: Game, mod: Mod, value: MusicChange) -> None:
    """Changes the music for every player: a name, a table, or `""` for the usual piece."""
    _change(game, mod, "music", value.name, value.seconds)


def shake(game: Game, mod: Mod, value: Shake) -> None:
    """Shakes the board: `true`, so many seconds, or a table. A stronger shake goes on."""
    now, until = game.now_ms, game.now_ms + round(value.seconds * 1000)
    old_since, old_until, old_strength = mod.store.get("shake", (0, 0, 0))
    left = (old_until - now) / max(old_until - old_since, 1)
    if value.strength >= old_strength * left:
        mod.store["shake"] = (now, until, value.strength)


def _change(game: Game, mod: Mod, what: str, name: str | None, seconds: float) -> None:
    lasting, _, _ = mod.store.get(what, (None, None, 0))
    if seconds:
        mod.store[what] = (lasting, name, game.now_ms + round(seconds * 1000))
    else:
        mod.store[what] = (name, None, 0)


def current(game: Game, mod: Mod, what: str) -> str | None:
    """The id of the theme or the music that effects have asked for, if any."""
    lasting, passing, until_ms = mod.store.get(what, (None, None, 0))
    name: str | None = passing if game.now_ms < until_ms else lasting
    return name
