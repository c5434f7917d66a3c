"""Shows what there is to beat during a game, and celebrates beating it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from glowsnake import HudEntry, Scene, SceneSnake
from glowsnake.blocks import Bar
from glowsnake_frontend.player.records.targets import Targets
from glowsnake_frontend.render.board.animation import Animation, Words
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.text.language import in_english, tr

_GOLD = "#ffcc40"
_BANNER_S = 2.2


def _top(scene: Scene) -> SceneSnake | None:
    return max((s for s in scene.snakes if s.human), key=lambda s: s.score, default=None)


class TargetDisplay:
    def __init__(self, targets: Targets, scene: Scene) -> None:
        self.targets = targets
        top = _top(scene)
        self._reached = top.score if top else 0
        """The highest score of this game, so that nothing is celebrated twice."""

    def bars(self, scene: Scene) -> dict[int, list[Bar]]:
        """The best score, for the leading player's card."""
        if not ((top := _top(scene)) and (best := self.targets.best)):
            return {}
        if top.score > best:
            return {top.seat: [Bar(in_english("BEST"), 1, icon="trophy", color=_GOLD)]}
        return {top.seat: [Bar(f"{best:,}", top.score, best, icon="trophy")]}

    def celebrate(self, animation: Animation, cue: Callable[[str], None]) -> None:
        """Announce a new best score. Call it in each frame of play."""
        top, before, best = _top(animation.scene), self._reached, self.targets.best
        if top and top.score > before:
            self._reached = top.score
            if best and before <= best < top.score:
                celebrate(animation, tr("New best!"), rgb(_GOLD))
                cue("record")


def with_bars(scene: Scene, *added: Mapping[int, Sequence[Bar]]) -> Scene:
    """The scene, with these bars on the cards of their seats."""

    def extended(snake: SceneSnake) -> SceneSnake:
        entries = [
            HudEntry(bar.label, bar.icon, bar.color or scene.theme.text, _filled(bar))
            for by_seat in added
            for bar in by_seat.get(snake.seat, ())
        ]
        # A card has room for about two, and what is happening to the snake matters more.
        room = max(2 - len(snake.hud), 1)
        return replace(snake, hud=(*snake.hud, *entries[:room])) if entries else snake

    return replace(scene, snakes=tuple(map(extended, scene.snakes))) if any(added) else scene


def _filled(bar: Bar) -> float | None:
    return clamp(bar.value / bar.max) if bar.max > 0 else None


def celebrate(animation: Animation, text: str, color: Color) -> None:
    """Large words over the board, and sparks from the leading player's head."""
    top, accessibility, now = _top(animation.scene), animation.accessibility, animation.now
    animation.words.append(Words(text.upper(), None, color, now, _BANNER_S))
    if top and top.body and not (accessibility.reduced_motion or accessibility.reduced_flashing):
        animation.particles.sparks(top.body[0], color, now, count=48, reach=6)
        for late in 0, 0.14:
            animation.particles.ring(top.body[0], color, now + late, radius=7, seconds=0.9)
