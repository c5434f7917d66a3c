"""Comparing a game with what a scenario expects."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.content.board_text import HEADS, BoardText
from glowsnake.content.contents import Contents
from glowsnake.content.fields import given_color
from glowsnake.drawing.scene import Scene
from glowsnake.engine.state.snake import Snake
from glowsnake.problems import GlowsnakeError, printable, quoted, suggest, unknown
from glowsnake.testing.boards import picture_of, side_by_side
from glowsnake.testing.scenario import Expected, ExpectedSnake, Scenario

Comparison = tuple[str, Any, Any]
"""What is compared, what was expected, and what there is."""


def named(contents: Contents, kind: str, name: str, mod: str | None) -> Any:
    return contents.get(kind, str(name), mod, loose=True)


def counter_of(name: str, mod: str | None) -> str:
    return f"{mod}:{name}" if mod and ":" not in name else name


def snake_of(game: Game, head: str) -> Snake:
    if head not in HEADS[: len(game.snakes)]:
        raise GlowsnakeError(f"there is no snake {quoted(head)} in this game.")
    return game.snakes[HEADS.index(head)]


def by_mod(
    table: Mapping[str, Any], own: str | None, catalog: Catalog
) -> dict[str, dict[str, Any]]:
    """Split a table by mod. Keys are the tested mod's, unless they are under another's id."""
    tables: dict[str, dict[str, Any]] = {}
    for key, value in table.items():
        if isinstance(value, dict) and key in catalog.mods and catalog.mods[key].state == "on":
            tables.setdefault(key, {}).update(value)
        elif own:
            tables.setdefault(own, {})[key] = value
        else:
            raise GlowsnakeError(
                f"this file is in no mod, so {quoted(key)} needs a mod's id in front."
            )
    return tables


class Checks:
    def __init__(
        self,
        game: Game,
        mod: str | None,
        legend: Mapping[str, str],
        events: list[str],
        said: list[str],
    ) -> None:
        self.game, self.world, self.mod = game, game._world, mod
        self.legend, self.events, self.said = legend, events, said

    def differences(self, scenario: Scenario) -> str:
        """Empty if all is as expected. Else a line for each difference, and the boards."""
        expected = scenario.expect or Expected()
        lines = [
            printable(f"{what}: expected {_shown(wanted)}, but got {_shown(actual)}")
            for what, wanted, actual in self._game(expected)
            if wanted is not None and _shown(wanted) != _shown(actual)
        ]
        lines += self._events(expected)
        drawn = BoardText.read(expected.board) if expected.board else None
        actual = picture_of(self.world, self.legend, drawn)
        if drawn and drawn != actual:
            lines.append("the board is not as expected")
        if not lines:
            return ""
        other = {"expected": drawn} if drawn else {}
        if scenario.board and not drawn:
            other = {"start": BoardText.read(scenario.board)}
        boards = side_by_side(other | {"actual": actual})
        return "\n".join([*lines, *map(printable, boards.splitlines())])

    def _id(self, kind: str, name: str) -> str:
        return str(named(self.world.contents, kind, name, self.mod).id)

    def _game(self, expected: Expected) -> Iterator[Comparison]:
        game = self.game
        yield "over", expected.over, game.over
        yield "ended", expected.ended, game.ended or ""
        yield "winner", expected.winner, "".join(HEADS[snake.seat] for snake in game.winners)
        level = expected.level and self._id("level", expected.level)
        yield "level", level, game.level.id if game.level else ""
        yield "said", expected.said, self.said
        yield "round", expected.round, game.round
        yield "size", expected.size, game.size
        yield "foods", expected.foods, len(game.foods)
        for name, count in (expected.items or {}).items():
            yield f"items.{name}", count, len(game.find(self._id("item", name)))
        rules = game.rules.model_dump(mode="json")
        for key, value in (expected.rules or {}).items():
            if key not in rules:
                raise GlowsnakeError(f"a ruleset has no key {quoted(key)}.{suggest(key, rules)}")
            yield f"rules.{key}", _bare(value), _bare(rules[key])
        for mod_id, table in by_mod(expected.settings or {}, self.mod, game.catalog).items():
            yield from _keys("settings", table, self.world.mod(mod_id).settings)
        for mod_id, table in by_mod(expected.store or {}, self.mod, game.catalog).items():
            yield from _keys("store", table, self.world.mod(mod_id).store)
        for mod_id, table in by_mod(expected.profile or {}, self.mod, game.catalog).items():
            yield from _keys("profile", table, self.world.mod(mod_id).profile)
        for name, number in (expected.vars or {}).items():
            yield f"vars.{name}", number, game.counter(counter_of(name, self.mod))
        for text in expected.holds or ():
            formula = self.world.contents.formula(text, self.mod, {})
            yield text, True, bool(game.calculate(formula, game.snakes[0]))
        if expected.hud:
            yield _texts("hud", expected.hud, _shown_by(game.scene(), None))
        for head, radius in (expected.lit or {}).items():
            lights = [
                light for light in game.scene().lights if light.seat == snake_of(game, head).seat
            ]
            yield f"lit.{head}", radius, max((light.radius for light in lights), default=0)
        for letter in HEADS:
            if wanted := getattr(expected, letter):
                for what, *values in self._snake(snake_of(game, letter), wanted):
                    yield f"{letter}.{what}", values[0], values[1]

    def _snake(self, snake: Snake, expected: ExpectedSnake) -> Iterator[Comparison]:
        now = self.game.now_ms
        for name in (
            "score",
            "length",
            "growth",
            "lives",
            "alive",
            "head",
            "heading",
            "interval_ms",
        ):
            yield name, getattr(expected, name), getattr(snake, name)
        yield "died_of", expected.died_of, snake.died_of or ""
        shields = [has.until_ms for has in snake.statuses.values() if has.status.invulnerable]
        left = (
            "no end"
            if None in shields
            else max((until - now for until in shields if until), default=0)
        )
        yield "shield_ms", expected.shield_ms, left
        for name, wanted in (expected.statuses or {}).items():
            has = snake.statuses.get(self._id("status", name))
            yield (
                f"statuses.{name}",
                wanted,
                bool(has) if isinstance(wanted, bool) else has.amount if has else 0,
            )
        for name, wait in (expected.actions or {}).items():
            yield (
                f"actions.{name}",
                wait,
                max(snake._ready_ms.get(self._id("action", name), 0) - now, 0),
            )
        painted = Counter[str]()
        for start, stop, color in snake._tints:
            painted[color] += max(min(stop, snake.length) - start, 0)
        for color, count in (expected.colors or {}).items():
            yield f"colors.{color}", count, painted[given_color(color)]
        for mod_id, table in by_mod(expected.store or {}, self.mod, self.game.catalog).items():
            yield from _keys("store", table, self.world.mod(mod_id).store_for(snake))
        for name, number in (expected.vars or {}).items():
            yield f"vars.{name}", number, self.game.counter(counter_of(name, self.mod), snake)
        if expected.hud:
            yield _texts("hud", expected.hud, _shown_by(self.game.scene(), snake.seat))

    def _events(self, expected: Expected) -> list[str]:
        fired = [f"{kind}_fired" for kind in self.game.catalog._build.kinds.reactions]
        events = [*self.world.contents.events, *fired]
        for wanted in (*(expected.events or ()), *(expected.no_events or ())):
            hook, *heads = wanted.split() or [""]
            if hook not in events:
                raise GlowsnakeError(unknown("event", hook, events))
            if heads and hook in fired:
                kind, name = hook.removesuffix("_fired"), " ".join(heads)
                names = [each.partition(":")[2] for each in self.game.catalog.content(kind)]
                if name not in names:
                    raise GlowsnakeError(unknown(kind, name, names))
            elif heads:
                snake_of(self.game, " ".join(heads))

        def is_one(event: str, wanted: str) -> bool:
            return wanted.split() in (event.split(), event.split()[:1])

        lines = [
            f"events: expected no {quoted(unwanted)}"
            for unwanted in expected.no_events or ()
            if any(is_one(event, unwanted) for event in self.events)
        ]
        remaining = iter(self.events)
        for wanted in expected.events or ():
            if not any(is_one(event, wanted) for event in remaining):
                return [
                    *lines,
                    f"events: expected {quoted(wanted)} in its turn, but got {self.events[-40:]}",
                ]
        return lines


def _keys(what: str, wanted: Mapping[str, Any], actual: Mapping[str, Any]) -> Iterator[Comparison]:
    return ((f"{what}.{key}", value, actual.get(key)) for key, value in wanted.items())


def _shown_by(scene: Scene, seat: int | None) -> list[str]:
    """The texts on a seat's card; or with no seat, those in the other slots and the last line."""
    texts = [entry.text for entry in (scene.hud if seat is None else scene.snakes[seat].hud)]
    for panel in scene.panels:
        if panel.shown and seat == (panel.seat if panel.slot == "card" else None):
            words = ((line.text, line.aside, *line.cells) for line in panel.lines)
            texts += [" ".join(filter(None, each)) for each in words if any(each)]
    return texts


def _texts(what: str, wanted: tuple[str, ...], actual: list[str]) -> Comparison:
    return what, wanted, wanted if all(text in actual for text in wanted) else actual


def _bare(value: Any) -> Any:
    """Names without their mods."""
    if isinstance(value, list):
        return [_bare(part) for part in value]
    if isinstance(value, dict):
        return {_bare(key): _bare(part) for key, part in value.items()}
    return value.rpartition(":")[2] if isinstance(value, str) else value


def _shown(value: Any) -> str:
    """As TOML would have it, so that a tuple is a list, and 2.0 is 2 but true is not 1."""

    def plain(part: Any) -> Any:
        if isinstance(part, dict):
            return {str(key): plain(each) for key, each in part.items()}
        if isinstance(part, list | tuple):
            return [plain(each) for each in part]
        return int(part) if isinstance(part, float) and part.is_integer() else part

    if value is None:
        return "nothing"
    return json.dumps(plain(value), default=repr, ensure_ascii=False, sort_keys=True)
