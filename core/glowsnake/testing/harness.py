"""The `glowsnake` fixture, and the engine of scenario files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from glowsnake import limits
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.starter import begin_and_record
from glowsnake.content.board_text import HEADS, BoardText
from glowsnake.content.fields import whole_ms
from glowsnake.content.header import id_from
from glowsnake.content.raw_tables import checked
from glowsnake.content.ruleset import HUMAN
from glowsnake.content.source import Raw, Source, Text, untag
from glowsnake.engine.rules.game.profiles import hand_out
from glowsnake.engine.rules.snakes import joining, statuses
from glowsnake.engine.start import lay_out
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.loader.build.merging import layered
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted, unknown
from glowsnake.testing import boards
from glowsnake.testing.checks import Checks, by_mod, counter_of, named, snake_of
from glowsnake.testing.loading import catalog_for, isolate, strings_in
from glowsnake.testing.pages import HarnessWindow
from glowsnake.testing.scenario import Scenario, Start, read_action, read_moves


class Harness:
    """Makes games for the mod in `folder`. In them a mod's fault raises.

    Code needs no trust in that folder or, if there are any, at the `given` paths instead.
    """

    def __init__(self, folder: Path | None = None, *, given: Sequence[Path] | None = None) -> None:
        self.folder = folder
        self._given = given
        self._notes_crashes = False
        self.events: list[str] = []
        """Of the latest game, such as `food_eaten A`."""
        self._catalogs: dict[tuple[str, ...], Catalog] = {}
        self._mod: str | None = None
        self._said: list[str] = []
        self._answers: list[str] | None = None
        self._legend: dict[str, str] = {}

    def load(self, *mods: str, isolated: bool = False) -> Catalog:
        """The mod under test and these others by id, with all the built-ins or those they name."""
        return self._load(mods, isolated, ())

    def game(self, board: str | None = None, **keys: Any) -> Game:
        """A game from the keys of a scenario, with its `moves` and `run_ms` played."""
        return self._play(*self._read(keys | ({} if board is None else {"board": board})))

    def check(self, board: str | None = None, **keys: Any) -> Game:
        """The same, then asserts what `expect` says."""
        return self._check(*self._read(keys | ({} if board is None else {"board": board})))

    def play(self, game: Game, **moves: str) -> None:
        """Play more moves, as a scenario would: `play(game, A="RRU")`."""
        left = {
            snake_of(game, head): (snake_of(game, head).moves, read_moves(keys))
            for head, keys in moves.items()
        }
        if game.rules.turn_based and any(s.human and s.ai is None for s in game.snakes):
            self._play_turns(game, {snake: keys for snake, (_, keys) in left.items()})
            return
        if any(letter in "ZY" for _, keys in left.values() for _, letter in keys):
            raise GlowsnakeError("Z and Y undo and redo only a person's moves, with turn_based.")
        pressed: dict[Snake, tuple[int, int]] = {}
        while not game.over:
            waiting = [
                s for s, (first, keys) in left.items() if s.alive and s.moves - first < len(keys)
            ]
            if not waiting:
                return
            for snake in waiting:
                first, keys = left[snake]
                if pressed.get(snake, (-1,))[0] != snake.moves:
                    pressed[snake] = (snake.moves, game.now_ms)
                    actions, letter = keys[snake.moves - first]
                    self._act(game, snake, actions)
                    if direction := BY_LETTER.get(letter):
                        game.turn(snake, direction)
                elif game.now_ms - pressed[snake][1] >= limits.LONGEST_WAIT_MS:
                    raise GlowsnakeError(f"{HEADS[snake.seat]} has moves left, but stays frozen.")
            self._answer(game)
            game.step()
            self._answer(game)

    def _play_turns(self, game: Game, moves: Mapping[Snake, list[tuple[list[str], str]]]) -> None:
        """The seats press in turn, and each press is played out before the next."""
        for presses in zip_longest(*moves.values(), fillvalue=([], ".")):
            for snake, (actions, letter) in zip(moves, presses, strict=True):
                self._play_out(game)
                self._act(game, snake, actions)
                if direction := BY_LETTER.get(letter):
                    game.turn(snake, direction)
                elif letter != ".":
                    (game.undo if letter == "Z" else game.redo)()
                self._play_out(game)

    def _play_out(self, game: Game) -> None:
        game.advance(limits.LONGEST_WAIT_MS)
        while game.choice:
            if not self._answer(game):
                game.choose()
            game.advance(limits.LONGEST_WAIT_MS)

    def picture(self, game: Game) -> str:
        """The board as text, with the latest legend."""
        return str(boards.picture_of(game._world, self._legend))

    def window(
        self,
        *mods: str,
        profile: Mapping[str, Any] | None = None,
        profiles: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> HarnessWindow:
        """A window with the mods of `load`. `profile` is that of the mod under test."""
        catalog = self.load(*mods)
        own = {self._mod: profile} if self._mod and profile else {}
        return HarnessWindow(catalog, self._mod, {**(profiles or {}), **own})

    def page(
        self, name: str, *, profile: Mapping[str, Any] | None = None, game: Game | None = None
    ) -> HarnessWindow:
        """A window with this page open."""
        window = self.window(profile=profile)
        window.open(name, game)
        return window

    def _act(self, game: Game, snake: Snake, actions: Iterable[str]) -> None:
        for action in actions:
            name, cell = read_action(action)
            game.act(snake, named(game._world.contents, "action", name, self._mod).id, cell)

    def _load(self, mods: Iterable[str], isolated: bool, words: Iterable[str]) -> Catalog:
        mods = tuple(map(id_from, mods))
        if mods not in self._catalogs:
            self._catalogs[mods], self._mod = catalog_for(
                self.folder, mods, self._given, notes_crashes=self._notes_crashes
            )
        own = [self._mod] if self._mod else []
        return (
            isolate(self._catalogs[mods], [*own, *mods], words)
            if isolated
            else self._catalogs[mods]
        )

    def _read(
        self, table: Raw, source: Source | None = None, key: Text | None = None
    ) -> tuple[Scenario, Raw]:
        source = source or Source("scenario")
        tagged = source.tag(table, key.path if key else ())
        problems: list[Problem] = []
        scenario = checked(Scenario, tagged, key or Text("", source, ()), problems)
        if scenario is None:
            raise InputError(*problems)
        return scenario, tagged

    def _check(self, scenario: Scenario, tagged: Raw) -> Game:
        if not _says_something(tagged.get("expect", {})):
            raise GlowsnakeError("a scenario must expect something, such as expect.A.score = 5.")
        game = self._play(scenario, tagged)
        if differences := Checks(
            game, self._mod, self._legend, self.events, self._said
        ).differences(scenario):
            raise AssertionError(differences)
        return game

    def _play(self, scenario: Scenario, tagged: Raw) -> Game:
        game = self._start(scenario, tagged)
        reads = scenario.answers is not None or (
            scenario.expect and scenario.expect.said is not None
        )
        self._said, self._answers = [], list(scenario.answers or ()) if reads else None
        self._answer(game)
        for head, actions in scenario.actions.items():
            self._act(game, snake_of(game, head), actions)
        for head, keys in scenario.keys.items():
            for key in keys.replace(".", ""):
                game.turn(snake_of(game, head), BY_LETTER[key])
        self.play(game, **{str(head): keys for head, keys in scenario.moves.items()})
        until_ms = game.now_ms + scenario.run_ms
        game.advance(scenario.run_ms)
        while self._answer(game):
            game.advance(until_ms - game.now_ms)
        if self._answers:
            raise GlowsnakeError(f"no offer came for the answer {quoted(self._answers[0])}.")
        return game

    def _answer(self, game: Game) -> bool:
        """Read the lines that are waiting, and answer the offers. False if there were none."""
        if self._answers is None or not game.choice:
            return False
        while choice := game.choice:
            names = [option.name for option in choice.options]
            if choice.text:
                self._said.append(choice.text)
                game.choose(0)
            elif not self._answers:
                game.choose()
            elif (name := self._answers.pop(0)) in names:
                game.choose(names.index(name))
            else:
                raise GlowsnakeError(unknown("option", name, names, or_list=True))
        return True

    def _start(self, scenario: Scenario, tagged: Raw) -> Game:
        words = [
            *strings_in([scenario.ruleset, scenario.rules, scenario.legend]),
            *(scenario.board or ""),
        ]
        for start in scenario.start.values():
            words += [start.ai or "", *start.statuses]
        catalog = self._load(scenario.mods, scenario.isolated, words)
        if scenario.settings:
            settings = Source("settings").tag(by_mod(tagged["settings"], self._mod, catalog))
            for mod_id, values in settings.items():
                for name in values.keys() - catalog.mods[mod_id].settings.keys():
                    raise GlowsnakeError(f"{quoted(mod_id)} has no setting {quoted(name)}.")
            choices = catalog._build.choices
            choices = replace(
                choices, config=replace(choices.config, tables={"settings": settings})
            )
            catalog = Catalog(catalog._build.variant(choices, ["settings", untag(settings)]))
        picture = BoardText.read(scenario.board) if scenario.board else None
        overrides = tagged.get("rules", {})
        if picture:
            drawn = {"size": list(picture.size), "seats": [HUMAN] * len(boards.heads_of(picture))}
            overrides = layered("ruleset", overrides, drawn)
        ruleset = (
            scenario.ruleset
            and named(catalog._build.contents, "ruleset", scenario.ruleset, self._mod).id
        )
        game = catalog._blank_game(ruleset, overrides, scenario.seed, strict=True)
        world = game._world
        hand_out(world, untag(by_mod(scenario.profile, self._mod, game.catalog)))
        self._lay_out(world, scenario, picture)
        events = self.events = []
        game.watch(lambda hook, arguments: events.append(_event(hook, arguments)))
        begin_and_record(world)
        for mod_id, store in by_mod(scenario.store, self._mod, game.catalog).items():
            world.mod(mod_id).store.update(untag(store))
        for head, start in scenario.start.items():
            for mod_id, store in by_mod(start.store, self._mod, game.catalog).items():
                world.mod(mod_id).store_for(snake_of(game, head)).update(untag(store))
        world.origin = game.snapshot()
        return game

    def _lay_out(self, world: World, scenario: Scenario, picture: BoardText | None) -> None:
        starts: Mapping[Any, Start] = scenario.start
        for head, seat in zip(HEADS, world.rules.seats, strict=False):
            ai = starts[head].ai if head in starts else None
            joining.new_snake(
                world, named(world.contents, "ai", ai, self._mod).id if ai else seat, head
            )
        self._legend = {
            g: named(world.contents, "item", name, self._mod).id
            for g, name in scenario.legend.items()
        }
        if picture is None:
            lay_out(world)
        else:
            world.spawning = scenario.spawning
            boards.lay_picture(world, picture, self._legend)
            for cell, glyph in picture.glyphs():
                if glyph in scenario.owners:
                    world.game.items_at(cell)[0].owner = snake_of(
                        world.game, scenario.owners[glyph]
                    )
        with world.working():
            for name, value in scenario.vars.items():
                world.game.set_counter(counter_of(name, self._mod), value)
            for head, start in starts.items():
                self._start_snake(world, snake_of(world.game, head), start)

    def _start_snake(self, world: World, snake: Snake, start: Start) -> None:
        snake._score, snake._lives = start.score, start.lives or snake._lives
        snake._heading = Direction(start.heading or snake._heading)
        snake.growth += start.growth
        snake.base_interval_ms = start.interval_ms or snake.base_interval_ms
        snake._apply_statuses()
        for name, value in start.vars.items():
            world.game.set_counter(counter_of(name, self._mod), value, snake)
        for name, seconds in start.statuses.items():
            status = named(world.contents, "status", name, self._mod)
            statuses.give(world, snake, status, whole_ms(seconds * 1000) or None, None, 1)
        if start.shield_ms:
            known = world.contents.entries["status"].values()
            shield = next((each for each in known if each.invulnerable and not each.frozen), None)
            if shield is None:
                raise GlowsnakeError(
                    "shield_ms needs a status that is invulnerable, and none is loaded."
                )
            statuses.give(world, snake, shield, start.shield_ms, None, 1)


def _says_something(expected: Any) -> bool:
    if isinstance(expected, dict):
        return any(map(_says_something, expected.values()))
    return bool(expected != [])


def _event(hook: str, arguments: Mapping[str, Any]) -> str:
    """With its snake. An event such as `trigger_fired` has the name of its entry instead."""
    snake, (kind, _, happened) = arguments.get("snake"), hook.rpartition("_")
    if happened == "fired" and arguments.keys() == {kind}:
        return f"{hook} {str(arguments[kind]).rpartition(':')[2]}"
    return f"{hook} {HEADS[snake.seat]}" if isinstance(snake, Snake) else hook
