"""A guest's screens: asking to join, waiting in the lobby, and the host's game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake import Direction, GlowsnakeError, Scene
from glowsnake_frontend.audio.sound_bank import SoundBank
from glowsnake_frontend.game_setup.rewinding import Rewind
from glowsnake_frontend.game_setup.seats import NAME_LETTERS
from glowsnake_frontend.net import invitation
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.guest.remote_game import RemoteGame, with_seat_colors
from glowsnake_frontend.net.protocol import Lobby
from glowsnake_frontend.platform import clipboard, keys
from glowsnake_frontend.platform.keymap import Action
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.network import cards
from glowsnake_frontend.screens.network.shared_game import BRIEF_S, SharedGame, waiting_for
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_later
from glowsnake_frontend.ui.bars import draw_bar
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

_CUT_OFF = tr_later("The connection is lost. Trying to get back in…")
_RESULT_S = 5.0
_LONGEST_INVITATION = 500


def _invitation_field(line: str) -> TextField:
    return TextField(
        tr("Invitation"),
        line,
        placeholder=invitation.EXAMPLE,
        longest=_LONGEST_INVITATION,
        hint=tr("Paste it, or type it as the host's lobby shows it."),
    )


class JoinScreen(FormScreen):
    width = 760

    def __init__(self, shell: Shell, typed: str = "", name: str = "") -> None:
        self.guest: Guest | None = None
        self._invitation = _invitation_field(typed)
        self._name = TextField(tr("Your name"), name, placeholder=tr("Guest"), longest=NAME_LETTERS)
        buttons = (
            Choice(tr("Join"), self._join),
            Choice(tr("Paste"), self._paste, key="ctrl+v"),
            Choice(tr("Back"), self._back, key="escape"),
        )
        super().__init__(shell, tr("Join a game"), [self._invitation, self._name], buttons)
        self.message = tr("You play with the host's mods. There is nothing to install.")

    @property
    def still(self) -> bool:
        return self.guest is None and super().still

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.guest and self.guest.joined:
            self.shell.show(WaitingScreen(self.shell, self.guest))
        elif self.guest and (why := self.guest.ended):
            self.guest = None
            self._refuse(why)

    def on_quit(self) -> None:
        self._hang_up()

    def _join(self) -> None:
        self._hang_up()
        address, code = invitation.parse(self._invitation.value)
        try:
            self.guest = Guest(address, code, self._name.value, look=self.shell.session.looks[0])
        except GlowsnakeError as error:
            self._refuse(str(error))
        else:
            self.message = tr("Calling {address}…", address=self.guest.address)

    def _paste(self) -> None:
        line = " ".join(clipboard.copied()[:_LONGEST_INVITATION].split())
        if not line:
            self._refuse(tr("There is nothing to paste. Copy the host's invitation first."))
            return
        self._invitation = _invitation_field(line)
        self.form.set_rows([self._invitation, self._name])
        self.form.move_focus(len(self.form.rows), quietly=True)  # to Join

    def _refuse(self, why: str) -> None:
        self.message = why
        self.shell.notices.add(why)

    def _hang_up(self) -> None:
        if self.guest:
            self.guest.close()
        self.guest = None

    def _back(self) -> None:
        self._hang_up()
        self.shell.show_title()


class WaitingScreen(FormScreen):
    """The lobby, as a guest sees it."""

    networked = True
    width = 760
    most_rows = 3

    def __init__(self, shell: Shell, guest: Guest) -> None:
        self.guest, self.translations = guest, guest.translations
        self._lobby: Lobby | None = None
        match = shell.new_match() if shell.screen.match.remote_assets else shell.backdrop()
        leave = Choice(tr("Leave"), lambda: _leave(shell, guest), key="escape")
        super().__init__(shell, tr("Lobby"), [], [leave], match)

    @property
    def still(self) -> bool:
        return False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        view = self.guest.view
        if isinstance(view, Lobby):
            self._lobby, self.subtitle = view, tr_content(view.description)
            self.title = joined(" + ", map(tr_content, view.title.split(" + ")))
        waiting = tr(
            "You are in. The host at {address} starts the game.", address=self.guest.address
        )
        self.message = (_progress(self.guest) or waiting) if self.guest.connected else tr(_CUT_OFF)
        _follow(self.shell, self.guest, None)

    def on_quit(self) -> None:
        self.guest.close()

    def draw_more(self, paint: Painter, area: Area) -> None:
        if self._lobby:
            safe = self.shell.session.safe_colors
            seats = cards.lobby_cards(self._lobby.places, self._lobby.seat, safe)
            cards.draw_cards(paint.frame, area, seats, self.age)
        if progress := self.guest.progress:
            draw_bar(paint, area.below(6), progress[1], paint.accent, glow=True)


@dataclass(frozen=True)
class _HostAssets:
    """The host's icons and sounds. The window's own icons still come from this machine."""

    remote: RemoteGame
    own: Callable[[str], bytes]

    @property
    def bank(self) -> SoundBank:
        return self.remote.bank

    def asset(self, key: str) -> bytes:
        return self.remote.icons.get(key) or self.own(key)


class VisitedGame(SharedGame):
    hints: Sequence[tuple[str, str]] = (("escape", tr("leave")), ("f11", tr("full screen")))

    def __init__(self, shell: Shell, guest: Guest, remote: RemoteGame, scene: Scene) -> None:
        self.guest, self._remote, self.translations = guest, remote, guest.translations
        match = Match(shell.screen.match.game, shell.animation_of(scene))
        match.remote_assets = _HostAssets(remote, shell.session.catalog.asset)
        match.visibility, match.problems_seen = 0.0, len(match.game.problems)
        sets = {} if remote.seat is None else {remote.seat: list(keys.KEY_SETS)}
        super().__init__(shell, match, sets)
        if remote.seat is None:
            self.hints = ((tr("Watching").upper(), tr("until the next game")), *self.hints)
            shell.notices.add(tr("The game is under way. You will play in the next."), good=True)

    @property
    def actions(self) -> Sequence[Action]:
        """The host's actions, with the first player's keys."""
        remote = self._remote
        return [
            Action(full_id, name, (key,), frozenset(["host"] if is_own else ()))
            for key, (full_id, name, is_own) in zip(
                remote.action_keys, remote.about_actions, strict=False
            )
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if moment := self._remote.moment():
            self.banner = tr("The host has paused the game") if moment.paused else ""
            if self.age > BRIEF_S:
                loading = waiting_for(moment.scene, moment.loading)
                self.banner = _progress(self.guest) or self.banner or loading
            if not self.guest.connected and not self._remote.latest.ended:
                self.banner = tr(_CUT_OFF)
            if self.menu and self.guest.progress:  # a rematch is coming, and the menu would hide it
                self.close_menu()
            scene = with_seat_colors(moment.scene, self.shell.session.safe_colors)
            self.show(
                scene,
                seconds,
                moment.countdown,
                moment.away,
                paused=moment.paused or bool(moment.loading),
            )
        # A headless host leaves as soon as the game ends, so keep the result up for a while.
        if not (self.guest.ended and self._remote.latest.ended and self.over_for < _RESULT_S):
            _follow(self.shell, self.guest, self._remote)

    def command(self, seat: int, meaning: Direction | int) -> None:
        if isinstance(meaning, Direction):
            self.guest.turn(meaning)
        else:
            self.guest.act(meaning, self.aims.get(seat))

    def press(self, seat: int, button: int) -> None:
        self.guest.press(button)

    def rewind(self, how: Rewind) -> None:
        self.guest.rewind(how)

    def choose(self, option: int) -> None:
        if choice := self.choice_cards.choice:
            self.guest.choose(choice, option)

    def interrupt(self) -> None:
        self.open_menu(
            tr("Leave?"),
            tr("The game goes on meanwhile. Only the host can pause it."),
            Choice(tr("Keep playing"), self.close_menu, key="escape"),
            Choice(tr("Leave"), lambda: _leave(self.shell, self.guest)),
        )

    def conclude(self) -> None:
        outlook = self.guest.ended or tr("Stay, and the host can start a rematch.")
        self.open_menu(
            "",
            tr_content(self.match.scene.ended or "") + ". " + outlook,
            Choice(tr("Leave"), lambda: _leave(self.shell, self.guest), key="escape"),
        )

    def on_quit(self) -> None:
        self.guest.close()


def _progress(guest: Guest) -> str:
    if not (progress := guest.progress):
        return ""
    percent = round(progress[1] * 100)
    if progress[0] == "board":
        return tr("Getting the host's board: {number}%", number=percent)
    return tr("Getting the host's sounds and pictures: {number}%", number=percent)


def _follow(shell: Shell, guest: Guest, shown: RemoteGame | None) -> None:
    """Switch to the screen that matches the host's. `shown` is the game on screen, if any."""
    view = guest.view
    if guest.ended:
        shell.notices.add(guest.ended)
        _leave(shell, guest)
    elif isinstance(view, Lobby) and shown:
        shell.show(WaitingScreen(shell, guest))
    elif isinstance(view, RemoteGame) and view is not shown and (moment := view.moment()):
        shell.show(VisitedGame(shell, guest, view, moment.scene))


def _leave(shell: Shell, guest: Guest) -> None:
    guest.close()
    shell.show_title()
