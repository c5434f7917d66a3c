"""The start screen: the logo, the main menu and the top five, over a game played by AIs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from glowsnake import Game, GlowsnakeError
from glowsnake_frontend.input import keys
from glowsnake_frontend.player import game_files
from glowsnake_frontend.player.achievements import achievements_in, won_in
from glowsnake_frontend.player.campaigns import offers_of
from glowsnake_frontend.player.choices import plan_of
from glowsnake_frontend.player.leagues import league_of, usual_league
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import (
    joined,
    now,
    numeral,
    seat_name,
    tr,
    tr_content,
    tr_list,
)
from glowsnake_frontend.widgets.daily_card import streak_in_words
from glowsnake_frontend.widgets.logo import draw_logo
from glowsnake_frontend.widgets.plates import Plate, Plates, draw_ground
from glowsnake_frontend.widgets.preview import fill_window
from glowsnake_frontend.widgets.score_row import medal

if TYPE_CHECKING:
    from glowsnake_frontend.player.scores import Score

_REST = 2.0  # seconds between one background game and the next
_LEFT, _TOP, _GAP = -380, -98, 10
_HALF, _QUARTER, _PLAY = 375, 182.5, 279
_TALL, _LOW = 80, 54
_BLOCK = _TALL + 2 * (_LOW + _GAP)
_LOGO_WRITTEN = 1.5
_CROWD = 3


class TitleScreen(Screen):
    hud = False
    live = False
    is_menu = True
    presence = 0.8
    clearing = 0.94

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match)
        self.best: list[Score] = []
        self.usual_best = 0
        self.plates = Plates(self._plates(), shell.cue)
        self._take(match)

    def _plates(self) -> list[Plate]:
        shell, right = self.shell, _LEFT + _QUARTER + _GAP
        second, third = _TOP + _TALL + _GAP, _TOP + _TALL + _LOW + 2 * _GAP
        small: tuple[tuple[str, str, Callable[[], None]], ...] = (
            (tr("Load"), "folder-open", partial(shell.open, places.SAVES)),
            (tr("Replays"), "film", partial(shell.open, places.REPLAYS)),
            (tr("Editor"), "pencil", partial(shell.open, places.EDITOR)),
            (tr("Mods"), "puzzle", partial(shell.open, places.MODS)),
            (tr("Scores"), "trophy", partial(shell.open, places.SCOREBOARD)),
            (tr("Skins"), "shirt", partial(shell.open, places.SKINS)),
            (tr("Settings"), "settings", partial(shell.open, places.SETTINGS)),
            (tr("Quit"), "power", shell.quit),
        )
        self._small = [Plate(label, icon, run, (0, 0, 0, 0)) for label, icon, run in small]
        self._share_last_row()
        fourth = _TOP + _BLOCK + _GAP
        self._daily = Plate(
            tr("Daily game"),
            "calendar-days",
            partial(shell.open, places.DAILY_GAME),
            (_LEFT, fourth, _HALF, _LOW),
        )
        self._achievements = Plate(
            tr("Achievements"),
            "award",
            partial(shell.open, places.ACHIEVEMENTS),
            (_GAP / 2, fourth, _HALF, _LOW),
        )
        to_map = partial(shell.open, places.MAP)
        self._campaign = Plate(tr("Campaign"), "map", to_map, (_LEFT, third, _HALF, _LOW))
        host, join = ((_GAP / 2 + n * (_QUARTER + _GAP), third, _QUARTER, _LOW) for n in range(2))
        new_game = partial(shell.open, places.NEW_GAME)
        twists = (_LEFT + _PLAY + _GAP, _TOP, _HALF - _PLAY - _GAP, _TALL)
        return [
            Plate(tr("Play"), "play", shell.play, (_LEFT, _TOP, _PLAY, _TALL)),
            Plate(tr("Continue"), "step-forward", shell.resume, (_LEFT, second, _QUARTER, _LOW)),
            Plate(tr("New game"), "sparkles", new_game, (right, second, _QUARTER, _LOW)),
            Plate(tr("Twists"), "tornado", partial(shell.open, places.TWISTS), twists),
            self._campaign,
            Plate(tr("Host"), "radio-tower", partial(shell.open, places.HOST), host),
            Plate(tr("Join"), "users", partial(shell.open, places.JOIN), join),
            self._daily,
            self._achievements,
            *self._small,
        ]

    def _share_last_row(self) -> None:
        """The plates are equally wide, unless a language has a long word for one."""
        letters = [max(len(now(plate.label)), 8) for plate in self._small]
        left, top = float(_LEFT), _TOP + _BLOCK + _LOW + 2 * _GAP
        for plate, count in zip(self._small, letters, strict=True):
            pitch = (2 * -_LEFT + _GAP) * count / sum(letters)
            plate.place, left = (left, top, pitch - _GAP, 78), left + pitch

    def _take(self, match: Match) -> None:
        """Show the game that Play would start behind the title, adding AIs if it has few snakes."""
        game, self._catalog = match.game, self.shell.session.catalog
        self._league, self._usual = league_of(game), usual_league(game.rules, game.catalog)
        self.plates.plates[0].detail = _line_up(game)
        if sum(not snake.follows for snake in game.snakes) < _CROWD:
            seats = (*game.rules.seats, *[""] * _CROWD)[:_CROWD]
            with suppress(GlowsnakeError):  # the board may have no room for them
                crowded = replace(plan_of(game), seats=seats).start(game.catalog, game.seed)
                match = self.shell.match_of(crowded)
        self.match = match
        self._over_for = match.presence = 0.0
        match.lit = True
        match.game.autopilot()
        if self._calm:
            match.settle()

    @property
    def _calm(self) -> bool:
        return self.shell.session.options.reduced_motion

    @property
    def still(self) -> bool:
        return self._calm and self.plates.settled and self.match.presence > self.presence - 0.01

    def on_enter(self) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._take(self.shell.new_match())
        self.plates.age = 0.0
        self.plates.plates[1].enabled = game_files.kept(self._catalog) is not None
        self._read_best()
        profiles, every = self.shell.session.profile.read(), achievements_in(self._catalog)
        offers = offers_of(self._catalog)
        self._campaign.enabled = bool(offers)
        self._campaign.note = tr_content(offers[0].name) if offers else ""
        self._daily.note = streak_in_words(profiles) or tr("New twists each day")
        won = len(won_in(self._catalog, profiles))
        self._achievements.note = tr("{won} of {all} won", won=won, all=len(every)) if every else ""

    def _read_best(self) -> None:
        self.best, self.usual_best = [], 0
        if not game_files.has_scores():
            return
        from glowsnake_frontend.player.scores import Scores

        with self.shell.notices.catching():
            scores = Scores(self.shell.notices.add)
            self.best = scores.best(self._league, 5)
            if self._league.changes:
                self.usual_best = sum(entry.score for entry in scores.best(self._usual, 1))

    def update(self, seconds: float) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._take(self.shell.new_match())
            self._read_best()
        super().update(seconds)
        self.plates.update(seconds, calm=self._calm)
        if not self._calm:
            self.match.run(seconds)
            self.match.stage.sounds.clear()
        self._over_for = self._over_for + seconds if self.match.game.over else 0.0
        if self._over_for > _REST:
            self._take(self.shell.new_match())

    def on_key(self, key: str) -> None:
        if key == "escape":
            self.shell.quit()
        else:
            self.plates.on_key(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.plates.on_mouse(x, y, click=click)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        fill_window(frame)
        theme, unit = self.match.scene.theme, frame.layout.unit
        x, y = frame.layout.size[0] / 2, frame.layout.size[1] / 2
        draw_logo(frame, x, y - 228 * unit, _LOGO_WRITTEN if self._calm else self.age)
        shown = ease_out(self.age * 2 - 0.4)
        frame.front.text(
            tr("Everything is a mod").upper(),
            x,
            y - 142 * unit,
            16 * unit,
            rgb(theme.text),
            shown * 0.8,
            align=MIDDLE,
            spacing=7 * unit,
            room=frame.layout.size[0] * 0.92,
        )
        self._share_last_row()
        self.plates.draw(frame)
        self._draw_best(frame, x + _GAP / 2 * unit, y + _TOP * unit)
        sets = joined(", ", map(self.shell.keymap.set_label, keys.KEY_SETS))
        hint, dim, room = (
            tr("Steer with {keys} or a gamepad", keys=sets),
            rgb(theme.dim_text),
            760 * unit,
        )
        y += 288 * unit
        width = frame.front.text(hint, x, y, 14 * unit, dim, shown, align=MIDDLE, room=room)
        ground = (x - width / 2 - 20 * unit, y - 20 * unit, width + 40 * unit, 40 * unit)
        frame.signs.box(*ground, rgb(theme.background), shown * 0.85, radius=20 * unit)

    def _draw_best(self, frame: Frame, left: float, top: float) -> None:
        theme, unit, text = self.match.scene.theme, frame.layout.unit, frame.front.text
        shown, ink, dim = (
            ease_out(self.plates.age * 3.5 - 0.2),
            rgb(theme.text),
            rgb(theme.dim_text),
        )
        draw_ground(frame, (left, top, _HALF * unit, (_TALL + _GAP + _LOW) * unit), shown)
        x, right, y = left + 20 * unit, left + (_HALF - 20) * unit, top + 19 * unit
        taken = text(
            tr("Top five").upper(),
            x,
            y,
            14 * unit,
            rgb(theme.accent),
            shown,
            bold=True,
            spacing=2 * unit,
        )
        league = tr_content(self._league.title)
        if self._league.changes:
            league = joined(" · ", (league, tr_list(self._league.changes)))
        room = right - x - taken - 12 * unit
        (league,) = frame.front.wrap(now(league), 14 * unit, room, most=1)
        text(league, right, y, 14 * unit, dim, shown, align=RIGHT, room=room)
        for place in range(1, 6):
            y += 22 * unit
            if place == 5 and self.usual_best:
                usual = tr("Usual best {score}", score=self.usual_best)
                text(usual, right, y, 14 * unit, dim, shown, align=RIGHT, room=right - x)
                continue
            if place > len(self.best):
                text(str(place), x, y, 16 * unit, dim, shown * 0.5, bold=True)
                start = x + 26 * unit
                frame.front.box(start, y, right - start, unit, dim, shown * 0.2)
                continue
            entry, color = self.best[place - 1], medal(place) or dim
            text(str(place), x, y, 16 * unit, color, shown, bold=True)
            score = numeral(entry.score)
            taken = text(score, right, y, 18 * unit, color, shown, align=RIGHT, bold=True)
            room = right - taken - x - 40 * unit
            text(seat_name(entry.name), x + 26 * unit, y, 16 * unit, ink, shown, room=room)


def _line_up(game: Game) -> str:
    """Such as "Neon · You and a rival"."""
    presets = (
        tr_content(name) for name, seats in game.rules.presets.items() if seats == game.rules.seats
    )
    names = joined(", ", (seat_name(s.name, human=s.human) for s in game.snakes if not s.follows))
    return tr_content(game.rules.name) + " · " + next(presets, names)
