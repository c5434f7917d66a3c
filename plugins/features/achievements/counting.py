"""`[achievement.NAME]`. They only observe, so no game goes differently because of them."""

from collections.abc import Container, Mapping, MutableMapping
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from glowsnake import Catalog, Color, Event, Formula, Game, Icon, Mod, Ref, Snake, Table

_PARTS: dict[str, type] = {"won": list, "counts": dict, "best": dict, "seen": dict}
"""Of the profile. Two windows' counts are added, and under `best` the higher is kept."""


class Achievement(Table):
    """Won by a person in live play, once what it counts has reached `target`."""

    on: Event = Field(description="The event.")
    condition: Formula | None = Field(default=None, alias="if", description="A formula that holds.")
    target: int = Field(default=1, ge=1, le=10**12, description="The count that wins it.")
    add: Formula | None = Field(default=None, description="What each event counts for. Default: 1.")
    reach: Formula | None = Field(
        default=None, description="Count the highest value of this, such as snake.length."
    )
    different: Literal["ruleset", "cause", "food.id", "tile.id", "status.id"] | None = Field(
        default=None, description="Count how many different ones there have been."
    )
    in_one_game: bool = Field(default=False, description="Count afresh in each game.")
    earned_by: Literal["snake", "killer"] = Field(
        default="snake", description="Which of the event's snakes must be the player's."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="It counts only in this ruleset, and those that extend it."
    )
    icon: Icon | None = Field(default=None, description="On its badge. Default: a rosette.")
    color: Color = Field(default="#ffcc40", description="Of its badge.")

    @model_validator(mode="after")
    def _one_count(self) -> "Achievement":
        if sum(each is not None for each in (self.add, self.reach, self.different)) > 1:
            raise ValueError("an achievement has only one of add, reach and different.")
        return self

    def progress(self: Any, profile: Mapping[str, Any], catalog: Catalog) -> int:
        """From 0 up to `target`, which means that it is won."""
        if is_won(self, profile, catalog):
            return int(self.target)
        return int(max(min(_count(self, profile, catalog, kept=True), self.target - 1), 0))


def check(value: Achievement, at_hand: Container[str]) -> dict[str, str]:
    needs = {"earned_by": value.earned_by, "different": (value.different or "").removesuffix(".id")}
    return {
        key: f"the event {value.on} has no {word}."
        for key, word in needs.items()
        if word not in ("", "snake", "ruleset") and word not in at_hand
    }


def _ids(entry: Any, catalog: Catalog) -> tuple[str, ...]:
    """Progress is read under all of these, and written under the first."""
    return (entry.id, *catalog.former_ids("achievement").get(entry.id, ()))


def is_won(entry: Any, profile: Mapping[str, Any], catalog: Catalog) -> bool:
    return any(each in _part(profile, "won") for each in _ids(entry, catalog))


def _part(profile: Mapping[str, Any], name: str) -> Any:
    """The file may have been edited by hand."""
    part = profile.get(name)
    return part if isinstance(part, _PARTS[name]) else _PARTS[name]()


def _number(profile: Mapping[str, Any], name: str, full_id: str) -> float:
    number = _part(profile, name).get(full_id)
    return number if isinstance(number, int | float) else 0


def _seen(profile: Mapping[str, Any], full_id: str) -> list[Any]:
    seen = _part(profile, "seen").get(full_id)
    return seen if isinstance(seen, list) else []


def _count(entry: Any, profile: Mapping[str, Any], catalog: Catalog, *, kept: bool) -> float:
    ids = _ids(entry, catalog)
    if entry.reach or (entry.in_one_game and kept):
        return max(_number(profile, "best", each) for each in ids)
    if not entry.different:
        return sum(_number(profile, "counts", each) for each in ids)
    seen = {str(value) for each in ids for value in _seen(profile, each)}
    if entry.different != "cause":  # what was seen under two names counts once
        for today, former in catalog.former_ids(entry.different.removesuffix(".id")).items():
            seen = {today if value in former else value for value in seen}
    return len(seen)


def _put(profile: MutableMapping[str, Any], name: str, entry: Any, value: object) -> None:
    profile[name] = _part(profile, name) | {entry.id: value}


def _note(game: Game, entry: Any, snake: Snake, tally: MutableMapping[str, Any]) -> float:
    """Count one event, and return the count so far."""
    if entry.reach:
        return game.calculate(entry.reach, snake)
    if entry.different:
        value = game.rules.id if entry.different == "ruleset" else game.event.get(entry.different)
        if value is not None and value not in (seen := _seen(tally, entry.id)):
            _put(tally, "seen", entry, [*seen, value])
    else:
        more = game.calculate(entry.add, snake) if entry.add else 1
        _put(tally, "counts", entry, _number(tally, "counts", entry.id) + more)
    return _count(entry, tally, game.catalog, kept=False)


def observe(game: Game, mod: Mod, entry: Any, snake: Snake | None, players: list[Snake]) -> None:
    profile = mod.profile
    if is_won(entry, profile, game.catalog) or game.altered & {"edited", "reloaded"}:
        return
    if entry.ruleset and entry.ruleset not in game.rules.lineage:
        return
    if entry.earned_by == "killer":
        seat = game.event.get("killer.seat")
        players = [each for each in players if each.seat == seat and each is not snake]
    elif snake:
        players = [each for each in players if each is snake]
    for player in players:
        if entry.condition is None or game.calculate(entry.condition, snake or player):
            tally = mod.store_for(player) if entry.in_one_game else profile
            count = _note(game, entry, snake or player, tally)
            if count >= entry.target:
                profile["won"] = [*_part(profile, "won"), entry.id]
                return
            if (entry.reach or entry.in_one_game) and count > _number(profile, "best", entry.id):
                _put(profile, "best", entry, count)
