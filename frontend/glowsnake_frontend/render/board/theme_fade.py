"""Fades from one theme to the next, when a game changes it in play."""

from dataclasses import replace
from typing import Any

from glowsnake import Scene, SceneTheme
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.colors import mix, rgb

_COLORS = ("background", "floor", "grid", "accent", "text", "dim_text")
_SECONDS, _CALM_SECONDS = 0.4, 1.5


class ThemeFade:
    """With reduced flashing a fade is slow, and runs to its end before the next begins."""

    def __init__(self, scene: Scene, accessibility: Accessibility) -> None:
        self._accessibility = accessibility
        self._from = self._to = self._shown = scene.theme
        self._share = 1.0
        self._now_ms = scene.now_ms

    def applied(self, scene: Scene, seconds: float) -> Scene:
        calm = self._accessibility.reduced_flashing
        in_play, self._now_ms = scene.now_ms != self._now_ms, scene.now_ms
        self._share = min(self._share + seconds / (_CALM_SECONDS if calm else _SECONDS), 1)
        if scene.theme != self._to and not (calm and self._share < 1):
            # A theme that the player picks in a menu shows at once.
            at_once = not in_play and self._shown is self._to
            self._from, self._to, self._share = self._shown, scene.theme, float(at_once)
        self._shown = self._to if self._share == 1 else _between(self._from, self._to, self._share)
        return scene if self._shown == scene.theme else replace(scene, theme=self._shown)


def _between(old: SceneTheme, new: SceneTheme, share: float) -> SceneTheme:
    colors: dict[str, Any] = {}
    for key in _COLORS:
        mixed = mix(rgb(getattr(old, key)), rgb(getattr(new, key)), share)
        colors[key] = "#" + bytes(round(part * 255) for part in mixed).hex()
    return replace(new, glow=old.glow + (new.glow - old.glow) * share, **colors)
