"""The workshop's first page, and the one from which an entry is copied."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from glowsnake import GlowsnakeError, ModInfo, Player
from glowsnake.blocks import Action, Block, Button, Card, Cards, Chooser, Open, Page, Switch, Text

from . import document, drafts, naming
from .drafts import MANIFEST, Draft
from .kinds import KINDS
from .piece import entries_in, link_to, name_of

_MOST = 200


def first_page(player: Player) -> Page:
    cards = [
        Card(kind.name, kind.about, _beginning(key), icon=kind.icon, color=kind.color)
        for key, kind in _kinds_on(player).items()
    ]
    cards.append(Card("A copy", "Start from something in the game.", Open("copies"), icon="copy"))
    rows: list[Block] = [Cards(cards, columns=3)]
    unsaved = [each for each in drafts.all_drafts() if each.holds_work][:_MOST]
    if unsaved:
        rows += [Text("Drafts", size="large"), *(_draft_row(player, each) for each in unsaved)]
        hint = "Then press a draft to throw it away."
        rows.append(Switch("Throw drafts away", _tidying(player), _tidy, icon="trash-2", hint=hint))
    mods = [
        mod
        for mod in player.catalog.mods.values()
        if Path(mod.folder).parent == drafts.mods_folder()
        and (mod.parts & KINDS.keys() or mod.state == "broken")
        and (Path(mod.folder) / MANIFEST).is_file()
        and Path(mod.folder).name not in (each.saved_as for each in unsaved)
    ]
    if mods:
        rows += [Text("Your mods", size="large"), *map(_mod_row, mods[:_MOST])]
    return Page(rows, subtitle="What do you want to make?")


def _kinds_on(player: Player) -> dict[str, Any]:
    kinds = {}
    for key, kind in KINDS.items():
        with suppress(GlowsnakeError):  # the plugin that has the kind is switched off
            player.catalog.content(key)
            kinds[key] = kind
    return kinds


def _beginning(kind: str, original: str = "") -> Action:
    def begin(player: Player) -> Open:
        data = naming.first_text(player.catalog, kind, original).encode()
        link = link_to(drafts.begin(drafts.NEW, {MANIFEST: data}), kind)
        name = document.at(document.read(data), ("mod", "name"))
        return replace(link, state={**link.state, "made up": name})

    return begin


def _first_entry(draft: Draft) -> tuple[str, str]:
    """Its kind and its name. The bench says why a file has none."""
    with suppress(GlowsnakeError):
        for kind, _, key, table in entries_in(document.read(draft.files.get(MANIFEST, b""))):
            return kind, name_of(key, table)
    return "food", draft.folder.name


def _tidying(player: Player) -> bool:
    return bool(player.state.get("tidying"))


def _tidy(player: Player, value: bool) -> None:
    player.state["tidying"] = value


def _draft_row(player: Player, draft: Draft) -> Button:
    kind, name = _first_entry(draft)
    if not _tidying(player):
        return Button(name, link_to(draft, kind), icon=KINDS[kind].icon, aside=KINDS[kind].name)

    def throw_away(player: Player) -> None:
        draft.delete()
        player.state["tidying"] = False

    hint = "This cannot be undone. What you have saved stays."
    return Button(name, throw_away, icon="trash-2", color="tomato", aside="Throw away", hint=hint)


def _mod_row(mod: ModInfo) -> Button:
    def reopen(player: Player) -> Open | None:
        try:
            draft = drafts.of_mod(Path(mod.folder))
            draft.follow_the_mod()
        except GlowsnakeError as error:
            player.notify(str(error), "triangle-alert")
            return None
        return link_to(draft, _first_entry(draft)[0])

    return Button(
        mod.name[:_MOST],
        reopen,
        icon=mod.content_icon or "puzzle",
        aside="It has a mistake" if mod.state == "broken" else "",
        enabled=not mod.has_code,
        hint="It has code, so it is edited in a text editor." if mod.has_code else "",
    )


def copies_page(player: Player) -> Page:
    kinds = {key: kind for key, kind in _kinds_on(player).items() if player.catalog.content(key)}
    if not kinds:
        return Page(["There is nothing to copy."])
    chosen = min(player.state.get("kind", 0), len(kinds) - 1)
    key = [*kinds][chosen]

    def choose(player: Player, value: int) -> None:
        player.state["kind"] = value

    # A copy of a prize would give it away, and stay locked like it.
    entries = [e for e in player.catalog.content(key).values() if not getattr(e, "won_by", None)]
    cards = [
        Card(
            entry.name,
            "",
            _beginning(key, entry.id),
            icon=_icon_of(entry) or kinds[key].icon,
            color=getattr(entry, "color", None),
        )
        for entry in entries[:_MOST]
    ]
    return Page(
        [Chooser("Kind", [each.name for each in kinds.values()], chosen, choose), Cards(cards)]
    )


def _icon_of(entry: Any) -> str | None:
    icons = getattr(entry, "icon", ())
    return icons if isinstance(icons, str) else next(iter(icons), None)
