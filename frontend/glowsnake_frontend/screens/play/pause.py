"""The pause menu, and the control panel that it shares with the play screen."""

from functools import partial

from glowsnake import GlowsnakeError
from glowsnake.blocks import MenuEntry
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.platform import keys
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.leaving import leave, restart
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.more import MoreScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import seat_name, tr, tr_content
from glowsnake_frontend.ui.controls.control_panel import Control, ControlPanel
from glowsnake_frontend.ui.controls.menu import Choice, draw_heading
from glowsnake_frontend.ui.controls.rows import Button
from glowsnake_frontend.ui.layouts import REST, START
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts import legend

_WIDTH, _HEIGHT = 920, 516
_MOST_ADDED = 2
_COMING_TO_REST = 1.5  # seconds for scores to finish counting up, and sparks to die


class Commands:
    """The commands of the pause menu and the panel. Any that needs a paused game pauses it."""

    def __init__(self, shell: Shell, match: Match) -> None:
        self._shell = shell
        self._match = match

    def panel(self, *, paused: bool) -> ControlPanel:
        shell, match = self._shell, self._match

        def under_way() -> bool:
            return not match.game.over

        controls = (
            Control(tr("Resume"), "play", lambda: shell.play(match), ("r",), under_way)
            if paused
            else Control(tr("Pause"), "pause", self.pause, ("p",), under_way),
            Control(tr("Save"), "save", shell.save, ("f5",), under_way),
            Control(tr("Load"), "folder-open", self.load, (), under_way),
            Control(tr("Edit"), "pencil", self.edit, ("e",), under_way),
            Control(tr("Add player"), "user-plus", partial(self.join, HUMAN), (), under_way),
            Control(tr("Add AI"), "bot", self.choose_seat, (), under_way),
            Control(tr("Quit"), "power", self.quit),
        )
        return ControlPanel(controls, shell.cue)

    def pause(self) -> None:
        if not isinstance(self._shell.screen, PauseScreen):
            self._shell.pause(self._match)

    def load(self) -> None:
        self.pause()
        self._shell.open(places.SAVES)

    def quit(self) -> None:
        """Ask before quitting, because the button is easy to hit by mistake."""
        shell = self._shell
        go = partial(leave, shell, shell.quit)
        if self._match.game.over:
            go()
        else:
            self.pause()
            detail = tr("Continue will bring this game back.")
            shell.show(ConfirmScreen(shell, tr("Quit?"), detail, tr("Quit"), go))

    def edit(self) -> None:
        self._shell.open(places.EDIT_BOARD)

    def choose_seat(self) -> None:
        self._shell.show(AddSnakeScreen(self._shell, self._match))

    def join(self, seat: str) -> None:
        self.pause()
        game, notices = self._match.game, self._shell.notices
        if seat == HUMAN and sum(snake.human for snake in game.snakes) >= len(keys.KEY_SETS):
            notices.add(
                tr("One keyboard serves at most {number} players.", number=len(keys.KEY_SETS))
            )
            return
        try:
            snake = game.join(seat)
        except GlowsnakeError as error:
            notices.add(tr("Nobody can join: {reason}", reason=tr_content(str(error))))
            return
        self._match.settle()
        name = seat_name(snake.name, human=snake.human)
        news = tr("{name} has joined.", name=name)
        if snake.human:
            label = self._shell.keymap.set_label(keys.key_sets(game)[snake.seat][0])
            news = tr("{name} has joined, with {keys}.", name=name, keys=label)
        notices.add(news, good=True)


class AddSnakeScreen(FormScreen):
    """Picks who joins: a person, or any registered AI. The default AI has the focus."""

    saves = True
    width = 520

    def __init__(self, shell: Shell, match: Match) -> None:
        commands, catalog = Commands(shell, match), match.game.catalog
        ais = sorted(catalog.content("ai").values(), key=lambda ai: ai is not catalog.get("ai"))
        hint = tr("Somebody at this keyboard, or with a gamepad.")
        rows = [Button(tr("A player"), partial(commands.join, HUMAN), hint=hint)]
        for ai in ais:
            rows.append(
                Button(
                    tr_content(ai.name),
                    partial(commands.join, ai.id),
                    value=tr("AI"),
                    hint=tr_content(ai.description),
                )
            )
        for row in rows:
            row.icon = "user" if row is rows[0] else "bot"
        back = Choice(tr("Back"), commands.pause, key="escape")
        super().__init__(shell, tr("Add a snake"), rows, [back], match)
        self.form.move_focus(1 if ais else 0, quietly=True)


class PauseScreen(MenuScreen):
    """The menu and the legend keep clear of the first player's head."""

    saves = True
    visibility = 0.6
    clearing = 0.0

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match, [])
        self._commands = Commands(shell, match)
        self.panel = self._commands.panel(paused=True)
        self._things: list[legend.Thing] = []
        if match.animation.holding or match.animation.visibility < 1:
            match.settle()

    def _list(self) -> None:
        shell, match, commands = self.shell, self.match, self._commands
        choices = [
            Choice(tr("Resume"), lambda: shell.play(match), key="escape"),
            Choice(tr("Restart"), partial(restart, shell)),
            Choice(tr("Save"), shell.save, key="f5"),
            Choice(tr("Load"), commands.load),
            Choice(tr("Edit the board"), commands.edit, key="e"),
            Choice(tr("Add a snake"), commands.choose_seat),
            Choice(tr("Settings"), lambda: shell.open(places.SETTINGS)),
            Choice(tr("Start screen"), partial(leave, shell, shell.show_title), key="q"),
        ]
        if match.game.rules.id in shell.session.window.hidden_rulesets():
            # A page has started it, with the seats that it was designed for.
            choices = [each for each in choices if each.run != commands.choose_seat]
        choices[2:2] = self._added_by_mods()
        self.menu.set_choices(choices)

    def _added_by_mods(self) -> list[Choice]:
        shell, game = self.shell, self.match.game
        entries = shell.session.window.menu("pause", game)
        choices = [Choice(tr_content(each.label), partial(self._use, each)) for each in entries]
        if len(entries) > _MOST_ADDED:
            more = Choice(tr("More"), lambda: shell.show(MoreScreen(shell, self._left_over, game)))
            choices[_MOST_ADDED - 1 :] = [more]
        return choices

    def _left_over(self) -> list[MenuEntry]:
        return self.shell.session.window.menu("pause", self.match.game)[_MOST_ADDED - 1 :]

    def _use(self, entry: MenuEntry) -> None:
        self.shell.press(entry.action, self.match.game)
        if self.shell.screen is self:
            self.on_reload()

    def on_enter(self) -> None:
        self.on_reload()

    def on_reload(self) -> None:
        """A mod may have changed its entries, or the game."""
        if self.age > _COMING_TO_REST:  # until then, `update` follows the game
            self.match.settle()
        self._things = legend.things_on(self.match.game)
        self._list()

    @property
    def still(self) -> bool:
        return self.menu.settled and self.panel.settled and self.age > _COMING_TO_REST

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.panel.update(seconds)
        if self.age <= _COMING_TO_REST:
            self.match.hold(seconds)

    def on_key(self, key: str) -> None:
        super().on_key("escape" if key in ("p", "r") else key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if not self.panel.on_mouse(x, y, click=click):
            super().on_mouse(x, y, click=click)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        paint, layout, animation = (
            Painter(frame, ease_out(self.age * 3)),
            frame.layout,
            self.match.animation,
        )
        people = [m for m in animation.snakes.motions.values() if m.snake.human and m.snake.body]
        for motion in people:
            head = paint.area((*layout.pixel(*motion.head), 0, 0))
            ring = head.inset(-8 - layout.cell * 0.7 / head.unit)
            paint.glowing.ring(ring, 2, rgb(motion.snake.color))
        # By its cell, which stays put while the last glide ends.
        head_x, head_y = layout.pixel(*people[0].snake.body[0]) if people else layout.middle
        left, right = paint.board.around(_WIDTH, _HEIGHT).row(REST, REST)
        far, near = (right, left) if head_x < layout.middle[0] else (left, right)
        heading, menu = far.column(56, self.menu.height, gap=16, align=START)
        draw_heading(frame, heading, tr("Paused"), animation.frame_color, self.age)
        self.menu.draw(frame, menu)
        if self._things:
            middle, height = near.place(legend.WIDTH, 84), legend.height_of(self._things)
            area = middle.above(height) if head_y > layout.middle[1] else middle.below(height)
            legend.draw_legend(paint, area, self._things)
        self.panel.draw(frame)
