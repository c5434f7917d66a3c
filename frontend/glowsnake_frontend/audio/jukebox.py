"""Plays one piece of music at a time, and fades between them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pyglet

from glowsnake import Catalog, Game
from glowsnake.internal import Window
from glowsnake_frontend.platform.pyglet_patches import open_sound_device

if TYPE_CHECKING:
    from pyglet.media import Player

    from glowsnake_frontend.audio.music_source import MusicSource
    from glowsnake_frontend.audio.streams import Sequencer

_TICK = 1 / 30
_FIRST_WAIT = 0.4  # so that opening the device comes after the first frames
_HEADROOM = 0.8  # sounds are added on top
_DUCKED, _DUCK_S = 0.15, 1.2
_FALL_S, _RISE_S, _LEAVE_S = 0.05, 0.45, 0.4
_SILENT = 0.002


@dataclass(slots=True)
class _Playing:
    piece: Any
    player: "Player"
    source: "MusicSource"
    band: "Sequencer | None"
    gain: float


class Jukebox:
    """Runs on its own timer, because frames stop in an idle menu and a fade must continue."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.volume = 0.0
        """The music's volume. 0 stops it."""
        self.tension = 0.0
        self.piece: Any = None
        self._report = report
        self._chosen_for: tuple[Catalog, Game | None, str | None] | None = None
        self._playing: _Playing | None = None
        self._leaving: list[_Playing] = []
        self._failed: set[str] = set()
        self._ducked_s = 0.0
        self._wait_s = _FIRST_WAIT
        self._ticking = False

    def choose(self, window: Window, game: Game | None, asked: str | None = None) -> None:
        """Play the piece that mods pick for this game, or with None for the menus."""
        wanted = (game.catalog if game else window.catalog, game, asked)
        if self._chosen_for != wanted:
            self._chosen_for, piece = wanted, window.music(game, asked)
            same = piece and self.piece and piece.model_dump() == self.piece.model_dump()
            self.piece = self.piece if same else piece

    def duck(self) -> None:
        self._ducked_s = _DUCK_S

    def wake(self) -> None:
        """Start the timer, so that a change of piece or volume takes effect."""
        if not self._ticking:
            self._ticking = True
            pyglet.clock.schedule_interval(self.tick, _TICK)

    def stop(self) -> None:
        self._sleep()
        for playing in filter(None, (self._playing, *self._leaving)):
            _end(playing)
        self._playing, self._leaving = None, []

    def tick(self, seconds: float) -> None:
        self._wait_s -= min(seconds, _TICK)
        if self._wait_s > 0:
            return
        piece = self.piece if self.volume and self.piece else None
        if self._playing and self._playing.source.failure:
            self._fail(self._playing.piece, self._playing.source.failure)
        if piece and piece.id in self._failed:
            piece = None
        if self._playing and self._playing.piece is not piece:
            self._leaving.append(self._playing)
            self._playing = None
        if piece and not self._playing:
            try:
                self._playing = self._start(piece)
            except Exception as error:  # each audio driver has exceptions of its own
                self._fail(piece, error)
        if not self._fade(seconds):
            self._sleep()

    def _fade(self, seconds: float) -> bool:
        """Move each volume toward its target. Returns whether any is still changing."""
        self._ducked_s = max(self._ducked_s - seconds, 0)
        seconds = min(seconds, 2 * _TICK)  # after a stall, such as loading, a jump would click
        for old in list(self._leaving):
            if not _approach(old, 0, seconds / (_LEAVE_S if self.volume else _FALL_S)):
                self._leaving.remove(old)
                _end(old)
        moving = False
        if playing := self._playing:
            if playing.band:
                playing.band.tension = self.tension
            goal = self._gain(playing.piece) * (_DUCKED if self._ducked_s else 1)
            pace = _FALL_S if goal < playing.gain else _RISE_S
            moving = _approach(playing, goal, seconds / pace)
        return moving or bool(self._leaving or self._ducked_s)

    def _gain(self, piece: Any) -> float:
        return float(self.volume * piece.volume * _HEADROOM)

    def _start(self, piece: Any) -> _Playing:
        open_sound_device()
        from pyglet.media import Player

        from glowsnake_frontend.audio.music_source import MusicSource
        from glowsnake_frontend.audio.streams import Sequencer

        band = None if piece.file else Sequencer(piece)
        source = MusicSource(band or self._file_of(piece))
        player = Player()
        player.volume = gain = self._gain(piece)
        player.queue(source)
        player.play()
        return _Playing(piece, player, source, band, gain)

    def _file_of(self, piece: Any) -> Iterator[bytes]:
        from glowsnake_frontend.audio.music_files import Loop, loop_of, looped

        assert self._chosen_for
        file = self._chosen_for[0].asset(piece.file)
        try:
            return looped(file, loop_of(file))
        except ValueError as error:
            self._report(f"All of the music {_named(piece)} repeats, since {error}.")
            return looped(file, Loop())

    def _fail(self, piece: Any, error: Exception) -> None:
        self._failed.add(piece.id)
        reason = str(error) or type(error).__name__
        self._report(f"The music {_named(piece)} cannot be played: {reason}")

    def _sleep(self) -> None:
        self._ticking = False
        pyglet.clock.unschedule(self.tick)


def _named(piece: Any) -> str:
    """With its file, as `mod:file`. What follows a # in an asset's key is no part of that."""
    return f"{piece.name} ({piece.file.rpartition('#')[0]})" if piece.file else str(piece.name)


def _approach(playing: _Playing, goal: float, steps: float) -> bool:
    if playing.gain != goal:
        gap = (playing.gain - goal) * math.exp(-steps)
        playing.player.volume = playing.gain = goal + gap if abs(gap) > _SILENT else goal
    return playing.gain != goal


def _end(playing: _Playing) -> None:
    playing.player.pause()
    playing.player.delete()
