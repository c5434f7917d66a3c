"""`Frame`: what screens draw on, between `Renderer.begin` and `Renderer.draw`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.render.overlay.slots import Slots
from glowsnake_frontend.text.wording import key_cap


@dataclass(slots=True)
class Frame:
    """The frame being built, which a screen adds to."""

    animation: Animation
    layout: Layout
    signs: Layer
    """Drawn over the board, with glow."""
    front: Layer
    """Drawn over `signs`, with no glow."""
    top: Layer
    """Drawn over `front`, for notices and the debug overlay."""
    visibility: float = 1.0
    """Below 1, the board and the HUD fade into the background."""
    clearing: float = 0.0
    """From 0 to 1: how far the middle of the window is emptied, for a menu."""
    hints: Sequence[tuple[str, str]] = ()
    """Keys and what they do, for the HUD's last line."""
    key_cap: Callable[[str], str] = key_cap
    """What is printed on the player's key, given its usual name."""
    action_caps: Mapping[int, Sequence[tuple[str, str]]] = field(default_factory=dict)
    """For each seat at this keyboard: each action's key as the scene has it, and the player's."""
    panel: float = 0.0
    """Pixels that buttons have taken from the right end of that line."""
    notice_room: float = 0.0
    """Units that notices have taken from the foot of the window."""
    slots: Slots = field(default_factory=Slots)
