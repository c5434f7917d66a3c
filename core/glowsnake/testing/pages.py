"""A window without a screen: it opens pages and presses their buttons."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.live_game import Profiles
from glowsnake.api.memory_profiles import MemoryProfiles
from glowsnake.api.visit import Visit
from glowsnake.api.window import Window
from glowsnake.drawing.actions import Action, Back, Open, Request, Start
from glowsnake.drawing.blocks import (
    Bar,
    Block,
    Chooser,
    ColorChooser,
    IconChooser,
    Look,
    Menu,
    MenuEntry,
    Number,
    Page,
    Pixels,
    Switch,
    TextField,
)
from glowsnake.drawing.controls import controls_in
from glowsnake.drawing.scene import Scene
from glowsnake.problems import GlowsnakeError, InputError, quoted, unknown
from glowsnake.testing.checks import named

_SHOWN = frozenset(
    [
        "title",
        "subtitle",
        "message",
        "text",
        "label",
        "name",
        "caption",
        "aside",
        "note",
        "hint",
        "options",
        "labels",
        "headings",
        "rows",
        "description",
    ]
)


class HarnessWindow:
    """Made by `Harness.window` and `Harness.page`. A mod's fault raises, and no file is kept."""

    requests: list[Request]
    """What has been asked of the window besides opening and closing pages, such as a `Start`."""

    def __init__(
        self, catalog: Catalog, mod: str | None, profiles: Mapping[str, Mapping[Any, Any]]
    ) -> None:
        self.requests = []
        self._mod, self._store = mod, MemoryProfiles(profiles)
        self._window = Window(catalog, self._store)
        self._visits: list[Visit] = []

    @property
    def page(self) -> Page:
        """The page that is open."""
        return self._visit.page

    @property
    def texts(self) -> list[str]:
        """Every text on that page, in order."""
        return list(texts_in(self.page))

    @property
    def profile(self) -> dict[Any, Any]:
        """That of the mod under test."""
        return self.profiles.get(self._mod or "", {})

    @property
    def profiles(self) -> Profiles:
        """Every mod's, by its id."""
        return self._store.read()

    @property
    def notices(self) -> list[str]:
        """All that the player has been told."""
        told = (*self._window.notices, *self._window.banners)
        return [notice.text for notice in told if notice.text]

    def open(self, page: str | Open, game: Game | None = None) -> Page:
        """`game` is one that is paused or over."""
        if isinstance(page, str):
            page = Open(named(self._window.catalog._build.contents, "page", page, self._mod).id)
        self._visits.append(self._window.open(page, game))
        self._raise_faults()
        return self.page

    def press(self, label: str, option: str | None = None) -> None:
        """Press a button, a card or a stop, flip a switch, or choose a chooser's `option`."""
        controls = {_label_of(each): each for each in reversed(list(controls_in(self.page)))}
        if (control := controls.get(label)) is None:
            raise GlowsnakeError(unknown("button", label, controls, or_list=True))
        if not getattr(control, "enabled", True):
            raise GlowsnakeError(f"{quoted(label)} is not enabled.")
        value: object = not control.value if isinstance(control, Switch) else None
        if isinstance(control, Chooser):
            if option not in control.options:
                raise GlowsnakeError(unknown("option", str(option), control.options, or_list=True))
            value = control.options.index(option)
        self._act(control.action, value)

    def enter(self, label: str, value: Any) -> None:
        """Give a text field, a number or a colour chooser a value.

        With an empty label, it is an icon's name for the page's icon chooser, or its pixels' rows.
        """
        kinds = TextField | Number | ColorChooser | IconChooser | Pixels
        inputs = [each for each in controls_in(self.page) if isinstance(each, kinds)]
        fields_by_label = {_label_of(each): each for each in reversed(inputs)}
        if (control := fields_by_label.get(label)) is None:
            raise GlowsnakeError(unknown("field", label, fields_by_label, or_list=True))
        if isinstance(control, IconChooser):
            if value not in control.icons:
                raise GlowsnakeError(unknown("icon", value, control.icons))
            value = control.icons.index(value)
        self._act(control.action, value)

    def _act(self, action: Action | None, value: object) -> None:
        visit = self._visit
        request = visit.press(action, value)
        self._raise_faults()
        if isinstance(request, Open):
            self.open(request, visit.game)
        elif isinstance(request, Back):
            self.back()
        elif request:
            self.requests.append(request)

    def back(self) -> None:
        """Close the page, as Escape does."""
        self._visits.remove(self._visit)
        if self._visits:
            self._visit.refresh()
            self._raise_faults()

    def menu(self, menu: Menu, game: Game | None = None) -> list[MenuEntry]:
        """What mods add to a menu."""
        entries = self._window.menu(menu, game)
        self._raise_faults()
        return entries

    def follow(self, game: Game, *, best: int = 0, start: Start | None = None) -> list[Bar]:
        """Call it before and after moving on a game, as if people were steering it at the window.

        `best` is their best score so far, and `start` is what has asked for the game. It returns
        the bars on their cards.
        """
        self._window.best_score = lambda _: best
        seats = [each.seat for each in game.snakes if each.human]
        self._window.follow(game, seats, ranked=True, start=start)
        self._window.keep_counts()
        self._raise_faults()
        live = self._window.live
        return [bar for bars in live.bars.values() for bar in bars] if live else []

    def scene(self, game: Game) -> Scene:
        """The scene of the game that is being followed, with what mods draw over it."""
        scene = self._window.drawn_over(game, game.scene())
        self._raise_faults()
        return scene

    def look(self, person: int = 0) -> Look:
        """What a person wears."""
        look = self._window.look(person)
        self._raise_faults()
        return look

    def record(self, game: Game) -> None:
        """Send `game_recorded`, as if a person had played this game. So does `follow`."""
        if not game.over:
            raise GlowsnakeError("only a game that is over can be recorded.")
        self._window.record(game)
        self._raise_faults()

    def result(self, game: Game) -> tuple[Block, ...]:
        """The blocks that mods add to a game's result."""
        blocks = self._window.result_blocks(game)
        self._raise_faults()
        return blocks

    @property
    def _visit(self) -> Visit:
        if not self._visits:
            raise GlowsnakeError("no page is open.")
        return self._visits[-1]

    def _raise_faults(self) -> None:
        faults = [*self._window.problems, *(each.problem for each in self._visits if each.problem)]
        self._window.problems.clear()
        if faults:
            raise InputError(*faults)


def texts_in(data: Any, *, shown: bool = False) -> Iterator[str]:
    if isinstance(data, tuple):
        for each in data:
            yield from texts_in(each, shown=shown)
    elif is_dataclass(data):
        # A page's title is declared after its blocks, and shown before them.
        for each in sorted(fields(data), key=lambda each: not each.name.endswith("title")):
            if each.name not in ("action", "game", "skin", "preview"):
                yield from texts_in(getattr(data, each.name), shown=each.name in _SHOWN)
    elif shown and data != "":
        yield str(data)


def _label_of(control: Any) -> str:
    return str(getattr(control, "label", None) or getattr(control, "name", ""))
