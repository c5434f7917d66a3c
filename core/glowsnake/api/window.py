"""`Window`: the mods' side of the window. The frontend and the test harness both drive it."""

import copy
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any
from weakref import WeakSet

from pydantic import Field

from glowsnake import limits, window_hooks
from glowsnake.api import window_guard
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.live_game import LiveGame, ProfileStore
from glowsnake.api.page_filling import PageFiller
from glowsnake.api.player import Notice, Player
from glowsnake.api.replay import Replay
from glowsnake.api.visit import Visit, act
from glowsnake.api.window_guard import Answer, ModFailedError
from glowsnake.api.window_handlers import catalogs_heard, handlers_of
from glowsnake.content.code import Callback
from glowsnake.content.kinds import Content
from glowsnake.content.page import PageEntry
from glowsnake.drawing.actions import Action, Open, Request, Start
from glowsnake.drawing.blocks import Bar, Block, Blocks, Branding, Look, Menu, MenuEntry
from glowsnake.drawing.editor_parts import Brush, LevelList, LevelSetting
from glowsnake.drawing.overlay import Overlay
from glowsnake.drawing.scene import Scene, SceneSkin
from glowsnake.locales.translation import Translation
from glowsnake.problems import GlowsnakeError, Problem, unknown

_BLOCKS = Answer(Blocks, "the list of blocks")
_ENTRIES = Answer(
    Annotated[Sequence[MenuEntry], Field(max_length=limits.MENU_ENTRIES)], "the list of entries"
)
_IDS = Answer(Sequence[str], "the list of ids")
_LABEL = Answer(Annotated[str, Field(max_length=limits.LABEL)], "the answer")
_BARS = Answer(Annotated[Sequence[Bar], Field(max_length=limits.BLOCKS)], "the list of bars")
_LOOK = Answer(Look, "the answer")
_SKINS = Answer(Sequence[SceneSkin], "the list of skins")
_BRANDING = Answer(Branding, "the answer")
_ENTRY = Answer(Content, "the answer")
_BRUSHES = Answer(Sequence[Brush], "the list of brushes")
_SETTINGS = Answer(Sequence[LevelSetting], "the list of settings")
_LISTS = Answer(Sequence[LevelList], "the list of kinds")
_OPEN = Answer(Open, "the answer")
_START = Answer(Start, "the answer")


class Window:
    """No method raises for a mod's fault: that goes to `problems`, or to `Visit.problem`."""

    def __init__(
        self,
        catalog: Catalog,
        profiles: ProfileStore,
        *,
        best_score: Callable[[Game], int] = lambda game: 0,
        translation: Callable[[], Translation | None] = lambda: None,
        flags: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.catalog = catalog
        """The player's own. Assign to it when the mods are reloaded."""
        self.profiles, self.best_score, self.translation = profiles, best_score, translation
        self.changes_in_words: Callable[[Game], str] = _names_of_changes
        self.ending_in_words: Callable[[Game], str] = lambda game: game.scene().ended or ""
        """A frontend replaces these two with its own words."""
        self.flags = flags or {}
        """The values of mods' flags, by the flag's id."""
        self.live: LiveGame | None = None
        """The game that people here are steering, or have steered last."""
        self.notices: list[Notice] = []
        self.banners: list[Notice] = []
        """Like `notices`, but for the board of the live game."""
        self.problems: list[Problem] = []
        """Like `notices`, these are for the frontend to show and remove."""
        self._failed = WeakSet[Callable[..., Any]]()
        self._recorded = WeakSet[Game]()

    # Pages

    def open(self, link: Open | str, game: Game | None = None) -> Visit:
        """Ask for consent first if the link has a `mod`. Raises if there is no such page."""
        link = Open(link) if isinstance(link, str) else link
        catalog = self.catalog
        if link.mod and link.mod not in catalog._build.contents.mods:
            catalog = catalog.with_mod(link.mod)
        elif game and link.page not in catalog._build.contents.entries["page"]:
            catalog = game.catalog
        entry = catalog._build.contents.chosen("page", link.page)
        return Visit(self, catalog, entry, game, copy.deepcopy(dict(link.state)))

    def press(
        self, action: Action | None, value: object = None, game: Game | None = None
    ) -> Request | None:
        """Press something in a menu, a panel or a result. Returns what is left for the frontend."""
        try:
            return act(self, action, value, game, {})
        except ModFailedError as error:
            self.problems.append(error.problem)
            return None

    # The hooks

    def menu(self, menu: Menu, game: Game | None = None) -> list[MenuEntry]:
        """The mods' entries, in order. `game` is the paused one."""
        if game:
            self.profiles.sync(game)
        entries = [
            self._filler(catalog, page, game).menu_entry(page)
            for catalog, page in self._pages_in(menu, game)
        ]
        for added in self.ask(window_hooks.menu_entries, _ENTRIES, game, menu=menu):
            entries += added
        return sorted(entries, key=lambda entry: entry.order)

    def with_its_mod_on(self, entry: MenuEntry) -> MenuEntry:
        """A card of New game as it is once the mod that its link names is on. Ask consent first."""
        link = entry.action
        if (
            not (isinstance(link, Open) and link.mod)
            or link.mod in self.catalog._build.contents.mods
        ):
            return entry
        other = copy.copy(self)  # it shares the notices and the problems
        other.catalog = self.catalog.with_mod(link.mod)
        alike = (
            each
            for each in other.menu("new_game")
            if isinstance(each.action, Open)
            and (each.action.page, each.action.mod) == (link.page, link.mod)
        )
        return next(alike, entry)

    def hidden_rulesets(self) -> set[str]:
        return {each for ids in self.ask(window_hooks.hidden_rulesets, _IDS) for each in ids}

    def follow(
        self,
        game: Game,
        seats: Collection[int],
        *,
        ranked: bool,
        reloaded: bool = False,
        start: Start | None = None,
    ) -> None:
        """Call it before and after anything that may move on a game that people steer here.

        `reloaded` says that a game not seen before is the last one, under edited mods. `start`
        is what has asked for the game, if a mod has.
        """
        if not self.live or self.live.game is not game:
            if game.over:
                return
            self._begin(game, seats, start, ranked=ranked, reloaded=reloaded)
        live, told = self.live, len(self.notices)
        if not (live and live.has_moved_on()):
            return
        self.ask(window_hooks.game_followed, None, game)
        for snake in live.snakes:
            added = self.ask(window_hooks.card_bars, _BARS, game, snake=snake)
            live.bars[snake.seat] = tuple(bar for bars in added for bar in bars)
        self.record(game)
        if game.over or len(self.notices) > told:  # what the player is told of must not be lost
            live.keep()

    def drawn_over(self, game: Game, scene: Scene) -> Scene:
        """A game's scene with what mods draw over it, if it is the live game."""
        if self.live and self.live.game is game:
            key = window_hooks.draw_over.__name__
            for catalog, handler in handlers_of(key, self.catalog, game, self._failed):
                callback = handler.callback
                canvas = Overlay(game._world, scene, catalog._build.contents, callback.mod)
                self._hear(catalog, callback, None, game, {"canvas": canvas})
                scene = canvas._added()
        return scene

    def replay_entries(self, replay: Replay) -> list[MenuEntry]:
        added = self.ask(window_hooks.replay_entries, _ENTRIES, replay=replay)
        return sorted((each for entries in added for each in entries), key=lambda each: each.order)

    def keep_counts(self) -> None:
        """Call it when the live game leaves the screen, and when the window closes."""
        if self.live:
            self.live.keep()

    def mode_blocks(self, game: Game, best: int) -> tuple[Block, ...]:
        added = self.ask(window_hooks.mode_blocks, _BLOCKS, game, best=best)
        return tuple(block for blocks in added for block in blocks)[: limits.BLOCKS]

    def look(self, person: int) -> Look:
        return next(iter(self.ask(window_hooks.dress_seat, _LOOK, person=person)), Look())

    def wearable_skins(self) -> list[SceneSkin]:
        return [skin for skins in self.ask(window_hooks.wearable_skins, _SKINS) for skin in skins]

    def branding(self) -> Branding:
        return next(iter(self.ask(window_hooks.branding, _BRANDING)), Branding())

    def music(self, game: Game | None, asked: str | None = None) -> Content | None:
        return next(iter(self.ask(window_hooks.pick_music, _ENTRY, game, asked=asked)), None)

    def record(self, game: Game) -> None:
        """Call it when a game that was played here is over. It counts once, if a person played."""
        is_final = game.over and not game.undoable
        if is_final and game not in self._recorded and any(each.human for each in game.snakes):
            self._recorded.add(game)
            self.profiles.sync(game)
            self.ask(window_hooks.game_recorded, None, game)

    def result_blocks(self, game: Game) -> tuple[Block, ...]:
        blocks: list[Any] = []
        for catalog, entry in self._pages_in("result", game):
            visit = Visit(self, catalog, entry, game, {})
            blocks += visit.page.blocks
            self.problems += [visit.problem] if visit.problem else []
        for added in self.ask(window_hooks.result_blocks, _BLOCKS, game):
            blocks += added
        return tuple(blocks[: limits.BLOCKS])

    def result_notes(self, game: Game) -> list[str]:
        return [note for note in self.ask(window_hooks.result_note, _LABEL, game) if note]

    def nearly_won(self, game: Game) -> Bar | None:
        offered = (bar for bars in self.ask(window_hooks.nearly_won, _BARS, game) for bar in bars)
        left_to_win = (bar for bar in offered if 0 <= bar.value < bar.max)
        return max(left_to_win, key=lambda bar: bar.value / bar.max, default=None)

    def result_page(self, game: Game) -> Open | None:
        return next(iter(self.ask(window_hooks.result_page, _OPEN, game)), None)

    def ranking_name(self, game: Game) -> str | None:
        return next(iter(self.ask(window_hooks.ranking_name, _LABEL, game)), None)

    def started_by(self, game: Game) -> Start | None:
        return next(iter(self.ask(window_hooks.started_by, _START, game)), None)

    def editor_brushes(self, game: Game) -> list[Brush]:
        added = self.ask(window_hooks.editor_brushes, _BRUSHES, game)
        return [brush for brushes in added for brush in brushes]

    def editor_settings(self, drawn: Mapping[str, str]) -> list[LevelSetting]:
        added = self.ask(window_hooks.editor_settings, _SETTINGS, drawn=drawn)
        return [setting for settings in added for setting in settings]

    def editor_lists(self) -> list[LevelList]:
        return [each for lists in self.ask(window_hooks.editor_lists, _LISTS) for each in lists]

    def ask(
        self,
        hook: Callable[..., Any] | str,
        answer: Answer | None,
        game: Game | None = None,
        /,
        **arguments: Any,
    ) -> list[Any]:
        """The handlers' answers other than None, in load order. A question gets at most one."""
        key, answers = hook if isinstance(hook, str) else hook.__name__, []
        for catalog, handler in handlers_of(key, self.catalog, game, self._failed):
            given = self._hear(catalog, handler.callback, answer, game, arguments)
            if given is not None:
                answers.append(given)
                if handler.spec.question:
                    break
        return answers

    def _hear(
        self,
        catalog: Catalog,
        callback: Callback,
        answer: Answer | None,
        game: Game | None,
        arguments: Mapping[str, Any],
    ) -> Any:
        live = self.live if self.live and self.live.game is game else None
        state = live.states[callback.mod] if live else {}
        player = Player(self, catalog, callback.mod, game, state)
        try:
            return window_guard.call(callback, player, {"game": game, **arguments}, answer)
        except ModFailedError as error:
            self._failed.add(callback.function)
            self.problems.append(error.problem)
            return None

    def emit_declared(self, player: Player, hook: str, arguments: dict[str, Any]) -> Any:
        """Call a hook that a mod has declared, for `Player.emit`."""
        contents = player.catalog._build.contents
        specs = {
            name: spec
            for name, spec in contents.hooks.specs.items()
            if spec.in_window and spec.key != spec.name
        }
        if (spec := specs.get(contents.names.hooks.find(hook, player._mod_id))) is None:
            raise GlowsnakeError(unknown("hook of the window", hook, specs))
        game = arguments.pop("game", player.game)
        if arguments.keys() != (wanted := set(spec.arguments) - {"game", "player"}):
            raise GlowsnakeError(f"{hook} takes the arguments: {', '.join(sorted(wanted))}.")
        answers = self.ask(spec.key, None, game, **arguments)
        return next(iter(answers), None) if spec.question else answers

    def _begin(
        self,
        game: Game,
        seats: Collection[int],
        start: Start | None,
        *,
        ranked: bool,
        reloaded: bool,
    ) -> None:
        self.keep_counts()
        last, best = self.live, self.best_score(game) if ranked else None
        observed = any(
            observer.mod in mods
            for catalog, mods in catalogs_heard(self.catalog, game)
            for observer in catalog._build.kinds.observers.values()
        )
        self.live = LiveGame(game, seats, self.profiles, best=best, observed=observed)
        if last and reloaded:
            self.live.states = last.states
        elif start:
            given = {mod: dict(own) for mod, own in start.state.items() if isinstance(own, Mapping)}
            self.live.states.update(given)

    def _pages_in(self, menu: str, game: Game | None) -> Iterable[tuple[Catalog, PageEntry]]:
        for catalog, mods in catalogs_heard(self.catalog, game):
            for page in catalog._build.contents.entries["page"].values():
                suits = not (game and page.ruleset) or page.ruleset in game.rules.lineage
                listed = menu in page.menu and page.id.partition(":")[0] in mods and suits
                if listed and self._filler(catalog, page, game).holds(page.when):
                    yield catalog, page

    def _filler(self, catalog: Catalog, page: PageEntry, game: Game | None) -> PageFiller:
        return PageFiller(Player(self, catalog, page.id.partition(":")[0], game, {}))


def _names_of_changes(game: Game) -> str:
    return ", ".join(dict.fromkeys(change.name or change.id for change in game.changes))
