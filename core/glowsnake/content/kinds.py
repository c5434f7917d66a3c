"""The kinds of content that TOML declares. Each description is that key's documentation."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from glowsnake import limits
from glowsnake.content.at_hand import EATEN, ENTERED, AtHand
from glowsnake.content.board_text import RESERVED, BoardText, characters
from glowsnake.content.effects import Effects
from glowsnake.content.fields import (
    ONE_OR_MANY,
    REMOVABLE,
    Color,
    Factor,
    Icon,
    Ref,
    Seconds,
    asset,
    scope_of,
)
from glowsnake.content.formulas.formula import VaryingWeight
from glowsnake.content.formulas.texts import LooseText
from glowsnake.content.keyboard import CLICK, ActionKey
from glowsnake.content.name_rule import BUILTIN_PREFIX, NO_NAMES, Namespace, calling_mod
from glowsnake.content.table import Table
from glowsnake.problems import quoted

Cue = Literal[
    "start",
    "eat",
    "death",
    "game_over",
    "win",
    "countdown",
    "focus",
    "press",
    "back",
    "record",
    "achievement",
]


def _glyph(glyph: str) -> str:
    if glyph in RESERVED:
        raise ValueError(f"{quoted(glyph)} is taken: boards use . A to H and < > ^ v themselves.")
    if glyph.split() != [glyph] or len(characters(glyph)) > 1:
        raise ValueError(f"{quoted(glyph)} must be a single character.")
    return glyph


def _board(text: str) -> str:
    BoardText.read(text)
    return text


Glyph = Annotated[str, AfterValidator(_glyph)]
Board = Annotated[str, AfterValidator(_board)]
SoundRef = Annotated[str | None, Ref("sound", optional=True)]


class Content(Table):
    """What every entry has."""

    _outer_keys: ClassVar[tuple[str, ...]] = ("extends", "enabled", "renamed_from")
    _displaces: ClassVar[dict[str, str]] = {}
    """Setting a key on the left drops the inherited value of the key on the right."""
    _added_keys: ClassVar[Namespace] = NO_NAMES

    id: str = ""
    name: LooseText = Field(
        default="", max_length=200, description="Shown to the player. Default: from the id."
    )
    description: LooseText = Field(
        default="", max_length=2000, description="A line about it, for menus."
    )

    def __getitem__(self, key: str) -> Any:
        """A field that a mod has added with `Registry.field`, by its name or as `mod:name`."""
        if ":" in key or key in self._added_keys.shared:
            key = self._added_keys.find(key, calling_mod())
        return getattr(self, key)


def shipped_key(entry: Content, full_name: str) -> Any:
    """The value of a key that a shipped mod adds, whatever its id is now. None if it is not on."""
    return getattr(entry, entry._added_keys.find(BUILTIN_PREFIX + full_name, None), None)


class Placeable(Content):
    """What foods and tiles share."""

    icon: Annotated[tuple[Icon, ...], ONE_OR_MANY] = Field(
        default=(),
        description="A Lucide name, a picture in the folder, or a list of variants.",
    )
    color: Color = Field(default="#ffffff", description="A CSS colour name or #rrggbb.")
    spin: float = Field(default=0, ge=-10, le=10, description="Turns a second of the icon.")
    effects: Effects = ()
    lifetime_s: Seconds = Field(default=0, description="It vanishes after this long. 0: it stays.")
    sound: SoundRef = Field(default=None, description="Played when a snake eats or enters it.")
    worth: float | None = Field(
        default=None,
        description="How AIs value it, in place of judging its effects. Below 0 is harmful.",
    )
    glyph: Glyph | None = Field(
        default=None, description="Stands for it on any board drawn as text."
    )


class Food(Placeable):
    """Something to eat."""

    effects: Annotated[Effects, EATEN] = Field(
        default=(), description="What it does to a snake, in this order."
    )
    weight: VaryingWeight = Field(
        default=10, description="How often it spawns. 0: only where it is named."
    )
    owned: bool = Field(
        default=False, description="It belongs to a snake, and has its colour and mark."
    )


class Tile(Placeable):
    """A wall, or a floor that snakes cross."""

    effects: Annotated[Effects, ENTERED] = Field(
        default=(), description="What it does to a snake, in this order."
    )
    solid: bool = Field(
        default=False, description="It kills a snake that runs into it. Else it is floor."
    )
    blocks: bool = Field(
        default=False, description="It is solid, but stops a snake instead of killing it."
    )
    temporary: bool = Field(
        default=False,
        description="It can be opened or moved in play, so it causes no dead-end warning.",
    )
    linked: bool = Field(
        default=False,
        description="It comes in pairs: a head that enters comes out beyond the twin.",
    )
    shape: Literal["icon", "block", "fill"] | None = Field(
        default=None,
        description="How it is drawn. Default: block if solid, icon if linked, else fill.",
    )

    @cached_property
    def stands(self) -> bool:
        """Whether it is on the solid layer, above the floor."""
        return self.solid or self.blocks


class Status(Content):
    """A timed or counted state of a snake, shown on its card."""

    icon: Icon | None = Field(default=None, description="Shown on the snake's card.")
    color: Color = Field(default="#ffffff", description="Of the icon and its bar.")
    adds_up: bool = Field(
        default=False, description="Giving it again adds to its time, instead of replacing it."
    )
    invulnerable: bool = Field(default=False, description="Nothing kills the snake.")
    frozen: bool = Field(default=False, description="The snake stands still.")
    speed: Factor = Field(default=1, description="Multiplies the snake's speed.")
    shimmer: bool = Field(default=False, description="The snake shimmers.")
    blink: bool = Field(default=False, description="The snake blinks.")
    show_seconds: bool = Field(default=False, description="The card shows the seconds left.")
    at_end: Annotated[Effects, AtHand()] = Field(default=(), description="Run when its time is up.")


class Action(Content):
    """An extra key, or a click on the board."""

    key: Annotated[tuple[ActionKey, ...], ONE_OR_MANY] = Field(
        description="A key for each player at the keyboard, such as space, q or f1. With click,"
        " the effects act at the cell that is clicked."
    )
    icon: Icon | None = Field(default=None, description="Shown on the player's card.")
    color: Color = Field(default="#ffffff", description="Of the icon and its bar.")
    effects: Annotated[Effects, AtHand()] = Field(
        default=(), description="What it does to the snake."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="It works only in this ruleset, and those that extend it."
    )
    cooldown_s: Seconds = Field(default=0, description="How long until it works again.")
    sound: SoundRef = Field(default=None, description="Played when it is used.")

    @field_validator("key")
    @classmethod
    def _let_formulas_name_the_cell(
        cls, keys: tuple[str, ...], info: ValidationInfo
    ) -> tuple[str, ...]:
        if CLICK in keys:
            scope_of(info).arguments = ("cell", "item")
        return keys

    @property
    def aimed(self) -> bool:
        """Whether it acts at a cell that the player picks."""
        return CLICK in self.key


class Level(Content):
    """A board drawn as text."""

    board: Board = Field(
        description="Rows of glyphs: . or a blank is empty, A to H are heads, and ^ < v > their "
        "bodies."
    )
    legend: Annotated[dict[Glyph, Annotated[str | None, Ref("item", optional=True)]], REMOVABLE] = (
        Field({}, description="The food or tile that each glyph stands for.")
    )
    flaws_are_meant: bool = Field(
        default=False, description="`mods check` does not name its dead ends and closed rooms."
    )

    @cached_property
    def picture(self) -> BoardText:
        return BoardText.read(self.board)


class Theme(Content):
    """The look of the whole game."""

    default: bool = Field(default=False, description="Used unless the player picks another.")
    background: Color = Field(default="#000000", description="Around the board.")
    floor: Color = Field(default="#080808", description="The board.")
    grid: Color = Field(default="#202020", description="The lines between cells.")
    accent: Color = Field(
        default="#c0c0c0", description="The frame while nobody leads, and highlights."
    )
    text: Color = Field(default="#ffffff", description="Text.")
    dim_text: Color = Field(default="#909090", description="Less important text.")
    seats: tuple[Color, ...] = Field(
        default=("#ffffff",), min_length=1, description="Seats' colours."
    )
    safe_seats: tuple[Color, ...] = Field(
        default=(), description="Seats' colours for colour-blind players."
    )
    marks: tuple[Icon, ...] = Field(
        default=(), description="An icon for each seat, shown on the foods it owns."
    )
    life_icon: Icon | None = Field(default=None, description="Stands for a life on a snake's card.")
    ink: Color | None = Field(default=None, description="One colour for everything on the board.")
    glow: float = Field(default=1, ge=0, le=4, description="Strength of the glow. 0: none.")
    roundness: float = Field(default=1, ge=0, le=1, description="1 draws circles and 0 squares.")
    shader: Annotated[str | None, Ref("shader", optional=True)] = Field(
        default=None, description="A shader that is applied to the finished picture."
    )
    sounds: dict[Cue, SoundRef] = Field(
        default={}, description="Sounds in place of the usual, by cue."
    )


Note = tuple[
    Annotated[float, Field(ge=0, le=20_000)], Annotated[float, Field(gt=0, le=limits.SOUND_SECONDS)]
]


class Sound(Content):
    """A sound file, or notes to synthesise."""

    file: Annotated[str | None, asset("sound")] = Field(
        default=None, description="A .wav, .ogg, .mp3 or .flac in the folder."
    )
    notes: tuple[Note, ...] = Field(
        default=(),
        max_length=256,
        description="[hertz, seconds] pairs, played in turn. 0 Hz is a rest.",
    )
    wave: Literal["sine", "triangle", "square", "saw", "noise"] = Field(
        default="triangle", description="The voice of the notes."
    )
    slide: Factor = Field(default=1, description="Each note's pitch ends multiplied by this.")
    volume: float = Field(default=0.5, ge=0, le=1, description="From 0 to 1.")
    cue: Cue | None = Field(default=None, description="Play it whenever this happens.")

    @field_validator("notes", mode="before")
    @classmethod
    def _pairs(cls, notes: Any) -> Any:
        if not isinstance(notes, tuple):
            return notes
        return tuple(tuple(note) if isinstance(note, list) else note for note in notes)

    @model_validator(mode="after")
    def _one_source(self) -> "Sound":
        if bool(self.file) == bool(self.notes):
            raise ValueError("a sound needs either a file or notes.")
        if self.notes and max(seconds for _, seconds in self.notes) <= 1 / 88_200:
            raise ValueError("the sound is empty: each note is shorter than half a sample.")
        if sum(seconds for _, seconds in self.notes) > limits.SOUND_SECONDS:
            raise ValueError(f"the notes last over the limit of {limits.SOUND_SECONDS} seconds.")
        return self


class Shader(Content):
    """A GLSL 330 fragment shader for a theme, which writes one `out vec4`.

    It may declare `in vec2 uv`, and the uniforms `sampler2D picture`, `vec2 resolution` in pixels
    and `float time` in seconds.
    """

    file: Annotated[str, asset("shader")] = Field(description="A .frag or .glsl in the folder.")
