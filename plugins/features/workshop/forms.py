"""The rows for an entry's keys. A key's shape decides its row, so any mod's keys have one."""

from contextlib import suppress
from typing import Any, TypeGuard

import webcolors

from glowsnake import GlowsnakeError
from glowsnake.blocks import Block, Button, Chooser, ColorChooser, Number, Switch, Text, TextField

from .document import Place, typed, written
from .kinds import CHOICES, COLORS, EFFECTS, KEYS, Words
from .piece import Piece, doing, putting
from .shapes import Shape

_LABEL, _LINE, _MOST_OPTIONS, _LARGEST = 200, 2000, 999, 10**9
_UNITS = {"_s": "s", "_ms": "ms"}
_OPENED = ("table", "map", "list", "effects")
_NOT_FOR_FOODS = ("focus", "press", "back", "countdown")
"""The menus' own clicks."""


def words_for(piece: Piece, place: Place) -> Words:
    key = place[-1]
    if isinstance(key, int):
        return Words(piece.player.translate("Number {number}", number=key + 1))
    within = piece.shape(place[:-1]).sort
    known = EFFECTS if within == "effects" else {} if within == "map" else KEYS
    about = str(piece.shape(place).schema.get("description", "")).replace("`", "")[:_LINE]
    plain = key.rpartition(":")[2].removesuffix("_s").removesuffix("_ms").replace("_", " ")
    # These keys' plain words fit only where the workshop puts them first.
    is_own = within == "effects" or len(place) == 1 or key in ("factor", "seconds", "color")
    return (is_own and known.get(key)) or Words(plain.capitalize()[:_LABEL], None, about)


def rows_for(piece: Piece, place: Place) -> list[Block]:
    """Effects are laid out in place. Any other key has one row."""
    if piece.shape(place).sort != "effects":
        return [row_for(piece, place)]
    names = [name for name, value in (piece.value(place) or {}).items() if value is not False]
    choose = Button("Add or take away effects", piece.link("effects", place), icon="wand-sparkles")
    return [*(row_for(piece, (*place, name)) for name in names), choose]


def row_for(piece: Piece, place: Place, words: Words | None = None) -> Block:
    shape, given, words = piece.shape(place), piece.value(place), words or words_for(piece, place)
    value = shape.schema.get("default") if given is None else given
    label, look = words.label, dict[str, Any](icon=words.icon, hint=words.hint)
    if shape.sort == "switch":
        return Switch(label, bool(value), putting(place), **look)
    if shape.sort == "flag" or given is True:
        return Switch(label, bool(value), putting(place, lambda on: on or None), **look)
    if shape.sort in ("number", "formula") and _is_a_number(value):
        return _number(place, shape, value, words)
    if shape.sort == "color":
        names = {code: name for name, code in COLORS.items()}
        shown = color_of(value)
        return ColorChooser(
            label, [*names], shown, putting(place, lambda c: names.get(c, c)), **look
        )
    if shape.sort == "icon":
        aside = value[:_LABEL] if isinstance(value, str) else ""
        return Button(label, piece.link("icons", place), aside=aside, **look)
    if shape.sort in ("choice", "name"):
        with suppress(GlowsnakeError):  # an event is named, but is no kind of entry
            return _chooser(piece, place, shape, value, words)
    if shape.sort in _OPENED and not _is_a_plain_list(piece, place):
        return Button(label, piece.link("part", place), aside=_summary(given), **look)
    return _line(place, shape, given, words)


def color_of(value: Any) -> str | None:
    with suppress(ValueError):
        word = str(value).lower().replace(" ", "")
        return str(
            webcolors.normalize_hex(word) if word[:1] == "#" else webcolors.name_to_hex(word)
        )
    return None


def _is_a_number(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float) and abs(value) <= _LARGEST


def _is_a_plain_list(piece: Piece, place: Place) -> bool:
    return piece.shape(place).sort == "list" and piece.shape((*place, 0)).sort not in _OPENED


def _summary(value: Any) -> str:
    text = written(value).strip("{}[] ").replace(" = ", " ").replace('"', "") if value else ""
    return text if len(text) <= 40 else f"{text[:39]}…"


def _number(place: Place, shape: Shape, value: float, words: Words) -> Number:
    schema, key = shape.schema, str(place[-1])
    whole = shape.is_whole or key == "count"
    most = min(schema.get("maximum", _LARGEST), _LARGEST)
    step = words.step or (1 if whole or most > 100 else 0.1)
    usual_least = step if shape.sort == "formula" and key in KEYS else -_LARGEST
    above = schema["exclusiveMinimum"] + step if "exclusiveMinimum" in schema else usual_least
    return Number(
        words.label,
        value,
        putting(place),
        min=max(schema.get("minimum", above), -_LARGEST),
        max=most,
        step=step,
        whole=whole,
        unit=next((unit for end, unit in _UNITS.items() if key.endswith(end)), ""),
        icon=words.icon,
        hint=words.hint,
    )


def _chooser(piece: Piece, place: Place, shape: Shape, value: Any, words: Words) -> Chooser:
    kind = shape.schema.get("kind")
    options: dict[Any, str] = {}
    if kind or shape.schema.get("default") not in shape.schema["enum"]:
        options[None] = "The usual" if kind in ("sound", "walls", None) else "None"
    if kind:
        options |= piece.names_of(kind)
    else:
        options |= {each: str(each).replace("_", " ").capitalize() for each in shape.schema["enum"]}
    if kind == "sound":
        options = {key: name for key, name in options.items() if key not in _NOT_FOR_FOODS}
    value = value if isinstance(value, str | int) and value is not False else None
    values = [*options][:_MOST_OPTIONS]
    if value not in values:
        values.append(value)

    def choose(piece: Piece, index: int) -> None:
        piece.put({place: values[index]})
        if kind == "sound" and values[index]:
            with suppress(GlowsnakeError):  # the draft's own is heard only when it is tried
                piece.player.notify("", sound=values[index])

    if len(place) == 1 and place[0] in KEYS:
        options |= {each: CHOICES[each] for each in options if each in CHOICES}
    labels = [options.get(each, str(each))[:_LABEL] for each in values]
    return Chooser(
        words.label, labels, values.index(value), doing(choose), icon=words.icon, hint=words.hint
    )


def _line(place: Place, shape: Shape, given: Any, words: Words) -> Block:
    """Words, a formula, or any value as TOML writes it. An empty line takes the key away."""
    shown = "" if given is None else given if isinstance(given, str) else written(given)
    if len(shown) > _LINE or "\n" in shown:
        return Text(words.label, aside="Only a text editor can change this")
    is_words = shape.sort == "text" or (place[-1] == "show" and isinstance(given, str))
    default = shape.schema.get("default")
    return TextField(
        words.label,
        shown,
        putting(place, lambda text: (text if is_words else typed(text)) if text.strip() else None),
        placeholder=written(default)[:_LABEL] if default else "",
        longest=min(shape.schema.get("maxLength", _LINE), _LINE),
        icon=words.icon,
        hint=words.hint,
    )


def first_value(piece: Piece, shape: Shape) -> Any:
    """What an effect or an item starts as: only what it needs, each at a likely value."""
    schema = shape.schema
    match shape.sort:
        case "table":
            inner = {
                key: piece.shapes.shape(schema["properties"][key])
                for key in schema.get("x-needed", ())
            }
            return {key: first_value(piece, each) for key, each in inner.items()}
        case "list":
            item = piece.shapes.shape(schema["items"])
            return [first_value(piece, item)]
        case "effects":
            return {"score": 10}
        case "number" | "formula":
            return min(max(1, schema.get("minimum", 1)), schema.get("maximum", 1))
        case "choice":
            return schema["enum"][0]
        case "name":
            with suppress(GlowsnakeError):
                return next(iter(piece.names_of(schema["kind"])), "")
    plain = {"map": {}, "color": "gold", "icon": "star", "text": "Hello", "name": ""}
    return plain.get(shape.sort, True)
