"""Shows what there is to beat during a game, and celebrates beating it."""

from collections.abc import Callable
from dataclasses import replace

from glowsnake import HudEntry, Scene, SceneSnake
from glowsnake_frontend.player.records.medals import medal_won, next_medal
from glowsnake_frontend.player.records.targets import Targets
from glowsnake_frontend.render.board.animation import Animation, Words
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.text.language import in_english, tr, tr_content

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

    def shown_on(self, scene: Scene) -> Scene:
        """The scene, with the best score and the next medal on the leading player's card."""
        if not (top := _top(scene)):
            return scene
        best, score, entries = self.targets.best, max(top.score, 0), []
        if score > best > 0:
            entries.append(HudEntry(in_english("BEST"), "trophy", _GOLD, 1))
        elif best:
            entries.append(HudEntry(f"{best:,}", "trophy", scene.theme.text, score / best))
        if medal := next_medal(self.targets.medals, max(score, best)):
            entries.append(HudEntry(f"{medal.score:,}", "medal", medal.color, score / medal.score))
        # A card has room for about two, and what is happening to the snake matters more.
        shown = replace(top, hud=(*top.hud, *entries[: max(2 - len(top.hud), 1)]))
        return replace(scene, snakes=tuple(shown if s is top else s for s in scene.snakes))

    def celebrate(self, animation: Animation, cue: Callable[[str], None]) -> None:
        """Announce a new best score or medal. Call it in each frame of play."""
        top, before, targets = _top(animation.scene), self._reached, self.targets
        if not top or top.score <= before:
            return
        self._reached, news = top.score, []
        if before <= targets.best < top.score and targets.best:
            news.append((tr("New best!"), _GOLD))
        medal = medal_won(targets.medals, top.score)
        if medal and medal.score > max(before, targets.best):
            news.append((tr("{medal} medal!", medal=tr_content(medal.name)), medal.color))
        for text, code in news:
            color, accessibility = rgb(code), animation.accessibility
            animation.words.append(Words(text.upper(), None, color, animation.now, _BANNER_S))
            if top.body and not (accessibility.reduced_motion or accessibility.reduced_flashing):
                animation.particles.sparks(top.body[0], color, animation.now, count=48, reach=6)
                for late in 0, 0.14:
                    animation.particles.ring(
                        top.body[0], color, animation.now + late, radius=7, seconds=0.9
                    )
            cue("record")
