"""`Visit`: an open page. And what a press does, on a page or anywhere else in the window."""

from dataclasses import replace
from typing import Any, Protocol

from glowsnake import limits
from glowsnake.api import window_guard
from glowsnake.api.button_effects import run_effects
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.page_filling import PageFiller
from glowsnake.api.player import Player, Surroundings
from glowsnake.api.window_guard import Answer, ModFailedError
from glowsnake.content.code import Callback
from glowsnake.content.page import PageEntry
from glowsnake.content.page_blocks import ACTION_ARGUMENTS
from glowsnake.drawing.actions import Action, Call, Open, Request, Run, Start
from glowsnake.drawing.blocks import Page
from glowsnake.problems import Problem

_PAGE = Answer(Page, "a page", lambda made: made if isinstance(made, Page) else Page(made))
_ACTION = Answer(Action, "what a button's function returns")


class _Window(Surroundings, Protocol):
    catalog: Catalog


class Visit:
    """A page while it is open."""

    page: Page
    """Checked, and safe to draw. If it has failed, it has only its title."""
    problem: Problem | None
    """Why it has failed, with the mod that is to blame."""

    def __init__(
        self,
        window: _Window,
        catalog: Catalog,
        entry: PageEntry,
        game: Game | None,
        state: dict[str, Any],
    ) -> None:
        self.id, self.catalog, self.game, self.state = entry.id, catalog, game, state
        self.mod = catalog.mods[entry.id.partition(":")[0]]
        """Whose page it is."""
        self._window, self._entry = window, entry
        self.refresh()

    def refresh(self) -> None:
        """Make the page again, as on coming back to it. One that is unchanged compares equal."""
        entry, window = self._entry, self._window
        if self.game:
            window.profiles.sync(self.game)
        player = Player(window, self.catalog, self.mod.id, self.game, self.state)
        try:
            plugin = self.catalog._build.plugins.get(self.mod.id)
            function = plugin and plugin.registry._pages.get(entry.id.partition(":")[2])
            made = function and window_guard.call(function, player, {}, _PAGE)
            self.page, self.problem = PageFiller(player).page(entry, made or Page()), None
        except ModFailedError as error:
            self._fail(error.problem)

    def press(self, action: Action | None, value: object = None) -> Request | None:
        """`value` is a switch's or a chooser's new one. Returns what is left for the frontend."""
        try:
            request = act(self._window, action, value, self.game, self.state)
        except ModFailedError as error:
            self._fail(error.problem)
            return None
        if isinstance(action, Call):
            self.refresh()
        return request

    def _fail(self, problem: Problem) -> None:
        self.page, self.problem = Page(title=self._entry.name), problem


def act(
    window: _Window, action: Any, value: object, game: Game | None, state: dict[str, Any]
) -> Request | None:
    """Run the mods' part of an action, and return the frontend's. May raise `ModFailedError`."""
    for _ in range(limits.CALL_DEPTH):
        if not isinstance(action, Call):
            break
        if game:
            window.profiles.sync(game)
        call, player = action, Player(window, action.catalog, action.mod, game, state)
        if isinstance(call.what, Run):
            run_effects(player, call.what.effects)
            action = call.what.then
        else:
            callback = Callback.of(call.mod, call.what, ACTION_ARGUMENTS)
            action = window_guard.call(callback, player, {"value": value}, _ACTION)
        if game:
            window.profiles.sync(game)
    return _with_its_mod(action, window.catalog) if isinstance(action, Request) else None


def _with_its_mod(request: Request, catalog: Catalog) -> Request:
    """A link from a mod that is on only for a page or a game must switch it on again."""
    if not isinstance(request, Open | Start) or request.mod:
        return request
    owner = (request.page if isinstance(request, Open) else request.ruleset).partition(":")[0]
    is_off = owner in catalog.mods and catalog.mods[owner].state == "off"
    return replace(request, mod=owner) if is_off else request
