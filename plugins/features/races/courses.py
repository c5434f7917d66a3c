"""A course is what two runs must share for a race to be fair. This also sets up such a race."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import glowsnake
from glowsnake import Catalog, Change, Game, GlowsnakeError, Replay, Snake
from glowsnake.blocks import Start

_CHECKING_S = 2.0
"""What is left of a longer replay is checked during the race."""


def runner_of(game: Game) -> Snake | None:
    """The snake of the game's one person."""
    people = [snake for snake in game.snakes if snake.human and not snake.follows]
    return people[0] if len(people) == 1 else None


def course_of(game: Game, *, any_seed: bool = False) -> str:
    changes = [_facts(each) for each in game.changes]
    facts = [game.rules.id, game.rules.seats, changes, None if any_seed else game.seed]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]


def same_design(one: Game, other: Game) -> bool:
    """A replay keeps the rules and the levels that it had, and a mod may have new ones by now."""
    if one.rules.interval_ms != other.rules.interval_ms:
        return False
    if not (level := one.level):
        return one.size == other.size or bool(other.level)
    todays = other.catalog.content("level").get(level.id)
    return bool(todays and todays.picture == level.picture)


def race_of(replay: Replay, catalog: Catalog, state: dict[str, Any]) -> Start | str:
    """The game in which to race a replay, or why there is none. The replay is left as it is."""
    trial = Replay(replay.game.catalog, replay.data, prepare=False)
    start = _refusal(trial, catalog) or _same_game(trial.game, catalog, {"races": state})
    if isinstance(start, str):
        return start
    trial.seek(trial.length_ms, seconds=_CHECKING_S)
    if trial.mismatch:
        return "This replay does not match its recording, so it cannot be raced."
    if trial.game.altered:
        return "This game was changed while it was played, so it cannot be raced."
    return start


def _refusal(replay: Replay, catalog: Catalog) -> str:
    game = replay.game
    in_use = {mod.id for mod in game.catalog.mods.values() if mod.state == "on"}
    built_in = {mod.id for mod in catalog.mods.values() if mod.origin == "built-in"}
    lacking = {problem.mod for problem in replay.problems if problem.mod} - in_use - built_in
    if mods := ", ".join(sorted(lacking))[:100]:
        return f"To race this replay, install or switch on: {mods}"
    if not runner_of(game):
        return "Only a game of one person can be raced."
    return "This replay begins in the middle of a game." if game.now_ms else ""


def _same_game(game: Game, catalog: Catalog, state: dict[str, Any]) -> Start | str:
    """With the player's own mods if they make no difference, and else without them."""
    rules, seats, owner = _rules_of(game), game.rules.seats, game.rules.id.partition(":")[0]
    mods = [catalog.mods.get(each.id) for each in game.changes if each.kind == "mod"]
    all_shipped = all(mod and mod.shipped for mod in mods)
    todays: Sequence[Change] = ()
    for shipped_only in (False, True) if all_shipped else (False,):
        own = glowsnake.load(safe=catalog.safe) if shipped_only else catalog
        mod = owner if owner in own.mods and own.mods[owner].state == "off" else None
        with suppress(GlowsnakeError):
            own = own.with_mod(mod) if mod else own
            new = own.new_game(game.rules.id, seed=game.seed, seats=seats, rules=rules)
            if course_of(new) == course_of(game):
                if not same_design(game, new):
                    return "This replay is of an older version of its game."
                return Start(game.rules.id, mod, game.seed, rules, seats, shipped_only, state)
            todays = todays or new.changes
    if changes := _names(game.changes, but=todays):
        return f"This replay was played with changes that you lack: {changes}"
    if changes := _names(todays, but=game.changes):
        return f"This replay was played without these changes of yours: {changes}"
    return "This replay is of an older version of its game."


def _facts(change: Change) -> list[Any]:
    return [change.kind, change.content, change.id, change.value]


def _names(changes: Sequence[Change], *, but: Sequence[Change]) -> str:
    known = [_facts(each) for each in but]
    names = (each.name or each.id for each in changes if _facts(each) not in known)
    return ", ".join(dict.fromkeys(names))[:100]


def _rules_of(game: Game) -> dict[str, Any]:
    """Its own, with the mods and settings that its player had from their config."""
    rules = game.overrides
    for change in game.changes:
        if change.kind in ("mod", "setting"):
            mod, _, setting = change.id.partition(":")
            mods = rules.setdefault("mods", {})
            if not isinstance(mods, dict):
                mods = rules["mods"] = {each: {} for each in mods}
            if not isinstance(mods.get(mod), dict):
                mods[mod] = {}
            mods[mod] |= {setting: change.value} if setting else {}
    return rules
