"""The end of a campaign's mission: its stars, and the way on."""

from functools import partial
from typing import Any

from glowsnake import Replay
from glowsnake_frontend.platform import keys
from glowsnake_frontend.player.campaigns import progress_in, stars_won
from glowsnake_frontend.player.records.change_words import changes_in_words
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.leaving import leave
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.start.campaign_map import open_map
from glowsnake_frontend.screens.start.missions import play_mission
from glowsnake_frontend.text.language import joined, seat_name, tr, tr_content, tr_list
from glowsnake_frontend.ui.blocks.stars import GOLD, draw_star, race_time, star_texts
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.layouts import START, Area, Share
from glowsnake_frontend.ui.painter import Painter

_FIRST, _BETWEEN = 0.35, 0.35
_STAR = 112
_HANDS_OFF = 0.6
"""Seconds in which a late turn does not move the focus."""


class MissionResultScreen(FormScreen):
    key_scope = "pause"
    visibility = 0.2
    width = 760
    heading_size = 56
    most_rows = 6

    def __init__(self, shell: Shell, match: Match, campaign: Any) -> None:
        game, session = match.game, shell.session
        session.profile.keep(game)  # the player may have skipped the last look at the board
        progress = progress_in(game.catalog, campaign, game.profiles)
        self.mission = mission = progress.find(game.rules.id) or progress.reached
        self.stars = stars_won(game, mission)
        won, following = bool(self.stars), progress.missions[mission.number :][:1]
        buttons = [
            Choice(tr("Play again") if won else tr("Retry"), shell.restart, key="r"),
            Choice(tr("Map"), partial(leave, shell, partial(open_map, shell)), key="escape"),
            Choice(tr("Watch replay"), self._watch),
        ]
        if following and following[0].open:
            start = partial(leave, shell, partial(play_mission, shell, progress, following[0]))
            buttons.insert(0 if won else 1, Choice(tr("Next mission"), start))
        complete = won and not following and progress.finished
        if complete:
            buttons.insert(0, buttons.pop(1))
        beaten = not any(snake.human for snake in game.winners)
        title = tr("Mission failed") if beaten else tr("Mission clear!")
        super().__init__(shell, tr("Campaign complete!") if complete else title, [], buttons, match)
        color = campaign.chapters[mission.chapter].color
        self.color = GOLD if complete else rgb(color) if color and won else None
        name = tr_content(mission.rules.name)
        self.subtitle = tr("Mission {number}: {name}", number=mission.number, name=name)
        self.message = self._summary(*progress.stars)
        self._popped = 0

    def _summary(self, stars: int, most: int) -> str:
        game, best_ms = self.match.game, self.mission.best_ms
        if not self.stars and any(snake.human for snake in game.winners):
            if changes := ", ".join(changes_in_words(game, game.changes)):
                return tr("No stars with: {changes}", changes=tr_list(changes))
            return tr("The rules or the board were changed, so this game wins no stars.")
        if not self.stars:
            lines = [self._why_lost()]
            if goal := self.mission.goal:
                done = max(game.calculate(goal.count, s) for s in game.snakes if s.human)
                done = int(clamp(done, 0, goal.target))
                lines.append(tr("You reached {done} of {target}", done=done, target=goal.target))
            return joined("  ·  ", lines)
        time = race_time(game.now_ms)
        if best_ms is None or game.now_ms <= best_ms:
            timing = tr("{time} is your best time.", time=time)
        else:
            timing = tr("You took {time}; your best is {best}.", time=time, best=race_time(best_ms))
        return joined(
            " ", [timing, tr("You have {stars} of {most} stars.", stars=stars, most=most)]
        )

    def _why_lost(self) -> str:
        game = self.match.game
        if game.winners:
            return tr("{name} got there first", name=seat_name(game.winners[0].name, human=False))
        out = all(not snake.lives for snake in game.snakes if snake.human)
        return (out and self.match.animation.death_message) or tr_content(
            self.match.scene.ended or ""
        )

    def _watch(self) -> None:
        game = self.match.game
        with self.shell.notices.catching():
            self.shell.show_opened(Replay(game.catalog, game.replay(), prepare=False))

    @property
    def still(self) -> bool:
        return super().still and self.age > _FIRST + _BETWEEN * self.mission.star_count + 2

    def on_key(self, key: str) -> None:
        if self.age > _HANDS_OFF or not keys.direction_of(key):
            super().on_key(key)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.match.hold(seconds)
        if self._popped < len(self.stars) and self.age > _FIRST + _BETWEEN * self._popped:
            self._popped += 1
            self.shell.cue("record" if self._popped == self.mission.star_count else "press")

    def draw_more(self, paint: Painter, area: Area) -> None:
        texts = star_texts(self.mission)
        cells = area.row(*[Share(most=230)] * len(texts))
        for star, (text, cell) in enumerate(zip(texts, cells, strict=True)):
            note, picture, words = cell.inset(8, 0).column(20, _STAR, 46, gap=12)
            age, glowing = 0.0, paint.glowing
            draw_star(glowing.faded(0.5), picture, _STAR, paint.dim, won=False)
            if star in self.stars:
                age = max(self.age - _FIRST - _BETWEEN * self.stars.index(star), 0)
                self._draw_won(glowing, picture, age)
            elif star in self.mission.stars:
                draw_star(glowing.faded(0.45), picture, _STAR, GOLD, won=False)
                paint.text(note, tr("Won before"), 13, mix(paint.dim, GOLD, 0.5), align=MIDDLE)
            ink = paint.soft(clamp(age * 8))
            paint.paragraph(words, text, 18, ink, pitch=23, align=MIDDLE, y=START)

    def _draw_won(self, paint: Painter, area: Area, age: float) -> None:
        calm = self.form.calm
        size = _STAR * (1 if calm else spring(age))
        draw_star(paint.faded(clamp(age * 8)), area, size, GOLD, won=True)
        if age and not calm:
            across = _STAR * (0.8 + 1.2 * ease_out(age * 1.6))
            paint.ring(area.around(across, across), 2, GOLD, clamp(1 - age * 1.6))
