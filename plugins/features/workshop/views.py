"""The bench: one page, whose state says which view of an entry it shows."""

from collections.abc import Callable
from typing import Any

from glowsnake import GlowsnakeError, Player
from glowsnake.blocks import Block, Button, Number, Page, Switch, Text, TextField

from . import drafts, pictures, surround
from .document import Place
from .forms import first_value, row_for, rows_for, words_for
from .kinds import EFFECTS, KINDS, ONLY_FOR, Words
from .piece import NoEntryError, Piece, doing, putting

Rows = list[Block | str]
_NOT_OFFERED = ("name", "enabled", "renamed_from", "default")
_FOODS, _FOOD_COUNT = ("spawn", "main", "foods"), ("spawn", "main", "count")
_MOST_ROWS, _MOST_RIVALS = 400, 7


def page_of(player: Player) -> Page:
    draft = drafts.named(player.state.get("draft", ""))
    if draft is None:
        return Page(["This draft is gone."])
    try:
        if draft.trouble:
            draft.keep()
        draft.follow_the_mod()
        if draft.clashes:
            return surround.clash_page(draft)
        piece = Piece(player, draft)
    except NoEntryError:
        return surround.empty_page(draft)
    except GlowsnakeError as error:
        return surround.unreadable_page(draft, str(error))
    view, place = player.state.get("view", "first"), tuple(player.state.get("place", ()))
    if any(isinstance(s, int) and piece.value(place[: n + 1]) is None for n, s in enumerate(place)):
        return surround.page(piece, ["Undo has taken this part away."])
    return surround.page(piece, _VIEWS[view](piece, place)[:_MOST_ROWS])


def _first(piece: Piece, _: Place) -> Rows:
    # A name that the workshop has made up gives way to the first letter that is typed.
    made_up = piece.draft.is_new and piece.name == piece.player.state.get("made up")
    name = TextField(
        "Name",
        "" if made_up else piece.name,
        doing(lambda piece, text: piece.rename(text.strip()) if text.strip() else None),
        placeholder=piece.name,
        longest=max(len(piece.name), 40),
        icon="tag",
        hint="Type a name, or keep this one.",
    )
    rows: Rows = [name]
    for key in KINDS[piece.kind].first:
        rows += rows_for(piece, (key,))
        if key == "icon":
            rows.append(Button("Draw your own", piece.link("drawing", (key,)), icon="pencil"))
    if piece.kind == "ruleset":
        rows += _of_a_mode(piece)
    rows.append(Button("Everything else", piece.link("rest"), icon="settings-2"))
    return [*rows, *surround.other_entries(piece)]


def _of_a_mode(piece: Piece) -> Rows:
    given = piece.value(("seats",))
    seats = given if isinstance(given, list) and given else ["human"]

    def seat(piece: Piece, rivals: int) -> None:
        wanted = [*seats, *["greedy"] * _MOST_RIVALS][: rivals + 1]
        others: list[Place] = [("window_seats",), ("first_seats",)]  # these would count first
        piece.put({("seats",): wanted} | {each: wanted for each in others if piece.value(each)})

    return [
        Number("Rivals", len(seats) - 1, doing(seat), max=_MOST_RIVALS, icon="bot"),
        row_for(piece, _FOOD_COUNT, Words("Foods at a time", "apple")),
        Button("Which foods", piece.link("foods"), icon="utensils"),
    ]


def _foods(piece: Piece, _: Place) -> Rows:
    weights = piece.value(_FOODS)
    names = piece.names_of("food")
    if not isinstance(weights, dict):
        about = "Every food turns up. Switch some on to have only those."
        weights = {}
    else:
        about = "Switch on the foods that turn up."
    return [
        about,
        *(
            Switch(words, bool(weights.get(name)), putting((*_FOODS, name), lambda on: +on or None))
            for name, words in names.items()
        ),
    ]


def _rest(piece: Piece, _: Place) -> Rows:
    known = piece.shape(()).schema.get("properties", {})
    keys = [key for key in known if key not in (*KINDS[piece.kind].first, *_NOT_OFFERED)]
    unknown = [key for key in piece.own if key not in known]
    return [*(row_for(piece, (key,)) for key in (*unknown, *keys)), *surround.file_rows(piece)]


def _part(piece: Piece, place: Place) -> Rows:
    shape, value, words = piece.shape(place), piece.value(place), words_for(piece, place)
    rows: Rows = [Text(words.label, size="large", icon=words.icon)]
    rows += [Text(words.hint, size="small")] if words.hint else []
    if shape.sort == "effects":
        rows += rows_for(piece, place)
    elif shape.sort == "table":
        keys = dict.fromkeys([*shape.schema["properties"], *(value or ())])
        rows += [row_for(piece, (*place, key)) for key in keys]
    elif shape.sort == "map":
        names = [name for name, each in (value or {}).items() if each is not False]
        rows += [row_for(piece, (*place, name)) for name in names]
        add = doing(lambda piece, text: _add(piece, (*place, text.strip())) if text else None)
        rows.append(TextField("Add one by its name", "", add, longest=80, icon="plus"))
    elif shape.sort == "list":
        size = len(value or ())
        rows += [row_for(piece, (*place, number)) for number in range(size)]
        rows.append(Button("Add one", doing(lambda p, _: _add(p, (*place, size))), icon="plus"))
    if value:
        rows.append(Button("Take this away", surround.removing(place), icon="trash-2"))
    return rows


def _add(piece: Piece, place: Place) -> None:
    value = first_value(piece, piece.shape(place))
    if place[-1] == 0:
        piece.put({place[:-1]: [value]})
    elif piece.value(place) in (None, False):
        piece.put({place: value})


def _effect_switch(piece: Piece, place: Place, name: str) -> Switch:
    here = (*place, name)
    words = words_for(piece, here)

    def flip(piece: Piece, on: bool) -> None:
        start = piece.shapes.shape(piece.shapes.effects[name])
        value: Any = words.start or first_value(piece, start)
        piece.put({here: value if on else None})

    value = piece.value(here)
    is_on = value is not None and value is not False
    return Switch(words.label, is_on, doing(flip), icon=words.icon, hint=words.hint)


def _effects(piece: Piece, place: Place) -> Rows:
    """The few that a child wants, and those of the player's own mods."""
    names = piece.names_of("effect")
    usual = [n for n in EFFECTS if n in names and ONLY_FOR.get(n, piece.kind) == piece.kind]
    mods = piece.catalog.mods
    added = [n for n in names if ":" in n and mods[n.partition(":")[0]].origin != "built-in"]
    present = [name for name in piece.value(place) or () if name in piece.shapes.effects]
    shown = piece.player.state.setdefault("shown", [*dict.fromkeys([*usual, *added, *present])])
    return [
        *(_effect_switch(piece, place, name) for name in shown if name in piece.shapes.effects),
        Button("All the effects", piece.link("all effects", place), icon="list"),
    ]


def _all_effects(piece: Piece, place: Place) -> Rows:
    switches = [_effect_switch(piece, place, name) for name in piece.names_of("effect")]
    return [*sorted(switches, key=lambda each: each.label)]


_VIEWS: dict[str, Callable[[Piece, Place], Rows]] = {
    "first": _first,
    "rest": _rest,
    "part": _part,
    "foods": _foods,
    "effects": _effects,
    "all effects": _all_effects,
    "icons": pictures.icon_rows,
    "drawing": pictures.drawing_rows,
}
