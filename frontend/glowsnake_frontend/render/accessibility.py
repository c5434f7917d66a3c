"""The player's accessibility options, as the renderer reads them."""

from dataclasses import dataclass
from typing import Protocol


class _Options(Protocol):
    @property
    def reduced_motion(self) -> bool: ...
    @property
    def reduced_flashing(self) -> bool: ...
    @property
    def color_blind(self) -> bool: ...
    @property
    def text_size(self) -> float: ...


@dataclass(slots=True)
class Accessibility:
    """A renderer shares one instance with all its animations, so a change shows at once."""

    reduced_motion: bool = False
    """Nothing shakes, flies, sways, spins or bounces. Snakes still glide."""
    reduced_flashing: bool = False
    """What would blink or shimmer is steadily dim or pale, and no wave of light spreads."""
    color_blind: bool = False
    """Each head and card shows its seat's number. The safe colours come with the scene."""
    text_size: float = 1.0
    """How many times larger small text is, where it has the room."""

    def follow(self, options: _Options) -> None:
        self.reduced_motion = options.reduced_motion
        self.reduced_flashing = options.reduced_flashing
        self.color_blind = options.color_blind
        self.text_size = options.text_size
