"""A card for each seat, four to a row: who is in the lobby, and how they did in a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from glowsnake_frontend.net.protocol import Place
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import seat_name, tr
from glowsnake_frontend.ui.layouts import START, Area, Share, length_of
from glowsnake_frontend.ui.painter import Painter

ACROSS = 4
_HEIGHT, _GAP = 58, 8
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


def height_of(count: int) -> float:
    return length_of(math.ceil(count / ACROSS), _HEIGHT, _GAP)


def draw_cards(frame: Frame, area: Area, cards: Sequence[Card | None], age: float) -> None:
    """Draw the cards at the top of the area."""
    cells = area.place(height=height_of(len(cards)), y=START).grid(len(cards), ACROSS, gap=_GAP)
    for number, (card, cell) in enumerate(zip(cards, cells, strict=True)):
        _draw_card(Painter(frame, ease_out(age * 4 - number * 0.1)), cell, card, age)


def _draw_card(paint: Painter, area: Area, card: Card | None, age: float) -> None:
    paint.glowing.box(area, paint.background, 0.85, radius=9)
    if card is None:
        paint.box(area, paint.dim, 0.25, radius=9, outline=1, fill=0)
        paint.faded(0.6).text(area, tr("Free").upper(), 12, paint.dim, align=MIDDLE, spacing=1)
        return
    color, (strength, line) = rgb(card.color), (0.9, 2) if card.bright else (0.4, 1)
    paint.glowing.box(area, color, strength, radius=9, outline=line, fill=0.08)
    name, foot = area.inset(12, 0).column(23, 23)
    snake, note = foot.row(Share(0.45), Share(0.55))
    paint.text(name, card.name, 16, bold=True)
    paint.text(note, card.note, 14, mix(color, paint.ink, 0.3), align=RIGHT, bold=True)
    swing = 0 if paint.frame.animation.accessibility.reduced_motion else age * 5
    for bead, spot in enumerate(snake.row(*[5.5] * _BEADS, align=START)):
        size, sway = 5 + 5 * bead / (_BEADS - 1), math.sin(swing + bead * 0.8) * 2.5
        paint.glowing.box(spot.around(size, size).moved(down=sway), color, radius=size / 2)
