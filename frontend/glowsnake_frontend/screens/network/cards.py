"""A card for each seat, four to a row: who is in the lobby, and how they did in a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from glowsnake_frontend.net.protocol import Place
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import seat_name, tr

ACROSS = 4
PITCH = 66
"""From one row to the next, in units."""
_GAP = 8
_BEADS = 9


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    color: str
    note: str
    bright: bool = False


def lobby_cards(
    places: Sequence[Place], own_seat: int | None, palette: Sequence[str]
) -> list[Card | None]:
    """All eight cards, with None for a free seat. On the host, `own_seat` is None."""
    notes = {"local": tr("Host"), "guest": tr("Guest"), "ai": tr("AI")}
    cards: list[Card | None] = []
    for seat, place in enumerate(places):
        own = place.kind == "local" if own_seat is None else seat == own_seat
        note = tr("You") if own else notes[place.kind]
        color = palette[seat % len(palette)] if palette else place.color
        cards.append(
            Card(seat_name(place.name, human=place.kind != "ai"), color, note.upper(), own)
        )
    return cards + [None] * (2 * ACROSS - len(cards))


def draw_cards(
    frame: Frame, cards: Sequence[Card | None], top: float, width: float, age: float
) -> None:
    """Draw the cards, centred across the window."""
    unit = frame.layout.unit
    pitch = (width + _GAP * unit) / ACROSS
    for number, card in enumerate(cards):
        row, column = divmod(number, ACROSS)
        in_row = min(len(cards) - row * ACROSS, ACROSS)
        left = (frame.layout.size[0] + _GAP * unit) / 2 + (column - in_row / 2) * pitch
        box = (left, top + row * PITCH * unit, pitch - _GAP * unit, (PITCH - _GAP) * unit)
        _draw_card(frame, card, box, ease_out(age * 4 - number * 0.1), age)


def _draw_card(frame: Frame, card: Card | None, box: Box, shown: float, age: float) -> None:
    theme, unit, (left, top, width, height) = frame.stage.scene.theme, frame.layout.unit, box
    ink, dim, radius = rgb(theme.text), rgb(theme.dim_text), 9 * unit * theme.roundness
    frame.signs.box(*box, rgb(theme.background), shown * 0.85, radius=radius)
    if card is None:
        frame.front.box(*box, dim, shown * 0.25, radius=radius, outline=unit, fill=0)
        middle = (left + width / 2, top + height / 2)
        frame.front.text(
            tr("Free").upper(), *middle, 12 * unit, dim, shown * 0.6, align=MIDDLE, spacing=unit
        )
        return
    color, x, right = rgb(card.color), left + 12 * unit, left + width - 12 * unit
    strength, line = (0.9, 2 * unit) if card.bright else (0.4, unit)
    frame.signs.box(*box, color, shown * strength, radius=radius, outline=line, fill=0.08)
    frame.front.text(
        card.name, x, top + 18 * unit, 16 * unit, ink, shown, bold=True, room=right - x
    )
    y, tone = top + 41 * unit, mix(color, ink, 0.3)
    room = (right - x) * 0.55
    frame.front.text(card.note, right, y, 14 * unit, tone, shown, align=RIGHT, bold=True, room=room)
    swing = 0 if frame.stage.comfort.reduced_motion else age * 5
    for bead in range(_BEADS):
        size = (5 + 5 * bead / (_BEADS - 1)) * unit
        bead_x = x + (3 + bead * 5.5) * unit - size / 2
        bead_y = y + math.sin(swing + bead * 0.8) * 2.5 * unit - size / 2
        frame.signs.box(bead_x, bead_y, size, size, color, shown, radius=size / 2 * theme.roundness)
