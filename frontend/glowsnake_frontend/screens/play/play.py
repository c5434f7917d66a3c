"""The screen on which a local game is played."""

import weakref

from glowsnake import Direction
from glowsnake_frontend.bots.addresses import bots_of, stand_in_notices
from glowsnake_frontend.game_setup.rewinding import Rewind, rewind
from glowsnake_frontend.game_setup.round_pauses import LAST_LOOK_S
from glowsnake_frontend.player.records.rankings import why_unranked
from glowsnake_frontend.player.records.targets import targets_of
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.screens.leaving import restart
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.play.briefing import Briefing
from glowsnake_frontend.screens.play.choice_cards import ChoiceCards
from glowsnake_frontend.screens.play.food_names import FoodNames
from glowsnake_frontend.screens.play.pause import Commands
from glowsnake_frontend.screens.play.starting import Starting
from glowsnake_frontend.screens.play.turn_controls import TurnControls
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.target_display import TargetDisplay
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.control_panel import ControlPanel

_TURN_BASED_BRIEFING_S = 6
"""Then it gives way, since a puzzle is studied before its first move."""


class PlayScreen(Screen):
    saves = True
    steers = True

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match)
        self._commands = Commands(shell, match)
        self.turn_controls = TurnControls(self, self._rewind)
        self._usual_panel = self._commands.panel(paused=False)
        self._starting = Starting(match, shell.cue)
        self.briefing = Briefing()
        self.choice_cards = ChoiceCards(self._choose, shell.cue)
        self._over_for = self._briefed_for = 0.0
        self._connect_bots()
        self.food_names = FoodNames(shell.session.known)
        if why_unranked(match.game):
            match.target_display = None
        elif not match.target_display:
            match.target_display = TargetDisplay(
                targets_of(match.game, shell.notices.add, shell.session.window), match.scene
            )

    @property
    def panel(self) -> ControlPanel:
        return self.turn_controls.panel if self.match.scene.turns else self._usual_panel

    @property
    def waiting(self) -> bool:
        """Whether the game waits for somebody to steer."""
        return self._starting.waiting(self.key_sets)

    @property
    def _opens_a_turn_based_game(self) -> bool:
        game = self.match.game
        is_untouched = not (game.moves or game.undoable or game.redoable)
        return game.waiting and is_untouched and self._briefed_for < _TURN_BASED_BRIEFING_S

    @property
    def board_in_use(self) -> bool:
        return self.steers and not self.waiting

    @property
    def held(self) -> bool:
        """Whether it waits, or counts down."""
        return self._starting.held(self.key_sets)

    def command(self, seat: int, meaning: Direction | int) -> None:
        if isinstance(meaning, Direction):
            for each, way in self._starting.steer(seat, meaning, self.key_sets).items():
                super().command(each, way)
        elif not self.waiting:
            super().command(seat, meaning)

    def on_leave(self) -> None:
        self.shell.session.remember_known()
        self.shell.session.profile.keep(self.match.game)

    def on_quit(self) -> None:
        self.on_leave()

    def on_reload(self) -> None:
        self.match.target_display = None

    def finish(self) -> None:
        self.shell.show_result(self.match)

    def restart(self) -> None:
        restart(self.shell)

    def _choose(self, option: int) -> None:
        if self.match.game.choice:  # reloaded mods may have dropped it since the last frame
            self.match.game.choose(option)
            self.match.unrecorded = True

    def _rewind(self, how: Rewind) -> None:
        game = self.match.game
        if how == "restart" and (game.altered or not (game.undoable or game.redoable)):
            self.restart()
            return
        if trouble := rewind(game, how):
            self.shell.notices.add(sentence(tr_content(trouble)))
        if how == "give_up":
            self.shell.session.profile.keep(game)
            self.match.hold(0)
            self.finish()

    def _connect_bots(self) -> None:
        """Connect to the bots of a new game.

        Loaded games have none, since files store no addresses.
        """
        match, plan = self.match, self.shell.session.plan
        if match.from_file:
            for notice in () if match.unrecorded else stand_in_notices(match.game):
                self.shell.notices.add(notice)
        elif (
            plan and not (match.bots or match.request) and (bots := bots_of(match.game, plan.seats))
        ):
            match.bots = bots
            weakref.finalize(match, bots.close).atexit = False  # `Bots` cleans up at exit by itself

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._usual_panel.update(seconds)
        match = self.match
        self.choice_cards.update(match.animation, self.key_sets, seconds)
        self.steers = not self.choice_cards.open
        covered = self.choice_cards.hides_the_board
        self.visibility, self.clearing = (0.5, 0.88) if covered else (1.0, 0.0)
        covered = bool(self.choice_cards.choice) or match.animation.holding
        briefs = (self.waiting or self._opens_a_turn_based_game) and not covered
        self._briefed_for += seconds if briefs else 0
        self.briefing.update(match.animation, seconds, waiting=briefs)
        self.turn_controls.update(seconds, briefing=briefs)
        if running := self._starting.update(self.key_sets, seconds):
            self.food_names.update(match.game, seconds)
            match.run(seconds)
            match.unrecorded = True
            match.history.note(match.scene)
            if match.target_display:
                match.target_display.celebrate(match.animation, self.shell.cue)
            while match.bots and match.bots.news:
                self.shell.notices.add(match.bots.news.pop(0))
        else:
            match.hold(seconds)
        if running or match.animation.holding:  # a round's opening sound waits for its start
            self.shell.play_sounds(match)

        if match.game.over and not match.game.undoable:
            if not self._over_for:
                self.shell.session.profile.keep(match.game)
            self._over_for += seconds
            if self._over_for > LAST_LOOK_S:
                self.finish()

    def on_key(self, key: str) -> None:
        if self.turn_controls.on_key(key):
            return
        if self.match.game.over:
            if key in ("enter", "escape"):
                self.finish()
        elif key in ("p", "escape"):
            self.shell.cue("back")
            self.shell.pause(self.match)
        elif key == "e":
            self.shell.cue("press")
            self._commands.edit()
        elif self.choice_cards.open:
            self.choice_cards.on_key(key)
        else:
            self.steer(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.choice_cards.on_mouse(x, y, click=click)
        self.panel.on_mouse(x, y, click=click)

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        self.turn_controls.on_scroll(steps)

    def on_blur(self) -> None:
        if not (self.match.game.over or self.match.scene.turns):  # that waits by itself
            self.shell.pause(self.match)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        keymap, sets = self.shell.keymap, self.key_sets
        names = {seat: [*map(keymap.set_label, own)] for seat, own in sets.items()}
        if not self.choice_cards.choice:
            self._starting.draw(frame, keymap.seat_labels(sets))
            self.briefing.draw(frame, self.match.game, names)
            if not self.held:
                self.food_names.draw(frame)
        self.choice_cards.draw(frame)
        (self.turn_controls if self.match.scene.turns else self.panel).draw(frame)
