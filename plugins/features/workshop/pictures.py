"""The pages on which a picture is picked or drawn."""

import io
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from PIL import Image, ImageColor

from glowsnake import Player
from glowsnake.blocks import Back, Block, Button, Chooser, IconChooser, Pixels, TextField

from .document import Place, text_of
from .drafts import MANIFEST
from .forms import color_of
from .kinds import COLORS, PICTURES
from .piece import Piece, doing, putting

SIDE = 12
_INKS = [*COLORS.values(), "#ff2040", "#108a3c", "#8890a8", "#303048"]
_PALETTE: list[Any] = [(0, 0, 0, 0), *(ImageColor.getcolor(ink, "RGBA") for ink in _INKS)]
_AT_ONCE = 120
_TINTED_BY = {"icon": "color", "hat": "hat_color"}

Rows = Sequence[Sequence[int]]


def _search(player: Player, value: str) -> None:
    player.state["search"] = value


def icon_rows(piece: Piece, place: Place) -> list[Block | str]:
    state, now = piece.player.state, piece.value(place)
    search, group = state.get("search", ""), state.get("group", _usual_group(piece))
    groups = [names.split() for names in PICTURES.values()]
    words = search.casefold().replace("-", " ").split()
    if words:
        found = [icon for icon in piece.shapes.icons if all(word in icon for word in words)]
        icons = sorted(found, key=lambda icon: (words[0] not in icon.split("-"), len(icon)))
    else:
        icons = groups[group]
    icons = icons[:_AT_ONCE]

    def pick(piece: Piece, index: int) -> Back:
        piece.put({place: icons[index]})
        return Back()

    def choose_group(player: Player, value: int) -> None:
        player.state["group"] = value

    rows: list[Block | str] = [
        TextField(
            "Search",
            search,
            _search,
            placeholder="In English, such as dog",
            longest=40,
            live=True,
            icon="search",
        ),
    ]
    if not words:
        rows.append(Chooser("Group", [*PICTURES], group, choose_group, icon="layout-grid"))
    if icons:
        color, chosen = (
            color_of(piece.value(("color",))),
            icons.index(now) if now in icons else None,
        )
        rows.append(IconChooser(icons, chosen, doing(pick), color=color))
    else:
        rows.append("No picture has that name. Try another word, or draw it.")
    if place != ("icon",):
        rows.append(Button("Draw your own", piece.link("drawing", place), icon="pencil"))
    if now and place[-1] != "icon":
        rows.append(Button("No picture", putting(place), icon="x"))
    return rows


def _usual_group(piece: Piece) -> int:
    return {"food": 0, "creature": 1, "tile": 2}.get(piece.kind, 3)


def drawing_rows(piece: Piece, place: Place) -> list[Block | str]:
    blank = [[0] * SIDE] * SIDE
    draw = partial(_draw, place)
    return [Pixels(_drawn(piece, place) or blank, _INKS, doing(draw))]


def _drawn(piece: Piece, place: Place) -> Rows | None:
    """None unless the picture is one that can be drawn on with nothing lost."""
    try:
        with Image.open(io.BytesIO(piece.draft.files[str(piece.value(place))])) as image:
            if image.size != (SIDE, SIDE) or image.format != "PNG" or image.n_frames > 1:  # type: ignore[attr-defined]
                return None
            dots = image.convert("RGBA")
        return [[_PALETTE.index(dots.getpixel((x, y))) for x in range(SIDE)] for y in range(SIDE)]
    except (KeyError, OSError, ValueError, Image.DecompressionBombError):
        return None


def _draw(place: Place, piece: Piece, rows: Rows) -> None:
    """Any other picture that it had stays in the folder."""
    if _drawn(piece, place) is not None:
        piece.put({}, {piece.value(place): as_png(rows)})
        return
    taken = text_of(piece.draft.files[MANIFEST]) + " ".join(piece.draft.files).casefold()
    names = (f"icon{number if number > 1 else ''}.png" for number in count(1))
    name = next(name for name in names if name not in taken)
    changes: dict[Place, Any] = {place: name}
    if len(place) == 1 and (tint := _TINTED_BY.get(str(place[0]))):
        changes[tint,] = "white"  # so that it keeps the colours that it is drawn in
    piece.put(changes, {name: as_png(rows)})


def as_png(rows: Rows) -> bytes:
    """With only the inks in use, since every byte lengthens a share code."""
    used = sorted({0, *(ink for row in rows for ink in row)})
    image = Image.frombytes("P", (SIDE, SIDE), bytes(used.index(n) for row in rows for n in row))
    image.putpalette([level for ink in used for level in _PALETTE[ink][:3]])
    image.save(file := io.BytesIO(), "PNG", optimize=True, transparency=0)
    return file.getvalue()
