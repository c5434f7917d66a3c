"""Plays clips on a few voices, or stays silent where there is nothing to play them on."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from glowsnake_frontend.audio.bank import Bank
from glowsnake_frontend.audio.clips import Clip, wav_of

if TYPE_CHECKING:
    from pyglet.media import Player, Source

VOICES = 8


@lru_cache(maxsize=64)
def _source(clip: Clip) -> "Source":
    from pyglet.media import StaticSource
    from pyglet.media.codecs.wave import WaveSource

    return StaticSource(WaveSource("clip.wav", io.BytesIO(wav_of(clip))))  # type: ignore[no-untyped-call]


class Speaker:
    """Sounds wait for `flush`, so that opening the device and synthesis never hold a frame back."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.bank = Bank()
        self.volume = 1.0
        self.muted = False
        self.waiting: dict[str, float] = {}
        """Each sound's strength by its id. Several of one at a time would only be louder."""
        self._report = report
        self._voices: list[Player] = []
        self._failed: set[str] = set()

    def play(self, sound: str, strength: float = 1.0) -> None:
        if sound in self.bank.clips and self.volume and not self.muted:
            self.waiting[sound] = max(strength, self.waiting.get(sound, 0))

    def cue(self, cue: str) -> None:
        self.play(self.bank.cues.get(cue, ""))

    def flush(self) -> None:
        waiting, self.waiting = self.waiting, {}
        if self.muted:
            self.hush()
            return
        for sound, strength in list(waiting.items())[-VOICES:]:
            if sound in self.bank.clips:
                try:
                    self._start(self.bank.clips[sound], strength)
                except Exception as error:  # each audio driver has exceptions of its own
                    if sound not in self._failed:
                        self._failed.add(sound)
                        self._report(f"The sound {sound} cannot be played: {error}")

    def hush(self, spare: int = 0) -> None:
        """Stop all but the `spare` newest voices."""
        self._voices = [voice for voice in self._voices if voice.source]
        while len(self._voices) > spare:
            oldest = self._voices.pop(0)
            oldest.pause()
            oldest.delete()

    def _start(self, clip: Clip, strength: float) -> None:
        from pyglet.media import Player  # opens the device, or picks a silent driver

        self.hush(spare=VOICES - 1)
        voice = Player()
        voice.volume = clip.volume * strength * self.volume
        voice.queue(_source(clip))
        voice.play()
        self._voices.append(voice)
