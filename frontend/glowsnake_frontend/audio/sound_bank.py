"""A game's sound clips, and the sound that each cue plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from glowsnake import Game
from glowsnake_frontend.audio.clips import Clip


@dataclass(frozen=True, slots=True)
class SoundBank:
    clips: Mapping[str, Clip] = field(default_factory=dict)
    """The clips, by the sound ids that a scene's events give."""
    cues: Mapping[str, str] = field(default_factory=dict)
    """The sound id for each cue, such as "countdown" or "press"."""


def sound_bank_of(game: Game) -> SoundBank:
    """The sounds of a game's mods."""
    catalog = game.catalog
    sounds = catalog.content("sound")
    clips = {
        full_id: Clip(s.file and catalog.asset(s.file), s.notes, s.wave, s.slide, s.volume)
        for full_id, s in sounds.items()
    }
    return SoundBank(clips, game.cues)
