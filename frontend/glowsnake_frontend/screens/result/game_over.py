"""The result screen: who won, why the game ended, a name for the scoreboard, and Play again."""

import math
import secrets
from collections.abc import Callable
from functools import partial

from glowsnake import SceneSnake
from glowsnake.blocks import Action, WatchReplay
from glowsnake_frontend.platform import keys
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of, why_unranked
from glowsnake_frontend.player.records.scores import SHOWN, Scores
from glowsnake_frontend.player.records.targets import targets_of
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.leaving import leave
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.result.final_seconds import FinalSeconds
from glowsnake_frontend.screens.result.next_goal import next_goal_rows
from glowsnake_frontend.screens.result.scoreboard import ScoreboardScreen
from glowsnake_frontend.screens.result.standings import result_headline, standings
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import (
    numeral,
    seat_name,
    snake_name,
    tr,
    tr_content,
    tr_list,
)
from glowsnake_frontend.ui.blocks.rows_of import BlockRows
from glowsnake_frontend.ui.controls.form import PITCH
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Remark, Row
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.score_row import ScoreRow

_FIREWORKS, _BETWEEN = 12, 0.22
_DYING_AWAY = 2.0
_FORM_SHARE = 0.54
_HANDS_OFF = 0.6
"""Seconds with no steering, after which keys are taken to be meant for this screen."""


class GameOverScreen(FormScreen):
    key_scope = "pause"
    visibility = 0.3
    width = 600
    heading_size = 56

    def __init__(self, shell: Shell, match: Match, *, fresh: bool = True) -> None:
        """Only a `fresh` result goes on the scoreboard. One from a file does not."""
        scene = match.scene
        self._ranking = ranking_of(match.game, shell.session.window)
        self._scores = Scores(shell.notices.add)
        self._tokens: list[str] = []
        self._signing: dict[Row, Callable[[str], None]] = {}
        ranked = standings(scene)
        self._lines: dict[int, ScoreRow] = {}
        rows: list[Row] = []
        for place, side in enumerate(ranked, 1):
            line = ScoreRow(place, side.name, side.first.score, max(s.first.score for s in ranked))
            line.color, line.focusable = rgb(side.first.color), False
            line.icon = "crown" if side.won else None
            self._lines |= {snake.seat: line for snake in side.snakes}
            rows.append(line)
        buttons = (
            Choice(tr("Play again"), shell.restart, key="r"),
            Choice(tr("Watch replay"), partial(shell.perform, WatchReplay(), match.game)),
            Choice(tr("Scoreboard"), self._show_scores),
            Choice(tr("Start screen"), partial(leave, shell, shell.show_title), key="escape"),
            Choice(tr("Quit"), partial(leave, shell, shell.quit)),
        )
        title, color = result_headline(scene)
        super().__init__(shell, title, [], buttons, match)
        self.color, self.subtitle = color, tr_content(scene.ended or "")
        self.message = why_unranked(match.game)
        fields = self._record() if fresh and not self.message else []
        rows += self._change_rows()
        self._own_rows, self._fields = rows, fields
        self._block_rows = BlockRows(shell, self._press)
        for note in shell.session.window.result_notes(match.game):
            self.subtitle += "  ·  " + tr_content(note)
        self._show_rows()
        if nameless := next((field for field in fields if not field.value), None):
            self.form.move_focus(self.form.rows.index(nameless), quietly=True)
        self._party = any(snake.human and snake.seat in scene.winners for snake in scene.snakes)
        self._fireworks = 0
        self._steering_for = _HANDS_OFF if fresh else 0.0
        self._moving_for = _DYING_AWAY
        self._final_seconds = None
        if match.history.last:
            self._final_seconds = FinalSeconds(
                match.history, match.target_display.targets.best if match.target_display else 0
            )
            self.width = 960

    def _show_rows(self) -> None:
        self._loaded = self.shell.session.catalog
        window, game = self.shell.session.window, self.match.game
        added = self._block_rows.of(window.result_blocks(game))
        self.form.set_rows([*self._own_rows, *added, *next_goal_rows(window, game), *self._fields])

    def _press(self, action: Action | None, value: object = None, /) -> None:
        game = self.match.game
        request = self.shell.session.window.press(action, value, game)
        self._show_rows()
        if request:
            self.shell.perform(request, game)

    def on_enter(self) -> None:
        if self.age:  # back from a page, which may have changed what the blocks show
            self._show_rows()
        super().on_enter()

    def fit_form(self, paint: Painter, width: float) -> None:
        super().fit_form(paint, width)
        if self._final_seconds:
            self.most_rows = max(math.ceil(self.form.height / PITCH), 9)

    def divide(self, page: Area) -> tuple[Area, Area]:
        if not self._final_seconds:
            return page, page
        form, beside = page.row(page.width * _FORM_SHARE, REST, gap=24)
        return form.place(height=self.form.height), beside

    def draw_more(self, paint: Painter, area: Area) -> None:
        if self._final_seconds:
            self._final_seconds.draw(paint.frame, area, self.age)

    def _change_rows(self) -> list[Row]:
        """Rows for the changes that ranked the game separately, and the usual best score."""
        game, changes = self.match.game, tr_list(self._ranking.changes)
        if not self._ranking.changes or why_unranked(game) or self._ranking.is_named:
            return []
        rows: list[Row] = [Remark(tr("Ranked apart, with: {changes}", changes=changes))]
        if best := targets_of(game, self.shell.notices.add, self.shell.session.window).usual_best:
            usual = Row(tr("Usual best"), value=numeral(best))
            usual.icon, usual.focusable = "trophy", False
            rows.append(usual)
        return rows

    def _record(self) -> list[TextField]:
        """Store the scores now, in case the window closes, and return fields for the names."""
        people = [snake for snake in self.match.scene.snakes if snake.human]
        entered = []
        with self.shell.notices.catching():
            for player, snake in enumerate(people):
                if snake.score > 0:
                    token = secrets.token_hex(12)
                    self._scores.add(self._ranking, token, snake.name, snake.score)
                    entered.append((player, snake, token))
            for _, snake, token in entered:
                place = self._scores.place(self._ranking, token)
                self._lines[snake.seat].note = (
                    tr("New best!") if place == 1 else tr("All-time no. {number}", number=place)
                )
            self._keep_replays([token for *_, token in entered])
        fields = []
        for player, snake, token in entered:
            self._tokens.append(token)
            field = TextField(
                tr("Your name")
                if len(people) == 1
                else tr("Name of player {number}", number=player + 1),
                snake.name if snake.name in self.shell.session.names else "",
                placeholder=snake_name(snake),
                hint=tr("Type a name for the scoreboard, and press Enter."),
            )
            self._signing[field] = partial(self._sign, player, snake, token)
            field.icon, field.color = "pen-line", rgb(snake.color)
            fields.append(field)
        return fields

    def _keep_replays(self, tokens: list[str]) -> None:
        catalog = self.shell.session.catalog
        for token in tokens:
            game_files.keep_record(catalog, self.match.game, token)
        fallen = self._scores.best(self._ranking)[SHOWN:]
        game_files.drop_records(catalog, [entry.token for entry in fallen])

    @property
    def listening(self) -> bool:
        """False until the players have stopped steering, so that late turns are not typed."""
        return self._steering_for <= 0

    def on_key(self, key: str) -> None:
        if not self.listening:
            keymap = self.shell.keymap
            usual = keymap.usual(key, "play") if self.typing else key
            if any(keys.meanings(usual, self.key_sets, keymap.action_keys())):
                self._steering_for = _HANDS_OFF
                return
        row = self.form.row
        if key == "enter" and isinstance(row, TextField):
            self._signing[row](row.value)
        super().on_key(key)

    def on_quit(self) -> None:
        """A finished game is not kept for Continue, so an unsaved board goes to the saves."""
        super().on_quit()
        session, draft = self.shell.session, self.match.draft
        if draft and draft.unsaved:
            with self.shell.notices.catching():
                game_files.save(session.catalog, session.new_game_like(self.match.game, draft))

    def on_text(self, text: str) -> None:
        if self.listening:
            super().on_text(text)

    def _sign(self, player: int, snake: SceneSnake, token: str, typed: str) -> None:
        name = typed.strip() or snake.name
        if not snake.team:
            self._lines[snake.seat].label = seat_name(name)
        with self.shell.notices.catching():
            self._scores.sign(token, name)
            self.shell.session.name_player(player, typed.strip())

    def _show_scores(self) -> None:
        self.shell.show(ScoreboardScreen(self.shell, self._ranking, self._tokens))

    @property
    def still(self) -> bool:
        showing = self._final_seconds and self.age < self._final_seconds.seconds + 0.1
        return self._moving_for < 0 and not showing and super().still

    def update(self, seconds: float) -> None:
        if self._loaded is not self.shell.session.catalog:
            self._show_rows()
        super().update(seconds)
        options = self.shell.session.options
        wanted = self._party and not (options.reduced_motion or options.reduced_flashing)
        if wanted and self._fireworks < min(self.age / _BETWEEN, _FIREWORKS):
            self._fire()
        self._moving_for -= seconds
        self._steering_for -= seconds
        self.match.hold(seconds)

    def _fire(self) -> None:
        """Launch a firework, left and right in turn, where the menu does not cover the board."""
        animation, number, (columns, rows) = (
            self.match.animation,
            self._fireworks,
            self.match.scene.size,
        )
        across, down = 0.03 + number * 0.37 % 1 * 0.14, 0.1 + number * 0.618 % 1 * 0.8
        cell = (int(columns * (1 - across if number % 2 else across)), int(rows * down))
        color, reach = self.color or animation.frame_color, rows / 4
        animation.particles.sparks(cell, color, animation.now, count=40, reach=reach)
        animation.particles.ring(cell, color, animation.now, radius=reach * 0.7, seconds=0.7)
        self._fireworks, self._moving_for = number + 1, _DYING_AWAY
