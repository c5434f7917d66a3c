from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from itertools import cycle
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, model_validator

from glowsnake import Game, GlowsnakeError, MusicFile, Player, Ref, Registry, Table, hookimpl

from .notation import read


def _readable(text: str) -> str:
    _check(str(text))
    return text


@lru_cache(maxsize=256)
def _check(notes: str) -> None:
    """Every catalog has the same pieces."""
    read(notes)


Notes = Annotated[str, Field(max_length=20_000), AfterValidator(_readable)]
Voice = Literal[
    "sine", "triangle", "square", "saw", "bass", "pad", "pluck", "bell", "lead",
    "kick", "snare", "hat",
]  # fmt: skip


class Track(Table):
    """One instrument's part in a piece of music."""

    voice: Voice = Field(default="pluck", description="The instrument.")
    notes: Notes | None = Field(default=None, description="Its notes, repeated to fill a section.")
    sections: dict[str, Notes] = Field(
        default={}, max_length=64, description="Its notes in each section, in place of notes."
    )
    steps: int = Field(default=4, ge=1, le=8, description="Steps to a beat.")
    volume: float = Field(default=0.5, ge=0, le=1, description="From 0 to 1.")
    pan: float = Field(default=0, ge=-1, le=1, description="From -1, left, to 1, right.")
    echo: float = Field(default=0, ge=0, le=0.8, description="How loud its echo is.")
    from_tension: float = Field(
        default=0, ge=0, le=1, description="It joins in once the game is this tense, from 0 to 1."
    )


class Note(NamedTuple):
    """Times are in beats."""

    start: float
    length: float
    pitches: tuple[int, ...]
    strength: float
    track: Track


class Music(Table):
    """A piece that loops: a file, or notes in tracks."""

    file: MusicFile | None = Field(
        default=None, description="A .wav, .ogg, .mp3 or .flac in the folder, of any length."
    )
    tracks: dict[str, Track] = Field(default={}, max_length=12, description="Its parts, by name.")
    bpm: float = Field(default=120, ge=30, le=240, description="Beats a minute.")
    order: tuple[str, ...] = Field(
        default=(), max_length=64, description="The sections in turn. Default: as first written."
    )
    volume: float = Field(default=1, ge=0, le=1, description="From 0 to 1.")
    plays_in: Literal["games", "menus", "named"] = Field(
        default="games",
        description="Where it is heard. named: only where a ruleset or an effect names it.",
    )
    rulesets: tuple[Annotated[str | None, Ref("ruleset", optional=True)], ...] = Field(
        default=(), description="It plays only in these, and those that extend them."
    )

    @model_validator(mode="after")
    def _playable(self) -> "Music":
        if bool(self.file) == bool(self.tracks):
            raise ValueError("music needs either a file or tracks.")
        for name, track in self.tracks.items():
            if not (track.notes or track.sections):
                raise ValueError(f'the track "{name[:60]}" needs notes or sections.')
        for name in self.order:
            if name not in (known := self._sections()):
                those = f" There are: {', '.join(known)[:200]}." if known else ""
                raise ValueError(f'no track has the section "{name[:60]}" of its order.{those}')
        return self

    def _sections(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.tracks.values() for name in each.sections))

    def played(self) -> Iterator[Note]:
        """The notes and rests in time order, for ever. A section lasts as its longest part does."""
        start = 0.0
        for section in cycle(self.order or self._sections() or [""]):
            texts = [
                (each, each.sections.get(section, each.notes)) for each in self.tracks.values()
            ]
            parts = [_part(track, text) for track, text in texts if text]
            beats = max(part[-1].start + part[-1].length for part in parts)
            repeats = (_repeated(part, start, beats) for part in parts)
            yield from merge(*repeats, key=lambda note: note.start)
            start += beats


def _part(track: Track, text: str) -> list[Note]:
    return [
        Note(step / track.steps, steps / track.steps, pitches, strength, track)
        for step, steps, pitches, strength in read(text)
    ]


def _repeated(part: list[Note], start: float, beats: float) -> Iterator[Note]:
    at = 0.0
    for note in cycle(part):
        if at > beats - 1e-6:
            return
        yield Note(start + at, min(note.length, beats - at), *note[2:])
        at += note.length


@hookimpl(trylast=True)
def pick_music(player: Player, game: Game | None, asked: str | None) -> Any:
    """The piece that is asked for; else one that names the ruleset; else one from the last mod.

    The seed chooses among the rest.
    """
    catalog = game.catalog if game else player.catalog
    try:
        known = catalog.content("music")
    except GlowsnakeError:  # a save that was made with this plugin off
        return None
    if asked and asked in known:
        return known[asked]
    pieces = [each for each in known.values() if each.plays_in == ("games" if game else "menus")]
    lineage = set(game.rules.lineage if game else ())
    fitting = [each for each in pieces if lineage & set(each.rulesets)]
    fitting = fitting or [each for each in pieces if not each.rulesets]
    if not fitting:
        return None
    last = max((each.id.partition(":")[0] for each in fitting), key=list(catalog.mods).index)
    fitting = [each for each in fitting if each.id.startswith(f"{last}:")]
    return fitting[(game.seed if game else 0) % len(fitting)]


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("music", Music)
