"""Plays clips on a few voices. With no audio device it stays silent."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from glowsnake_frontend.audio.clips import Clip, wav_of
from glowsnake_frontend.audio.jukebox import Jukebox
from glowsnake_frontend.audio.sound_bank import SoundBank
from glowsnake_frontend.platform.pyglet_patches import open_sound_device

if TYPE_CHECKING:
    from pyglet.media import Player, Source

VOICES = 8


@lru_cache(maxsize=64)
def _source(clip: Clip) -> "Source":
    from pyglet.media import StaticSource
    from pyglet.media.codecs.wave import WaveSource

    return StaticSource(WaveSource("clip.wav", io.BytesIO(wav_of(clip))))  # type: ignore[no-untyped-call]


class Speaker:
    """Sounds are queued until `flush`, so opening the device or synthesis never delays a frame."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.bank = SoundBank()
        self.volume = 1.0
        self.muted = False
        self.music = Jukebox(report)
        self.waiting: dict[str, float] = {}
        """The volume of each queued sound, by id. Playing one twice would only be louder."""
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
        self.music.wake()
        if self.muted:
            self.stop_voices()
            return
        for sound, strength in list(waiting.items())[-VOICES:]:
            if sound in self.bank.clips:
                try:
                    self._start(self.bank.clips[sound], strength)
                except Exception as error:  # each audio driver has exceptions of its own
                    if sound not in self._failed:
                        self._failed.add(sound)
                        self._report(f"The sound {sound} cannot be played: {error}")

    def stop_voices(self, spare: int = 0) -> None:
        """Stop all but the `spare` newest voices."""
        self._voices = [voice for voice in self._voices if voice.source]
        while len(self._voices) > spare:
            oldest = self._voices.pop(0)
            oldest.pause()
            oldest.delete()

    def _start(self, clip: Clip, strength: float) -> None:
        open_sound_device()
        from pyglet.media import Player

        self.stop_voices(spare=VOICES - 1)
        voice = Player()
        voice.volume = clip.volume * strength * self.volume
        voice.queue(_source(clip))
        voice.play()
        self._voices.append(voice)
