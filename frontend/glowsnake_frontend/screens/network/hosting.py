"""The host's screens: the lobby, and the game that it runs for all."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from glowsnake import GlowsnakeError, SceneSnake
from glowsnake.tools import result_of
from glowsnake_frontend.game_setup.looks import dressed_scene
from glowsnake_frontend.game_setup.rewinding import Rewind, rewind
from glowsnake_frontend.game_setup.seats import HUMAN, MOST_SEATS, NAME_LETTERS
from glowsnake_frontend.net.host.broadcast import with_keys
from glowsnake_frontend.net.host.hosting import Hosting
from glowsnake_frontend.net.host.lineup import Lineup
from glowsnake_frontend.net.host.result_lines import result_lines
from glowsnake_frontend.platform import clipboard, keys
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.twists import twists_of
from glowsnake_frontend.render.colors import mix
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.network import cards
from glowsnake_frontend.screens.network.shared_game import BRIEF_S, SharedGame, waiting_for
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.start.twists import TwistsScreen
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.ui.controls.form import PITCH
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Row
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_INVITATION = 82  # units
_ROWS = 6
_NEWS_S = 4.0


class HostScreen(FormScreen):
    networked = True
    width = 760
    most_rows = 11

    def __init__(self, shell: Shell, hosting: Hosting | None = None) -> None:
        """If `hosting` is None, start listening, and raise `GlowsnakeError` if that fails."""
        if hosting is None:
            plan = shell.session.plan_of(shell.session.new_game())
            catalog = plan.catalog(shell.session.catalog)
            lineup = Lineup(catalog, plan.ruleset, tuple(plan.seats or ()))
            hosting = Hosting(shell.session.host_options, lineup)
        self.hosting = hosting
        self._roster = roster = hosting.roster
        roster.start_game = shell.session.profile.start_game
        roster.wear(shell.session.looks)
        roster.arrange(roster.lineup)
        buttons = (
            Choice(tr("Start"), lambda: shell.show(HostedGame(shell, hosting))),
            Choice(tr("Copy invitation"), self._copy_invitation, key="ctrl+c"),
            Choice(tr("Stop hosting"), lambda: _stop(shell, hosting), key="escape"),
        )
        super().__init__(shell, tr("Host a game"), [], buttons)
        self._catalog = shell.session.catalog
        self._mod = shell.session.plan_of(roster.next_game).mod
        ais, usual = self._catalog.content("ai"), self._catalog.get("ai")
        self._ai: str = next(
            (s for s in roster.lineup.seats if s in ais), usual.id if usual else ""
        )
        self._previewed: object = None
        self._follow()
        others = ", ".join(hosting.addresses[1:4])
        self._news_at = -_NEWS_S
        self._advice = tr("Friends choose Join, and paste or type the invitation.") + (
            " " + tr("On another network or a VPN: {addresses}", addresses=others) if others else ""
        )

    @property
    def still(self) -> bool:
        return False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.serve_network(seconds)
        if self._catalog is not self.shell.session.catalog:
            self._catalog = self.shell.session.catalog
            self._change(catalog=self._catalog)
        while self.hosting.news:
            self.message, self._news_at = self.hosting.news.pop(0), self.age
            self.shell.cue("press")
        if self.age > self._news_at + _NEWS_S:
            self.message = self._advice
        if self._previewed is not self._roster.next_game:
            self._follow()

    def serve_network(self, seconds: float) -> None:
        self.hosting.listen(seconds)
        self.hosting.publish()

    def on_quit(self) -> None:
        self.hosting.close()

    def divide(self, page: Area) -> tuple[Area, Area]:
        above, form = page.column(REST, _ROWS * PITCH)
        return form, above

    def draw_more(self, paint: Painter, area: Area) -> None:
        invitation, lobby = area.trim(top=-6).column(_INVITATION, REST)
        label, words = invitation.column(20, 48, align=START)
        paint.text(label, tr("Invitation").upper(), 13, paint.dim, align=MIDDLE)
        line, bright = self.hosting.invitation, mix(paint.ink, paint.accent, 0.25)
        size = 36 if paint.measure(line, 36, bold=True) <= words.width else 18
        paint.text(words, line, size, bright, align=MIDDLE, bold=True)
        seats = cards.lobby_cards(self._roster.places, None, self.shell.session.safe_colors)
        cards.draw_cards(paint.frame, lobby, seats, self.age)

    def _copy_invitation(self) -> None:
        clipboard.copy(self.hosting.invitation)
        self.shell.notices.add(tr("The invitation is copied. Send it to your friends."), good=True)

    def _follow(self) -> None:
        """Show the next game's board behind the form, and offer only seats that are free."""
        before, self._previewed = self.match, self._roster.next_game
        self.match = self.shell.match_of(self._roster.next_game)
        self.match.visibility, self.match.clearing = before.visibility, before.clearing
        self.match.settle()
        rows = self._rows()
        # A guest's arrival must not wipe out a name that is half typed.
        self.form.set_rows([*rows[:-1], *(self.form.rows or rows)[-1:]])

    def _rows(self) -> list[Row]:
        lineup, rules = self._roster.lineup, self._roster.next_game.rules
        people = lineup.seats.count(HUMAN)
        ais, room = (
            [seat for seat in lineup.seats if seat != HUMAN],
            MOST_SEATS - len(self.hosting.guests),
        )
        rulesets = [
            (key, tr_content(each.name)) for key, each in lineup.catalog.content("ruleset").items()
        ]
        kinds = [(key, tr_content(each.name)) for key, each in lineup.catalog.content("ai").items()]

        def counts(least: int, most: int) -> list[tuple[int, str]]:
            return [
                (count, str(count) if count else tr("None")) for count in range(least, most + 1)
            ]

        def seat(people: int, ais: list[str]) -> None:
            self._change(seats=(*[HUMAN] * people, *ais))

        def choose_ai(ai: str) -> None:
            self._ai = ai
            seat(people, [ai] * len(ais))

        plan = Plan(rules.id, lineup.seats, lineup.rules, mod=self._mod, twists=lineup.twists)
        mix = joined(", ", (tr_content(t.name) for t in twists_of(lineup.catalog, plan) if t.on))

        def choose_twists() -> None:
            self.shell.show(TwistsScreen(self.shell, plan, lambda p: self._change(twists=p.twists)))

        return [
            Chooser(
                tr("Ruleset"),
                rulesets,
                rules.id,
                lambda ruleset: self._change(ruleset=ruleset),
                hint=tr_content(rules.description),
            ),
            Button(
                tr("Twists"),
                choose_twists,
                value=mix or tr("None"),
                hint=tr("Guests need none of them."),
            ),
            Chooser(
                tr("Players here"),
                counts(0 if ais else 1, min(len(keys.KEY_SETS), room - len(ais))),
                people,
                lambda count: seat(count, ais),
                hint=tr("People at this keyboard."),
            ),
            Chooser(
                tr("AIs"),
                counts(0 if people else 1, room - people if kinds else 0),
                len(ais),
                lambda count: seat(people, (ais + [self._ai] * count)[:count]),
                hint=tr("Each takes a seat that a guest could have."),
            ),
            Chooser(tr("Kind of AI"), kinds, self._ai, choose_ai),
            TextField(
                tr("Your name"),
                lineup.name,
                done=lambda name: self._change(name=name),
                placeholder=tr("Host"),
                longest=NAME_LETTERS,
            ),
        ]

    def _change(self, **changes: Any) -> None:
        try:
            self._roster.arrange(replace(self._roster.lineup, **changes))
        except GlowsnakeError as error:
            if self.form.row:
                self.form.row.error = tr_content(str(error))
            else:
                self.shell.notices.add(str(error))


class HostedGame(SharedGame):
    hints = (("p", tr("pause for all")), ("f11", tr("full screen")))

    def __init__(self, shell: Shell, hosting: Hosting) -> None:
        self.hosting = hosting
        game = hosting.start()
        super().__init__(shell, shell.match_of(game), keys.key_sets(game, hosting.roster.own_seats))
        self.match.visibility = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        hosting, match = self.hosting, self.match
        hosting.listen(seconds)
        if hosting.running:
            hosting.advance(match.take_whole_ms(seconds))
            match.unrecorded = True
        if match.game.ended and not (match.game.undoable or hosting.result):
            hosting.result = result_of(match.game, match.game.ended)
            window = self.shell.session.window
            window.record(match.game)  # first, since the result may show what has been recorded
            hosting.result_lines = result_lines(window, match.game)
        looks, theme = hosting.roster.looks_in(match.game), self.shell.session.theme
        scene = dressed_scene(match.game, looks, theme, color_blind=match.color_blind)
        hosting.publish(scene)
        while hosting.news:
            self.shell.notices.add(hosting.news.pop(0), good=True)
        snakes = tuple(map(self._seen_from_here, scene.snakes))
        scene = replace(scene, snakes=snakes, result=hosting.result_lines)
        self.banner = waiting_for(scene, hosting.loading) if self.age > BRIEF_S else ""
        paused = hosting.paused or bool(hosting.loading)
        self.show(scene, seconds, hosting.countdown, hosting.away, paused=paused)

    def interrupt(self) -> None:
        self.hosting.paused = True
        self.open_menu(
            tr("Paused"),
            tr("Guests can get back in with {invitation}", invitation=self.hosting.invitation),
            Choice(tr("Resume"), self._resume, key="escape"),
            self._ending(tr("Lobby"), self._to_lobby),
            self._ending(tr("Stop hosting"), lambda: _stop(self.shell, self.hosting)),
        )

    def _ending(self, label: str, run: Callable[[], None]) -> Choice:
        """It asks first, since a network game is not kept for Continue."""

        def ask() -> None:
            cancel = Choice(tr("Cancel"), self.interrupt, key="escape")
            self.open_menu(
                tr("End the game?"), tr("It ends for everybody."), cancel, Choice(label, run)
            )

        return Choice(label, ask)

    def rewind(self, how: Rewind) -> None:
        if not self.hosting.result:
            rewind(self.match.game, how)

    def choose(self, option: int) -> None:
        if (choice := self.match.game.choice) and choice.seat in self.key_sets:
            self.match.game.choose(option)
            self.match.unrecorded = True

    def conclude(self) -> None:
        self._keep_replay()
        self.open_menu(
            "",
            tr_content(self.match.scene.ended or ""),
            Choice(
                tr("Rematch"),
                lambda: self.shell.show(HostedGame(self.shell, self.hosting)),
                key="r",
            ),
            Choice(tr("Lobby"), self._to_lobby, key="escape"),
        )

    def on_key(self, key: str) -> None:
        super().on_key("escape" if key == "p" and self.hosting.paused else key)

    def on_leave(self) -> None:
        self._keep_replay()

    def on_quit(self) -> None:
        self.hosting.close()
        self._keep_replay()

    def _seen_from_here(self, snake: SceneSnake) -> SceneSnake:
        if not snake.human or snake.seat in self.key_sets:
            return snake
        no_keys = [""] * len(self.match.game.actions)
        return replace(with_keys(snake, self.match.game, no_keys), human=False)

    def _resume(self) -> None:
        self.hosting.count_down()
        self.close_menu()

    def _to_lobby(self) -> None:
        self._keep_replay()
        self.hosting.to_lobby()
        self.shell.show(HostScreen(self.shell, self.hosting))

    def _keep_replay(self) -> None:
        self.shell.session.profile.keep(self.match.game)
        if self.match.unrecorded:
            self.match.unrecorded = False
            with self.shell.notices.catching():
                game_files.keep_replay(self.shell.session.catalog, self.match.game)


def _stop(shell: Shell, hosting: Hosting) -> None:
    hosting.close()
    shell.show_title()
