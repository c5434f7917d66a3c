"""What a screen is, and what it can ask of the window."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from glowsnake import Game, Problem, Replay, Scene
from glowsnake_frontend import keys
from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.render.stage import Stage

if TYPE_CHECKING:
    from glowsnake_frontend.audio.bank import Bank
    from glowsnake_frontend.navigation import Place
    from glowsnake_frontend.session import Session
    from glowsnake_frontend.widgets.notices import Notices

_SETTLING = 2.0


class Host(Protocol):
    """Screens go to one another through the host, so none has to import another."""

    session: "Session"
    notices: "Notices"
    screen: "Screen"

    def show(self, screen: "Screen") -> None: ...
    def open(self, place: "Place") -> None: ...
    def show_opened(self, opened: Game | Replay) -> None: ...
    def resume(self) -> None: ...
    def backdrop(self) -> "Match": ...
    def set_option(self, name: str, value: object) -> None: ...
    def new_match(self) -> "Match": ...
    def match_of(self, game: Game) -> "Match": ...
    def stage_of(self, scene: Scene) -> Stage: ...
    def cue(self, cue: str) -> None: ...
    def hear(self, match: "Match") -> None: ...
    def restart(self) -> None: ...
    def save(self) -> None: ...
    def load(self, path: Path | None = None) -> None: ...
    def show_title(self) -> None: ...
    def play(self, match: "Match | None" = None) -> None: ...
    def pause(self, match: "Match") -> None: ...
    def show_result(self, match: "Match") -> None: ...
    def quit(self) -> None: ...


class Borrowed(Protocol):
    """The icons, shaders and sounds of a game that runs elsewhere."""

    @property
    def bank(self) -> "Bank": ...
    def asset(self, key: str) -> bytes: ...


class Match:
    """A game, and its picture in motion."""

    def __init__(self, game: Game, stage: Stage) -> None:
        self.game = game
        self.stage = stage
        self.presence = 1.0
        self.clearing = 0.0
        """As in `Frame`. Both go from screen to screen with the match, so they never jump."""
        self.borrowed: Borrowed | None = None
        """If it is set, `game` is only a stand-in."""
        self._theme: str | None = None
        self.color_blind = False
        self.kept = False
        """Whether it is the game that Continue holds."""
        self.from_file = False
        self.unrecorded = False
        """Whether somebody has played it since its replay was last kept."""
        self.problems_seen = 0
        self._owed_ms = 0.0

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    def dress(self, session: "Session") -> None:
        """Take the player's theme and palette from the next frame on."""
        self._theme, self.color_blind = session.theme, session.options.color_blind

    def _fresh_scene(self) -> Scene:
        return self.game.scene(self._theme, color_blind=self.color_blind)

    def run(self, seconds: float) -> None:
        """Let the game and the picture move."""
        if not self.game.over:
            self.game.advance(self.whole_ms(seconds))
        self.hold(seconds)

    def hold(self, seconds: float) -> None:
        """Let only the picture move."""
        self.stage.update(self._fresh_scene(), seconds)

    def settle(self) -> None:
        """Let everything spring in and die away at once, for a picture that will stand still."""
        self.hold(_SETTLING)
        self.hold(_SETTLING)
        self.stage.sounds.clear()

    def carry_on(self, game: Game) -> None:
        """Go on with the same game under reloaded mods."""
        self.game, self.problems_seen = game, 0
        self.stage.carry_on(self._fresh_scene())

    def new_problems(self) -> tuple[Problem, ...]:
        """The game's problems, each only once."""
        problems = self.game.problems
        seen, self.problems_seen = self.problems_seen, len(problems)
        return problems[seen:]

    def whole_ms(self, seconds: float) -> int:
        """What is left over counts toward the next call."""
        if self.stage.holding:
            return 0
        whole, self._owed_ms = divmod(self._owed_ms + seconds * 1000, 1)
        return int(whole)


class Screen:
    """Keys and gamepad buttons come by name, such as "up", "p", "shift+tab" or "ctrl+z".

    The mouse comes in pixels from the top left.
    """

    hud = True
    foot = 0.0
    """Room that it needs below the HUD."""
    live = True
    """Whether its game takes up edited mods."""
    saves = False
    """Whether its game is the player's own, to be saved."""
    fades_out = False
    """Whether it lingers for a moment over the next screen."""
    networked = False
    """Whether others wait on it, so that it goes on while hidden, and cannot save or load."""
    steers = False
    """Whether keys steer snakes. Rebound keys and gamepads then come as their seats' usual keys."""
    presence = 1.0
    clearing = 0.0

    def __init__(self, host: Host, match: Match) -> None:
        self.host = host
        self.match = match
        self.age = 0.0

    @property
    def still(self) -> bool:
        """Whether the next frame would look like the last, so that none need be drawn."""
        return False

    @property
    def typing(self) -> bool:
        """Whether it wants every letter, so that M does not mute."""
        return False

    @property
    def players(self) -> Sequence[Sequence[str]]:
        """The names of the key sets of each person at this window. Gamepads follow this order."""
        return list(keys.key_sets(self.match.game).values())

    @property
    def action_keys(self) -> Sequence[Sequence[str]]:
        """For each action, each player's key."""
        return [action.key for action in self.match.game.actions.values()]

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.match.presence = approach(self.match.presence, self.presence, 9, seconds)
        self.match.clearing = approach(self.match.clearing, self.clearing, 9, seconds)

    def draw(self, frame: Frame) -> None:
        frame.presence, frame.clearing = self.match.presence, self.match.clearing

    def on_key(self, key: str) -> None:
        """A key has gone down."""

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        """The mouse has moved or clicked."""

    def on_drag(self, x: float, y: float) -> None:
        """The mouse has moved with its button down."""

    def on_release(self, x: float, y: float) -> None:
        """The mouse's button has come up."""

    def on_right_click(self, x: float, y: float) -> None:
        """The mouse's other button has gone down."""

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        """The wheel has turned; away from the player is above zero."""

    def on_text(self, text: str) -> None:
        """Something printable has been typed or pasted."""

    def on_enter(self) -> None:
        """It is being shown, for the first time or again."""

    def on_leave(self) -> None:
        """Another screen is taking its place."""

    def on_quit(self) -> None:
        """The window is closing."""

    def on_reload(self) -> None:
        """Its match has carried on under edited mods."""

    def on_blur(self) -> None:
        """The window has lost the keyboard."""
