"""What a screen is, and what it can ask of the window."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from glowsnake import Catalog, Cell, Direction, Game, Replay, Scene
from glowsnake.blocks import Action as ModAction
from glowsnake.internal import Request
from glowsnake_frontend.platform import keys
from glowsnake_frontend.platform.keymap import Action, Keymap, Scope
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.places import Place
from glowsnake_frontend.ui.notices import Notices


class Shell(Protocol):
    """What a screen can ask of the window. Screens open places, and need not import each other."""

    session: Session
    notices: Notices
    screen: "Screen"
    fetched_pictures: dict[str, bytes]
    """Pictures from the player's sources, by the keys under which they can be drawn as icons."""

    @property
    def keymap(self) -> Keymap: ...
    def show(self, screen: "Screen") -> None: ...
    def open(self, place: Place) -> None: ...
    def press(self, action: ModAction | None, game: Game | None = None) -> None: ...
    def perform(self, request: Request, game: Game | None) -> None: ...
    def show_opened(self, opened: Game | Replay) -> None: ...
    def resume(self) -> None: ...
    def backdrop(self) -> Match: ...
    def set_option(self, name: str, value: object) -> None: ...
    def reload(self, edits: Collection[Edit]) -> None: ...
    def reload_own_change(self, breaks: Collection[str]) -> None: ...
    def new_match(self) -> Match: ...
    def match_of(self, game: Game) -> Match: ...
    def animation_of(self, scene: Scene) -> Animation: ...
    def cue(self, cue: str) -> None: ...
    def play_sounds(self, match: Match) -> None: ...
    def restart(self) -> None: ...
    def save(self) -> None: ...
    def load(self, path: Path | None = None) -> None: ...
    def show_title(self) -> None: ...
    def play(self, match: Match | None = None) -> None: ...
    def pause(self, match: Match) -> None: ...
    def show_result(self, match: Match) -> None: ...
    def quit(self) -> None: ...


class Screen:
    """Keys and gamepad buttons come by their usual names, such as "p", "shift+tab" or "ctrl+z".

    The mouse comes in pixels from the top left.
    """

    hud = True
    camera = True
    """Whether, with the HUD, a large board is seen through views that follow the players."""
    foot = 0.0
    """The room that the screen needs below the HUD, in units."""
    live = True
    """Whether its game is carried over when mods are reloaded."""
    saves = False
    """Whether its game is the player's own, and so can be saved."""
    is_menu = False
    """Whether it is a menu, which fades out over the next screen."""
    translations: Sequence[bytes] = ()
    """A host's `.po` files, for the content of mods that are not on this machine."""
    own_catalog: Catalog | None = None
    """Where its own pictures are, if a mod has been switched on for it alone."""
    networked = False
    """Whether it is a network game. If so, it runs while hidden, and cannot save or load."""
    works_on_mods = False
    """Whether a thread of its own is reading or changing the mods. A reload waits for it."""
    steers = False
    """Whether keys steer snakes. Rebound keys and gamepads then arrive as seats' default keys."""
    key_scope: Scope = "menu"
    """Which of the player's shortcuts apply on a screen that does not steer."""
    takes_any_key = False
    """Whether keys arrive exactly as pressed, with no rebinding and no shortcuts."""
    own_font = False
    """Whether it ignores the theme's font, whose letters could spell other words."""
    by_pad = False
    """Whether the last press came from a gamepad. The window sets it."""
    visibility = 1.0
    clearing = 0.0

    def __init__(self, shell: Shell, match: Match) -> None:
        self.shell = shell
        self.match = match
        self.age = 0.0
        self.aims: Mapping[int, Cell] = {}
        """The cell that each seat's mouse or cursor is on."""

    @property
    def waiting(self) -> bool:
        """Whether its game starts only once the players have steered."""
        return False

    @property
    def still(self) -> bool:
        """Whether the next frame would look like the last, so that none need be drawn."""
        return False

    @property
    def board_in_use(self) -> bool:
        """Whether the board must stay where it is, and so cannot make room for notices."""
        return self.steers

    @property
    def typing(self) -> bool:
        """Whether it is taking typed text, in which case M does not mute."""
        return False

    @property
    def key_sets(self) -> Mapping[int, Sequence[str]]:
        """The key sets of each seat that is played at this window. Gamepads follow this order."""
        return keys.key_sets(self.match.game)

    @property
    def actions(self) -> Sequence[Action]:
        game = self.match.game
        return [
            Action(each.id, each.name, each.key, frozenset([game.rules.id] if each.ruleset else ()))
            for each in game.actions.values()
        ]

    def steer(self, key: str) -> None:
        """Turn or act, for whichever players this key belongs to."""
        for seat, meaning in keys.meanings(key, self.key_sets, self.shell.keymap.action_keys()):
            self.command(seat, meaning)

    def command(self, seat: int, meaning: Direction | int) -> None:
        """Turn a seat's snake, or use the action at this index."""
        game = self.match.game
        if isinstance(meaning, Direction):
            game.turn(game.snakes[seat], meaning)
        elif game.snakes[seat].alive:
            game.act(game.snakes[seat], list(game.actions)[meaning], self.aims.get(seat))

    def press(self, seat: int, button: int) -> None:
        """Press a panel's button for a seat."""
        self.match.game.press(self.match.game.snakes[seat], button)

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.match.visibility = approach(self.match.visibility, self.visibility, 9, seconds)
        self.match.clearing = approach(self.match.clearing, self.clearing, 9, seconds)

    def draw(self, frame: Frame) -> None:
        frame.visibility, frame.clearing = self.match.visibility, self.match.clearing

    def serve_network(self, seconds: float) -> None:
        """Keep serving the other players while a dialog covers this `networked` screen."""

    def on_key(self, key: str) -> None:
        """A key has gone down."""

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        """The mouse has moved or clicked."""

    def on_drag(self, x: float, y: float) -> None:
        """The mouse has moved with its button down."""

    def on_release(self, x: float, y: float) -> None:
        """The left mouse button has been released."""

    def on_right_click(self, x: float, y: float) -> None:
        """The right mouse button has been pressed."""

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        """The wheel has turned; away from the player is above zero."""

    def on_text(self, text: str) -> None:
        """Something printable has been typed or pasted."""

    def on_enter(self) -> None:
        """The screen is being shown, for the first time or again."""

    def on_leave(self) -> None:
        """Another screen is taking its place."""

    def on_quit(self) -> None:
        """The window is closing."""

    def on_reload(self) -> None:
        """The screen's match has been carried over to reloaded mods."""

    def on_blur(self) -> None:
        """The window has lost the keyboard focus."""
