"""Turns blocks into the lines of a panel: one plain kind of row, which a guest can check."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated

from pydantic import Field

from glowsnake import limits
from glowsnake.drawing.blocks import (
    Badge,
    Badges,
    Bar,
    Block,
    Button,
    Cards,
    Chart,
    Picture,
    Table,
    Text,
)
from glowsnake.drawing.scene import SceneLine
from glowsnake.engine.rules.effects.texts import figures

PanelBlock = Text | Picture | Bar | Button | Chart | Table | Badges
PanelBlocks = Annotated[Sequence[PanelBlock | str], Field(max_length=limits.PANEL_LINES)]
_STEPS = 256  # finer than a bar's pixels, yet a slow bar changes in few frames


def lines_of(blocks: Iterable[Block | str]) -> tuple[SceneLine, ...]:
    """The blocks have been checked. Nothing in the lines can be pressed yet."""
    lines = (line for block in blocks for line in _lines(block))
    return tuple(islice(lines, limits.PANEL_LINES))


def _lines(block: Block | str) -> Iterator[SceneLine]:
    match block:
        case Text():
            yield SceneLine(
                "heading" if block.size == "large" else "note" if block.size == "small" else "text",
                block.text,
                block.aside,
                block.icon,
                block.color,
                centered=block.centered,
            )
        case Bar():
            share = _share(block.value, block.max)
            yield SceneLine("bar", block.label, "", block.icon, block.color, shares=(share,))
        case Picture():
            yield SceneLine("picture", "", "", block.picture, block.color, height=block.height)
            if block.caption:
                yield SceneLine("note", block.caption, centered=True)
        case Button():
            yield SceneLine("button", block.label, block.aside, block.icon, block.color)
        case Table():
            if block.headings:
                yield SceneLine("headings", cells=tuple(block.headings))
            for row in block.rows:
                yield SceneLine("cells", cells=tuple(map(figures, row)))
        case Chart():
            yield from _chart(block)
        case Badges():
            yield from map(_badge, block.items)
        case Cards():
            for card in block.items:
                yield SceneLine("text", card.name, card.note, card.icon, card.color)


def _share(value: float, most: float) -> float:
    return round(min(max(value / most, 0), 1) * _STEPS) / _STEPS if most > 0 else 0.0


def _badge(badge: Badge) -> SceneLine:
    if badge.won:
        return SceneLine("text", badge.name, "", badge.icon or "check", badge.color)
    if badge.max <= 0:
        return SceneLine("note", badge.name, "", badge.icon)
    progress = f"{figures(badge.value)} / {figures(badge.max)}"
    share = _share(badge.value, badge.max)
    return SceneLine("bar", badge.name, progress, badge.icon, badge.color, shares=(share,))


def _chart(chart: Chart) -> Iterator[SceneLine]:
    """Each series is a small chart of its latest values. They all have one scale."""
    if chart.title:
        yield SceneLine("note", chart.title)
    latest = [series.values[-limits.PANEL_POINTS :] for series in chart.series]
    every = [0, *(value for values in latest for value in values)]
    least, most = min(every), max(every)
    for series, values in zip(chart.series, latest, strict=True):
        yield SceneLine(
            "columns" if chart.style == "bars" else "curve",
            series.name,
            figures(values[-1]) if values else "",
            color=series.color,
            shares=tuple(_share(value - least, most - least) for value in values),
        )
