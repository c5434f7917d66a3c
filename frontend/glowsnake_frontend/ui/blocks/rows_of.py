"""Turns mods' blocks and menu entries into the rows of a form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from glowsnake import Scene, blocks
from glowsnake.blocks import Action, Block, MenuEntry
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.blocks.badge_rows import badge_rows
from glowsnake_frontend.ui.blocks.bar import BarRow
from glowsnake_frontend.ui.blocks.cards import CardsRow
from glowsnake_frontend.ui.blocks.chart import ChartRow
from glowsnake_frontend.ui.blocks.fields import ColorRow, NumberRow, TextFieldRow
from glowsnake_frontend.ui.blocks.icon_grid import IconRow
from glowsnake_frontend.ui.blocks.option_marks import OptionMarks
from glowsnake_frontend.ui.blocks.picture import PictureRow
from glowsnake_frontend.ui.blocks.pixels import PixelsRow
from glowsnake_frontend.ui.blocks.previews import BoardPreviewRow, GamePreviewRow, SnakePreviewRow
from glowsnake_frontend.ui.blocks.stars import StarRow, large_star_rows
from glowsnake_frontend.ui.blocks.table import TableRow
from glowsnake_frontend.ui.blocks.text import TextRow
from glowsnake_frontend.ui.blocks.trail import TrailRow
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Row, Toggle
from glowsnake_frontend.ui.notices import Notices

_Control = blocks.Switch | blocks.Chooser | blocks.TextField | blocks.Number | blocks.ColorChooser


class Surroundings(Protocol):
    """What blocks need of the window."""

    session: Session
    notices: Notices

    def cue(self, cue: str) -> None: ...

    def animation_of(self, scene: Scene) -> Animation: ...


class Press(Protocol):
    def __call__(self, action: Action | None, value: object = None, /) -> object: ...


@dataclass(slots=True)
class BlockRows:
    """Makes the rows for one place on a screen, again and again as its blocks change."""

    shell: Surroundings
    press: Press
    _made: list[tuple[Block | str, list[Row]]] = field(default_factory=list)

    def of(self, shown: Sequence[Block | str]) -> list[Row]:
        """A block that is as it was keeps its rows, so that their animations go on."""
        before, self._made = self._made, []
        for place, block in enumerate(shown):
            # The player moves these rows, whether or not the mod then follows.
            movable = isinstance(block, _Control | blocks.Pixels)
            same = place < len(before) and before[place][0] == block and not movable
            self._made.append((block, before[place][1] if same else self._new(block)))
        return [row for _, rows in self._made for row in rows]

    def _new(self, block: Block | str) -> list[Row]:
        shell, press = self.shell, self.press
        match block:
            case str():
                return [TextRow(blocks.Text(block))]
            case blocks.Text():
                return [TextRow(block)]
            case blocks.Picture():
                return [PictureRow(block)]
            case blocks.Bar():
                return [BarRow(block)]
            case blocks.Chart():
                return [ChartRow(block)]
            case blocks.Table():
                return [TableRow(block)]
            case blocks.Chooser(locked=[_, *_]):
                chooser = _control(block, partial(press, block.action))
                return [OptionMarks(block.locked, block.value), chooser]
            case blocks.IconChooser():
                return [IconRow(block, partial(press, block.action))]
            case blocks.Pixels():
                return [PixelsRow(block, partial(press, block.action))]
            case blocks.Cards():
                cards = block.items
                return [CardsRow(cards, press, block.focus, block.columns)] if cards else []
            case blocks.Preview(game=blocks.Start() as start, close=True):
                return [BoardPreviewRow(start, shell.session, shell.animation_of)]
            case blocks.Preview(game=blocks.Start() as start):
                return [GamePreviewRow(block, start, shell.session, shell.notices.add)]
            case blocks.Preview():
                return [SnakePreviewRow(block, shell.session, shell.animation_of)]
            case blocks.Badges(style="stars"):
                return [StarRow(badge) for badge in block.items]
            case blocks.Badges(style="large_stars"):
                return large_star_rows(block.items, shell.cue)
            case blocks.Badges():
                return badge_rows(block, calm=shell.session.options.reduced_motion)
            case blocks.Trail():
                empty = not any(stretch.stops for stretch in block.stretches)
                calm = shell.session.options.reduced_motion
                return [] if empty else [TrailRow(block, press, calm=calm)]
            case _:
                return [_control(block, partial(press, block.action))]


def _control(block: blocks.Button | _Control, press: Callable[..., object]) -> Row:
    label, row = tr_content(block.label), Row("")
    if isinstance(block, blocks.Switch):
        row = Toggle(label, block.value, press)
    elif isinstance(block, blocks.Chooser):
        row = Chooser(label, list(enumerate(map(tr_content, block.options))), block.value, press)
    elif isinstance(block, blocks.TextField):
        row = TextFieldRow(block, press)
    elif isinstance(block, blocks.Number):
        row = NumberRow(block, press)
    elif isinstance(block, blocks.ColorChooser):
        row = ColorRow(block, press)
    else:
        row = Button(label, press, value=tr_content(block.aside), enabled=block.enabled)
    row.icon, row.hint = block.icon, block.hint and tr_content(block.hint)
    if isinstance(block, blocks.Button | blocks.Chooser) and block.color:
        row.color = rgb(block.color)
    return row


def entry_row(entry: MenuEntry, press: Callable[[Action], object]) -> Row:
    block = blocks.Button(entry.label, icon=entry.icon, aside=entry.note, hint=entry.description)
    return _control(block, partial(press, entry.action))
