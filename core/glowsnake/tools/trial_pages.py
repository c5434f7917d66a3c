"""Opens mods' pages and asks their hooks, as the window would for a new player.

It presses nothing and records no game, since either may write the player's files.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args

from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.memory_profiles import MemoryProfiles
from glowsnake.api.window import Window
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.page import parts_of
from glowsnake.content.page_blocks import Pressable
from glowsnake.content.source import Text, dotted
from glowsnake.drawing.actions import Open
from glowsnake.drawing.blocks import Menu
from glowsnake.drawing.controls import controls_in
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, Problem, quoted

_MOST_PAGES = 50
"""Opened from one menu. Links with ever new states may have no end."""


def try_pages(catalog: Catalog, mods: Sequence[FoundMod]) -> Iterator[Problem]:
    """A fault is an error. A page or an effect that can be of no use is a warning."""
    for mod in mods:
        if not mod.plugin:
            yield from _useless(catalog, mod)
    yield from _failing_cards(catalog, mods)
    if not (ids := {mod.id for mod in mods if _has_window_code(catalog, mod)}):
        return
    window = Window(catalog, MemoryProfiles({}))
    window.hidden_rulesets()
    for menu in get_args(Menu):
        if menu != "pause":
            _follow(window, window.menu(menu), None, ids)
    for game in _games(catalog, ids):
        window.ranking_name(game)
        window.mode_blocks(game, 0)
        _follow(window, window.menu("pause", game), game, ids)
        game.end()
        window.result_notes(game)
        window.nearly_won(game)
        _follow(window, window.result_blocks(game), game, ids)
        if link := window.result_page(game):
            _open_all(window, [link], game, ids)
    yield from (problem for problem in window.problems if problem.mod in ids)


def _failing_cards(catalog: Catalog, mods: Sequence[FoundMod]) -> Iterator[Problem]:
    """A card of New game may show a mod's entries on another mod's page, and overfill it."""
    window, by_id = Window(catalog, MemoryProfiles({})), {mod.id: mod for mod in mods}
    for card in window.menu("new_game"):
        link = card.action
        if not (isinstance(link, Open) and link.mod and link.mod in by_id):
            continue
        if (fault := window.open(link).problem) and fault.mod != link.mod:
            words = f"the page of {quoted(card.label)} cannot be shown: {fault.message}"
            yield by_id[link.mod].problem((), words)


def _has_window_code(catalog: Catalog, mod: FoundMod) -> bool:
    plugin, hooks = catalog._build.plugins.get(mod.id), catalog._build.contents.hooks.in_window
    handles = any(each.callback.mod == mod.id for handlers in hooks.values() for each in handlers)
    return handles or bool(plugin and plugin.registry._pages)


def _games(catalog: Catalog, ids: set[str]) -> Iterator[Game]:
    """One of the default ruleset, and one of the mods' own."""
    rulesets = catalog._build.contents.entries["ruleset"]
    own = [each for each in rulesets if each.partition(":")[0] in ids]
    for ruleset in (None, *own[:1]):
        with suppress(GlowsnakeError):  # a ruleset that cannot start has been reported already
            game = catalog.new_game(ruleset, seed=1)
            game._world.guard.quiet = True
            yield game


def _links_in(data: Any) -> list[Open]:
    usable = (each for each in controls_in(data) if getattr(each, "enabled", True))
    return [each.action for each in usable if isinstance(each.action, Open)]


def _follow(window: Window, shown: Sequence[Any], game: Game | None, ids: set[str]) -> None:
    _open_all(window, _links_in(tuple(shown)), game, ids)


def _open_all(window: Window, links: list[Open], game: Game | None, ids: set[str]) -> None:
    """And those that they link to. A link that switches a mod on would run unchecked code."""
    opened: list[Open] = []
    while links and len(opened) < _MOST_PAGES:
        link = links.pop(0)
        if link in opened or link.mod or link.page.partition(":")[0] not in ids:
            continue
        opened.append(link)
        visit = window.open(link, game)
        window.problems += [visit.problem] if visit.problem else []
        links += _links_in(visit.page)


def _useless(catalog: Catalog, mod: FoundMod) -> Iterator[Problem]:
    """For a mod with no Python, all of whose links can be seen."""
    build = catalog._build
    pages = build.contents.entries["page"]
    linked = {use[1] for used in build.validation.uses.values() for use in used if use[0] == "page"}
    linked |= {each.parent.id for each in build.entries.values() if each.parent}
    can_pause = any("pause" in page.menu for page in pages.values())
    for page in (each for each in pages.values() if each.id.startswith(f"{mod.id}:")):
        key = build.entries["page", page.id].key
        if not (page.menu or page.id in linked):
            words = f"nothing opens the page {quoted(key)}. Give it a menu, or a button to open it."
            yield key.problem(words, warning=True)
        for name in () if can_pause else _lost_counters(build.validation.uses["page", page.id]):
            words = f"the counter {quoted(name)} is lost when this page changes it outside a game."
            yield key.problem(f"{words} To keep it, write profile.{name}.", warning=True)
        yield from _effects_with_no_snake(page, can_pause=can_pause)
        if page.menu == ("result",) and page.id not in linked:
            why = "the result shows only the page's blocks."
            for name in build.entries["page", page.id].table:
                if name in ("buttons", "side") and isinstance(name, Text):
                    yield name.problem(f"{dotted(name.path)} cannot work: {why}", warning=True)


def _effects_with_no_snake(page: Any, *, can_pause: bool) -> Iterator[Problem]:
    """Effects that need a snake, on a page that is opened with none.

    `can_pause` says that some page is in the pause menu, and so may lead to this one.
    """
    parts = list(parts_of(page))
    buttons = [each for each in parts if isinstance(each, Pressable)]
    conditions = [page.when, *(each.when for each in parts), *(each.enabled for each in buttons)]
    elsewhere = [menu for menu in page.menu if menu not in ("pause", "result")]
    if not can_pause:
        why = 'cannot work: it needs a snake, and there is one only under menu = "pause".'
    elif elsewhere and not any(map(_asks_about_a_game, filter(None, conditions))):
        why = f'does nothing under menu = "{elsewhere[0]}", which has no snake.'
        why += " Put snake.alive in the button's if or enabled."
    else:
        return
    for part in buttons:
        for call in part.effects:
            if call.needs_snake and isinstance(call.key, Text):
                yield call.key.problem(f"{dotted(call.key.path)} {why}", warning=True)


def _asks_about_a_game(formula: Formula) -> bool:
    return formula.needs_snake or any(name.startswith("game.") for name in formula._names)


def _lost_counters(uses: Collection[tuple[Any, ...]]) -> list[str]:
    """Those that a page changes. One that it also reads may only be passing a number on."""
    written = {use[1] for use in uses if use[0] == "counter written"}
    read = {use[1] for use in uses if use[0] == "counter read"}
    return sorted(name.partition(":")[2] for name in written - read)
