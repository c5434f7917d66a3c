"""The start screen: the logo, the main menu and the top five, over a game played by AIs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from glowsnake import Game, GlowsnakeError
from glowsnake.blocks import MenuEntry
from glowsnake_frontend.player.choices import plan_of
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of, usual_ranking
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.places import Place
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
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.ui.controls.button_group import ButtonGroup, PlacedButton
from glowsnake_frontend.ui.layouts import REST, Area, Share, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.logo import draw_logo
from glowsnake_frontend.ui.parts.score_row import podium_color
from glowsnake_frontend.ui.preview import fill_window

if TYPE_CHECKING:
    from glowsnake_frontend.player.records.scores import Score

_REST = 2.0  # seconds between one background game and the next
_WIDTH = 760
_PLAY, _ROW, _LAST, _PASTE = 84, 54, 54, 40
_GAP = 10
_LEAST_ROWS = 3  # as high as the top five
_MOST_FOR_GAMES = 240
_LOGO_WRITTEN = 1.5
_CROWD = 3


class TitleScreen(Screen):
    hud = False
    live = False
    is_menu = True
    visibility = 0.8
    clearing = 0.94

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match)
        self.best: list[Score] = []
        self.usual_best = 0
        self._play = PlacedButton(tr("Play"), "play", shell.play)
        self._continue = PlacedButton(tr("Continue"), "step-forward", shell.resume)
        self.button_group = ButtonGroup([self._play], shell.cue)
        self._edition: object = None
        self._take(match)

    def _button(self, place: Place) -> PlacedButton:
        run, note = partial(self.shell.open, place), place.note and tr(place.note)
        return PlacedButton(tr(place.label), place.icon, run, note=note)

    def _entry_button(self, entry: MenuEntry) -> PlacedButton:
        run, note = partial(self._use, entry), tr_content(entry.note)
        return PlacedButton(tr_content(entry.label), entry.icon or "puzzle", run, note=note)

    def _use(self, entry: MenuEntry) -> None:
        self.shell.press(entry.action)
        if self.shell.screen is self:  # its function may have changed its label
            self._make_buttons()

    def _make_buttons(self) -> None:
        def shown(*wanted: Place) -> list[PlacedButton]:
            return [self._button(each) for each in wanted if each.id not in self._branding.hides]

        self._edition = self.shell.session.edition
        added = self.shell.session.window.menu("play")[: places.MOST_PLAY_ENTRIES]
        self._first = [self._play, *([self._continue] if game_files.kept(self._catalog) else [])]
        self._games = [*shown(places.NEW_GAME), *map(self._entry_button, added)]
        self._last = shown(places.MAKE, places.MORE, places.SETTINGS)
        self._paste = self._button(places.PASTE)
        self._paste.note = tr("A mod from a friend")
        self._lay_out()
        self.button_group.set_buttons([*self._first, *self._games, *self._last, self._paste])

    def _lay_out(self) -> tuple[Area, Area]:
        """Give each button its place. Returns the whole menu's, and that of the top five."""
        games = length_of(max(len(self._games), _LEAST_ROWS), _ROW, _GAP)
        menu = Area(0, 0, _WIDTH, _PLAY + min(games, _MOST_FOR_GAMES) + _LAST + _PASTE + 3 * _GAP)
        first, middle, last, paste = menu.column(_PLAY, REST, _LAST, _PASTE, gap=_GAP)
        self._paste.place = paste.place(_WIDTH * 0.6)
        _place(self._first, first.row(*[REST] * len(self._first), gap=_GAP))
        widths = (Share(5 if button.note else 3) for button in self._last)
        _place(self._last, last.row(*widths, gap=_GAP))
        if not self._games:
            return menu, middle
        left, best = middle.row(REST, REST, gap=_GAP)
        _place(self._games, left.column(*[Share(most=_PLAY)] * len(self._games), gap=_GAP))
        return menu, best

    def _take(self, match: Match) -> None:
        """Show the game that Play would start behind the title, adding AIs if it has few snakes."""
        game, self._catalog = match.game, self.shell.session.catalog
        self._ranking = ranking_of(game, self.shell.session.window)
        self._usual = usual_ranking(game.rules, game.catalog)
        self._play.detail = _line_up(game)
        self._branding = self.shell.session.branding
        if sum(not snake.follows for snake in game.snakes) < _CROWD:
            seats = (*game.rules.seats, *[""] * _CROWD)[:_CROWD]
            with suppress(GlowsnakeError):  # the board may have no room for them
                crowded = replace(plan_of(game), seats=seats).start(game.catalog, game.seed)
                match = self.shell.match_of(crowded)
        self.match = match
        self._over_for = match.visibility = 0.0
        match.lit = True
        match.game.autopilot()
        if self._calm:
            match.settle()

    @property
    def _calm(self) -> bool:
        return self.shell.session.options.reduced_motion

    @property
    def still(self) -> bool:
        return (
            self._calm
            and self.button_group.settled
            and self.match.visibility > self.visibility - 0.01
        )

    def on_enter(self) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._take(self.shell.new_match())
        self.button_group.age = 0.0
        self._read_best()
        self._make_buttons()

    def _read_best(self) -> None:
        self.best, self.usual_best = [], 0
        if not game_files.has_scores():
            return
        from glowsnake_frontend.player.records.scores import Scores

        with self.shell.notices.catching():
            scores = Scores(self.shell.notices.add)
            self.best = scores.best(self._ranking, 5)
            if self._ranking.changes:
                self.usual_best = sum(entry.score for entry in scores.best(self._usual, 1))

    def update(self, seconds: float) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._take(self.shell.new_match())
            self._read_best()
        if self._edition != self.shell.session.edition:
            self._make_buttons()
        super().update(seconds)
        self.button_group.update(seconds, calm=self._calm)
        if not self._calm:
            self.match.run(seconds)
            self.match.animation.sounds.clear()
        self._over_for = self._over_for + seconds if self.match.game.over else 0.0
        if self._over_for > _REST:
            self._take(self.shell.new_match())

    def on_key(self, key: str) -> None:
        if key == "escape":
            self.shell.quit()
        elif key == "ctrl+v":
            self._paste.run()
        else:
            self.button_group.on_key(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.button_group.on_mouse(x, y, click=click)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        fill_window(frame)
        paint = Painter(frame, ease_out(self.age * 2 - 0.4))
        room = paint.window.inset(38, 24).trim(top=28)
        (whole, best), branding = self._lay_out(), self._branding
        heights = (Share(most=150), 30) if branding.logo else (Share(3, most=84), Share(1, most=56))
        logo, motto, menu, foot = room.column(*heights, whole.height, 20, gap=16)
        draw_logo(frame, logo.place(_WIDTH), _LOGO_WRITTEN if self._calm else self.age, branding)
        own = branding.motto
        words = (tr("Everything is a mod") if own is None else tr_content(own)).upper()
        paint.faded(0.8).text(motto, words, 16, align=MIDDLE, spacing=7)
        menu = menu.place(_WIDTH)
        self.button_group.draw(frame, menu)
        self._draw_best(
            Painter(frame, ease_out(self.button_group.age * 3.5 - 0.2)), best.put_in(menu)
        )
        hint = tr("{key}: quit", key=key_cap("escape"))
        line = foot.place(min(paint.measure(hint, 14), _WIDTH))
        paint.glowing.pill(line.inset(-20, -10), paint.background, 0.85)
        paint.text(line, hint, 14, paint.dim, align=MIDDLE)

    def _draw_best(self, paint: Painter, area: Area) -> None:
        paint.ground(area)
        head, *lines = area.inset(20, 0).column(*[27] * 6)
        title = tr("Top five").upper()
        rest = paint.text(head, title, 14, paint.accent, bold=True, spacing=2, gap=12)
        ranking = tr_content(self._ranking.title)
        if self._ranking.changes:
            ranking = joined(" · ", (ranking, tr_list(self._ranking.changes)))
        (ranking,) = paint.wrap(now(ranking), 14, rest.width, most=1)
        paint.text(rest, ranking, 14, paint.dim, align=RIGHT)
        if self.usual_best:
            usual = tr("Usual best {score}", score=self.usual_best)
            paint.text(lines.pop(), usual, 14, paint.dim, align=RIGHT)
        for place, line in enumerate(lines, 1):
            number, rest = line.row(26, REST)
            if place > len(self.best):
                paint.faded(0.5).text(number, str(place), 16, paint.dim, bold=True)
                paint.box(rest.place(height=1), paint.dim, 0.2)
                continue
            entry, color = self.best[place - 1], podium_color(place) or paint.dim
            paint.text(number, str(place), 16, color, bold=True)
            rest = paint.text(rest, numeral(entry.score), 18, color, align=RIGHT, bold=True, gap=14)
            paint.text(rest, seat_name(entry.name), 16)


def _place(buttons: Sequence[PlacedButton], areas: Sequence[Area]) -> None:
    for button, area in zip(buttons, areas, strict=True):
        button.place = area


def _line_up(game: Game) -> str:
    """The ruleset and the players in words, such as "Neon · You and a rival"."""
    presets = (
        tr_content(name) for name, seats in game.rules.presets.items() if seats == game.rules.seats
    )
    names = joined(", ", (seat_name(s.name, human=s.human) for s in game.snakes if not s.follows))
    return tr_content(game.rules.name) + " · " + next(presets, names)
