"""Blocks: the plain data that pages, panels and results are made of.

Texts are English, and never markup; the frontend translates them. A colour or an icon is written
as in TOML. Making a block checks nothing: `block_checks` does, from these annotations, and gives
a copy with tuples, `#rrggbb` colours, asset keys and full names.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from pydantic import Field

from glowsnake import limits
from glowsnake.drawing.actions import Action, Start
from glowsnake.drawing.scene import SceneSkin

_Label = Annotated[str, Field(max_length=limits.LABEL)]
_Words = Annotated[str, Field(max_length=limits.BLOCK_TEXT)]
_Color = Annotated[str, "color", Field(pattern="^#[0-9a-f]{6}$", examples=["#000000"])]
_Icon = Annotated[str, "icon", Field(max_length=2000, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
_Number = Annotated[float, Field(ge=-limits.TOTAL, le=limits.TOTAL)]
_Index = Annotated[int, Field(ge=0, le=limits.BLOCK_ITEMS)]
_ITEMS = Field(max_length=limits.BLOCK_ITEMS)
_COLUMNS = Field(max_length=limits.TABLE_COLUMNS)
_BLOCKS = Field(max_length=limits.BLOCKS)


@dataclass(frozen=True, slots=True)
class Text:
    """Text that wraps. Where a block is wanted, a plain string stands for one."""

    text: _Words
    _: KW_ONLY
    size: Literal["small", "usual", "large"] = "usual"
    color: _Color | None = None
    centered: bool = False
    icon: _Icon | None = None
    aside: _Label = ""
    """Shown at the right of the first line, such as a figure."""


@dataclass(frozen=True, slots=True)
class Picture:
    """An icon, or a picture from the mod's folder."""

    picture: _Icon
    _: KW_ONLY
    height: Annotated[float, Field(ge=limits.LOWEST_PICTURE, le=limits.TALLEST_PICTURE)] = 96
    """In the pixels of a window that is 720 high."""
    color: _Color | None = None
    caption: _Label = ""


@dataclass(frozen=True, slots=True)
class Bar:
    """A label, and a bar that is filled to `value` out of `max`."""

    label: _Label
    value: _Number
    max: _Number = 1
    _: KW_ONLY
    color: _Color | None = None
    icon: _Icon | None = None


@dataclass(frozen=True, slots=True)
class Button:
    """A row to press, or one of the buttons along the foot of a page."""

    label: _Label
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    color: _Color | None = None
    aside: _Label = ""
    """Shown at its right, such as a price."""
    hint: _Words = ""
    """Shown while it has the focus."""
    enabled: bool = True
    key: Annotated[str, "key"] | None = None
    """At the foot of a page, a shortcut such as `t` or `ctrl+z`. A gamepad's Y presses the first
    button that has one. `escape` counts only on a result's page.
    """


@dataclass(frozen=True, slots=True)
class Switch:
    """On or off. Its function gets the new `value`."""

    label: _Label
    value: bool
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    hint: _Words = ""


@dataclass(frozen=True, slots=True)
class Chooser:
    """One of some options. `value` is an index into them, and its function gets the new one."""

    label: _Label
    options: Annotated[Sequence[_Label], Field(min_length=1, max_length=limits.BLOCK_ITEMS)]
    value: _Index = 0
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    color: _Color | None = None
    hint: _Words = ""
    locked: Annotated[Sequence[bool], _ITEMS] = ()
    """One for each option. If given, each has a dot or a lock in a line above the chooser."""


@dataclass(frozen=True, slots=True)
class TextField:
    """A line to type in. Its function gets the text, on Enter or when the focus leaves."""

    label: _Label
    value: _Words = ""
    action: Action | None = None
    _: KW_ONLY
    placeholder: _Label = ""
    """Shown while it is empty."""
    longest: Annotated[int, Field(ge=1, le=limits.BLOCK_TEXT)] = limits.LABEL
    live: bool = False
    """Its function gets the text after each letter, as a search needs."""
    icon: _Icon | None = None
    hint: _Words = ""


@dataclass(frozen=True, slots=True)
class Number:
    """A number to step or to type. Its function gets the new one, within `min` and `max`."""

    label: _Label
    value: _Number = 0
    action: Action | None = None
    _: KW_ONLY
    min: _Number = 0
    max: _Number = limits.AMOUNT
    step: _Number = 1
    whole: bool = True
    unit: _Label = ""
    icon: _Icon | None = None
    hint: _Words = ""


_Colors = Annotated[Sequence[_Color], Field(min_length=1, max_length=limits.BLOCK_COLORS)]


@dataclass(frozen=True, slots=True)
class ColorChooser:
    """One of some colours. Its function gets the new one, as `#rrggbb`."""

    label: _Label
    colors: _Colors
    value: _Color | None = None
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    hint: _Words = ""


@dataclass(frozen=True, slots=True)
class IconChooser:
    """A grid of icons. `value` is an index into them, and its function gets the pressed one's."""

    icons: Annotated[Sequence[_Icon], Field(min_length=1, max_length=limits.BLOCK_ICONS)]
    value: _Index | None = None
    action: Action | None = None
    _: KW_ONLY
    color: _Color | None = None


_SIDE = Field(min_length=1, max_length=limits.PIXELS_SIDE)


@dataclass(frozen=True, slots=True)
class Pixels:
    """A small picture to draw. Its function gets the new `rows` after each stroke."""

    rows: Annotated[Sequence[Annotated[Sequence[_Index], _SIDE]], _SIDE]
    """0 is clear, and 1 the first of the colours."""
    colors: _Colors
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """A game that AIs play; or, with no game, a snake that wears a skin and a colour."""

    game: Start | None = None
    _: KW_ONLY
    skin: SceneSkin | None = None
    color: _Color | None = None
    seat: Annotated[int, Field(ge=0, le=limits.SEATS - 1)] = 0
    """The snake has this seat's colour, unless it is given one."""
    warning: _Label = ""
    """Shown if the game is not as designed, with its changes in place of `{changes}`."""
    close: bool = False
    """The game is drawn just as it is in play, and from its start. A page can show one such."""


@dataclass(frozen=True, slots=True)
class Series:
    """One line of a chart, or one colour of its bars."""

    values: Annotated[Sequence[_Number], Field(max_length=limits.CHART_POINTS)]
    name: _Label = ""
    color: _Color | None = None


@dataclass(frozen=True, slots=True)
class Chart:
    """Numbers as lines or as bars."""

    title: _Label
    series: Annotated[Sequence[Series], _COLUMNS]
    _: KW_ONLY
    labels: Annotated[Sequence[_Label], Field(max_length=limits.CHART_POINTS)] = ()
    """One for each value, shown as far as there is room."""
    style: Literal["line", "bars"] = "line"


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of texts. A number stands for its figures."""

    rows: Annotated[Sequence[Annotated[Sequence[_Label | _Number], _COLUMNS]], _ITEMS]
    _: KW_ONLY
    headings: Annotated[Sequence[_Label], _COLUMNS] = ()


@dataclass(frozen=True, slots=True)
class Badge:
    """Something that is won or not, with how far it has come."""

    name: _Label
    text: _Words = ""
    _: KW_ONLY
    icon: _Icon | None = None
    color: _Color | None = None
    won: bool = False
    value: _Number = 0
    max: _Number = 0
    """Above 0, it has a bar until it is won."""
    caption: _Label = ""
    """A small word above it."""
    mark: _Icon | None = None
    """A small icon after its name."""
    new: bool = False
    """It has just been won, and so lights up in its turn."""
    hint: _Words = ""


@dataclass(frozen=True, slots=True)
class Badges:
    """Badges as a row each, as tiles side by side, or as small or large stars."""

    items: Annotated[Sequence[Badge], _ITEMS]
    _: KW_ONLY
    style: Literal["list", "tiles", "stars", "large_stars"] = "list"


Detail = Text | Picture | Bar | Button | Preview | Chart | Table | Badges
_Details = Annotated[Sequence[Detail | str], _BLOCKS]


@dataclass(frozen=True, slots=True)
class Card:
    """One of `Cards`."""

    name: _Label
    text: _Words = ""
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    color: _Color | None = None
    note: _Label = ""
    """A few words at its foot, such as a price."""
    enabled: bool = True
    details: _Details = ()
    """Shown at the side of the page while it has the focus."""


@dataclass(frozen=True, slots=True)
class Cards:
    """A grid of cards to choose from."""

    items: Annotated[Sequence[Card], _ITEMS]
    _: KW_ONLY
    focus: _Index | None = None
    """The card that has the focus when the page opens."""
    columns: Annotated[int, Field(ge=0, le=limits.TABLE_COLUMNS)] = 0
    """How many stand side by side. With 0, as many as fit."""


@dataclass(frozen=True, slots=True)
class Stop:
    """A place on a trail."""

    name: _Label
    action: Action | None = None
    _: KW_ONLY
    icon: _Icon | None = None
    enabled: bool = True
    """If not, it is drawn locked."""
    marks: Annotated[Sequence[bool], _COLUMNS] = ()
    """Small stars under it, each won or not."""
    after: Annotated[Sequence[_Index], _COLUMNS] | None = None
    """The earlier stops from which a path leads here. Default: the one before."""
    style: Literal["usual", "boss", "extra"] = "usual"
    """A boss is drawn large. An extra lies off the path, at the end of its stretch."""
    details: _Details = ()
    """Shown at the side of the page while it has the focus."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some stops of a trail, under one name."""

    name: _Label
    stops: Annotated[Sequence[Stop], _ITEMS]
    color: _Color | None = None


@dataclass(frozen=True, slots=True)
class Trail:
    """Stops along a winding path. They are counted from 0, through all the stretches."""

    stretches: Annotated[Sequence[Stretch], _ITEMS]
    _: KW_ONLY
    focus: _Index = 0
    grown_from: _Index = 0
    """As the page opens, the path grows from this stop to the last one that is enabled."""


Input = Switch | Chooser | TextField | Number | ColorChooser | IconChooser | Pixels
Block = Detail | Input | Cards | Trail
Blocks = Annotated[Sequence[Block | str], _BLOCKS]


@dataclass(frozen=True, slots=True)
class Page:
    """A screen of blocks. A page's function returns one, or just its blocks."""

    blocks: Blocks = ()
    _: KW_ONLY
    title: _Label = ""
    """By default, the name under which the page was declared."""
    subtitle: _Words = ""
    message: _Words = ""
    """A line under the blocks, while the one in focus has no hint."""
    color: _Color | None = None
    corner: Text | None = None
    """A figure in the top right corner, such as the player's coins."""
    side: _Details = ()
    buttons: Annotated[Sequence[Button], Field(max_length=limits.PAGE_BUTTONS)] = ()
    """Along its foot. The window adds the way back."""


@dataclass(frozen=True, slots=True)
class Look:
    """How a person's snake is dressed. None is the plain skin, or the seat's usual colour."""

    skin: SceneSkin | None = None
    color: _Color | None = None


@dataclass(frozen=True, slots=True)
class Branding:
    """What the window is called, and what the start screen shows."""

    title: _Label = ""
    """Empty for the game's own."""
    motto: _Label | None = None
    logo: _Icon | None = None
    hides: Annotated[Sequence[_Label], _ITEMS] = ()
    """The buttons that the start screen leaves out, named as in a theme's `hides`."""


Menu = Literal["play", "extras", "make", "pause", "settings", "new_game"]


@dataclass(frozen=True, slots=True)
class MenuEntry:
    """A button of a menu, or a card of New game."""

    label: _Label
    action: Action
    _: KW_ONLY
    icon: _Icon | None = None
    note: _Label = ""
    """A few words beside the label, such as "3 of 12 found"."""
    description: _Words = ""
    preview: Start | None = None
    """The game that its card shows."""
    order: Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)] = 0
    """Lower comes first."""
