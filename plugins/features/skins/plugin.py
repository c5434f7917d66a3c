"""The skin and the colour that each person at the keyboard has chosen, and the page for that."""

from typing import Any, NamedTuple

from glowsnake import Catalog, Player, Registry, SceneSkin, hookimpl
from glowsnake.blocks import Chooser, Look, Menu, MenuEntry, Open, Page, Preview, Text

from .skin import Skin

COLORS = {
    "Cyan": "#19e3ff",
    "Mint": "#2effb0",
    "Lime": "#b4ff2e",
    "Yellow": "#ffe433",
    "Orange": "#ff7a1f",
    "Red": "#ff4d5e",
    "Pink": "#ff3df0",
    "Violet": "#a566ff",
    "Blue": "#4d7cff",
    "White": "#e8ecff",
}
_PEOPLE = 3
"""As many as can steer from one keyboard."""
_AMBER = "#ffb02e"
_MOST_OPTIONS = 999


class Outfit(NamedTuple):
    """A skin's id and a name from `COLORS`. Either is empty for the usual one."""

    skin: str = ""
    color: str = ""


def _outfit(player: Player, person: int) -> Outfit:
    """With the id that its skin has today. The file may have been edited by hand."""
    match player.notes.get(f"player {person + 1}"):
        case {"skin": str(skin), "color": str(color)}:
            former = player.catalog.former_ids("skin")
            return Outfit(next((key for key in former if skin in former[key]), skin), color)
    return Outfit()


def _wear(player: Player, person: int, outfit: Outfit) -> None:
    player.notes[f"player {person + 1}"] = outfit._asdict()


def _still_to_win(player: Player, skins: list[Any]) -> dict[str, Any]:
    """The achievement that each locked skin waits for, by the skin's id."""
    if not (prizes := [skin for skin in skins if skin.won_by]):
        return {}
    catalog, profile = player.catalog, player.profiles.get("[achievement]", {})
    goals = {skin.id: catalog.get("achievement", skin.won_by) for skin in prizes}
    return {
        key: goal for key, goal in goals.items() if goal.progress(profile, catalog) < goal.target
    }


def skins(player: Player) -> Page:
    """Choose a skin and a colour for each player."""
    person, entries = player.state.get("person", 0), player.catalog.content("skin")
    outfit, locked = _outfit(player, person), _still_to_win(player, list(entries.values()))
    ids = ["", *sorted(entries, key=lambda key: key in locked)[:_MOST_OPTIONS]]
    colors = ["", *COLORS]
    shown = player.state.get("shown", outfit.skin)  # a locked skin can be looked at, but not worn
    skin, goal = entries.get(shown), locked.get(shown)

    def choose_skin(player: Player, value: int) -> None:
        player.state["shown"] = ids[value]
        if ids[value] not in locked:
            _wear(player, person, outfit._replace(skin=ids[value]))

    def choose_color(player: Player, value: int) -> None:
        _wear(player, person, outfit._replace(color=colors[value]))

    def choose_person(player: Player, value: int) -> None:
        player.state.clear()
        player.state["person"] = value

    return Page(
        [
            Preview(skin=skin and skin.in_scene(), color=COLORS.get(outfit.color), seat=person),
            _status(player, goal),
            Chooser(
                "Skin",
                ["Plain", *(entries[key].name for key in ids[1:])],
                ids.index(shown) if shown in ids else 0,
                choose_skin,
                icon="lock" if goal else "shirt",
                color=_AMBER if goal else None,
                hint=skin.description if skin else "Glass beads, as every snake is born.",
                locked=[key in locked for key in ids],
            ),
            Chooser(
                "Colour",
                ["The seat's own", *COLORS],
                colors.index(outfit.color) if outfit.color in colors else 0,
                choose_color,
                icon="palette",
                color=COLORS.get(outfit.color),
                hint="Rivals give way to it. Teams and the colour-blind palette keep theirs.",
            ),
            Chooser(
                "For",
                [f"Player {number}" for number in range(1, _PEOPLE + 1)],
                person,
                choose_person,
                icon="user",
                hint="A lone player is player 1, also as a guest in a network game.",
            ),
        ]
    )


def _status(player: Player, goal: Any) -> Text:
    if not goal:
        return Text("This is what you wear.", centered=True, color="#8a8fb8")
    words = 'Locked until you win "{name}". {how}'
    said = player.translate(words, name=goal.name, how=goal.description[:1000])
    return Text(said, centered=True, color=_AMBER)


@hookimpl
def menu_entries(menu: Menu) -> list[MenuEntry]:
    label = {"extras": "Skins", "settings": "Skin and colour"}.get(menu)
    return [MenuEntry(label, Open("skins"), icon="shirt", order=-10)] if label else []


def check_names(values: list[str], catalog: Catalog) -> None:
    """Refuse a `--skin` that names none."""
    for name in filter(None, values):
        catalog.get("skin", name)


@hookimpl
def dress_seat(player: Player, person: int) -> Look | None:
    """A skin that is gone or locked is plain, yet stays remembered."""
    if name := "".join(player.flags.get("skin", ())[person : person + 1]):
        return Look(player.catalog.get("skin", name).in_scene())
    outfit = _outfit(player, person)
    skin, color = player.catalog.content("skin").get(outfit.skin), COLORS.get(outfit.color)
    worn = skin.in_scene() if skin and not _still_to_win(player, [skin]) else None
    return Look(worn, color) if worn or color else None


@hookimpl
def wearable_skins(player: Player) -> list[SceneSkin]:
    return [skin.in_scene() for skin in player.catalog.content("skin").values()]


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("skin", Skin)
    registry.page(skins)
