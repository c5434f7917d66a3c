"""Notes written as text, such as `A3 - C4+E4 . G4:4`."""

import re
from functools import lru_cache
from typing import NamedTuple

MOST_STEPS = 1024
_MOST_IN_A_CHORD = 6
_PITCH = re.compile(r"([A-G])([#b]?)([1-7])")
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
_HITS = {"x": 1.0, "o": 0.45}
_MIDDLE_C = 60


class Written(NamedTuple):
    step: int
    steps: int
    pitches: tuple[int, ...]
    """The pitches, as MIDI numbers. A rest has none."""
    strength: float


def read(text: str) -> list[Written]:
    notes: list[Written] = []
    step = 0
    for word in text.replace("|", " ").split():
        name, colon, count = word.partition(":")
        if colon and not re.fullmatch("[1-9][0-9]{0,2}", count):
            raise ValueError(f'"{word[:30]}" needs a number of steps after its colon, as in A4:2.')
        steps = int(count or 1)
        if name == "-" and notes:
            notes[-1] = notes[-1]._replace(steps=notes[-1].steps + steps)
        else:
            notes.append(Written(step, steps, _pitches(name), _HITS.get(name, 1.0)))
        step += steps
        if step > MOST_STEPS:
            raise ValueError(f"the notes are over the limit of {MOST_STEPS:,} steps in a section.")
    if not notes:
        raise ValueError('there are no notes. Write some, such as "A3 C4 E4 .".')
    return notes


@lru_cache(maxsize=256)
def _pitches(name: str) -> tuple[int, ...]:
    if name == "." or name in _HITS:
        return () if name == "." else (_MIDDLE_C,)
    parts = name.split("+")
    if len(parts) > _MOST_IN_A_CHORD:
        raise ValueError(f"a chord has at most {_MOST_IN_A_CHORD} notes.")
    return tuple(map(_pitch, parts))


def _pitch(name: str) -> int:
    if not (found := _PITCH.fullmatch(name)):
        raise ValueError(
            f'"{name[:30]}" is not a note. Write C1 to B7, such as F#4 or Bb2; x for a drum; '
            "a dot for a rest; or - to hold the note before."
        )
    letter, accidental, octave = found.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + _SEMITONES[accidental]
