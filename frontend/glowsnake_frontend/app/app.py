"""The app: it owns the window's parts, and switches between screens."""

import sys
from collections.abc import Collection, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet
from pyglet.window import BaseWindow

from glowsnake import Game, GlowsnakeError, Problem, Replay, Scene, printable
from glowsnake.blocks import Action
from glowsnake.internal import Request
from glowsnake_frontend.app.assets import Assets
from glowsnake_frontend.app.autosave import Autosave
from glowsnake_frontend.app.consent import Consent
from glowsnake_frontend.app.frame_clock import FrameClock
from glowsnake_frontend.app.game_words import changes_in_words, ending_in_words
from glowsnake_frontend.app.input.controls import Controls
from glowsnake_frontend.app.live_play import LivePlay
from glowsnake_frontend.app.navigation import go_to, result_of
from glowsnake_frontend.app.reloading import Reloading
from glowsnake_frontend.app.soundtrack import Soundtrack
from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.game_setup.looks import by_seat, dressed_scene
from glowsnake_frontend.platform import log_file
from glowsnake_frontend.platform.gamepads import Pads
from glowsnake_frontend.platform.keymap import Keymap
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.player.file_watcher import Edit, Watcher
from glowsnake_frontend.player.languages import LanguageLoader
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.gl.quality import Quality
from glowsnake_frontend.render.icons.atlas import is_bundled
from glowsnake_frontend.render.renderer import Renderer
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.places import Place
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.screens.start.title import TitleScreen
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.fading import add_faded
from glowsnake_frontend.ui.notices import Notices, brief

if TYPE_CHECKING:
    from glowsnake_frontend.app.saving import Saving

_LOOK_FOR_EDITS = 0.1
_LOOK_FOR_PADS = 0.5  # seconds to wait, because the search is slow
_FADE_OUT_S = 0.12


class App:
    """The `Shell` that screens talk to. Show a screen, then call `run`."""

    screen: Screen

    def __init__(self, window: BaseWindow, session: Session) -> None:
        self._window = window
        self.session = session
        session.window.changes_in_words = changes_in_words
        session.window.ending_in_words = ending_in_words
        self.notices = Notices()
        self.speaker = Speaker(self._report)
        self._live_play = LivePlay(session.window, self.notices, self.speaker, self._show_problems)
        self._soundtrack = Soundtrack(self.speaker, session)
        self.renderer = Renderer(session.catalog.asset, self._report)
        self.renderer.icons.trusts = lambda key, picture: is_bundled(session.catalog, key, picture)
        self.renderer.icons.waits = False
        self.clock = FrameClock(self, window)
        self._assets = Assets(self.renderer, self.speaker)
        self.fetched_pictures = self._assets.fetched
        self._reloading = Reloading(self, self._follow_options, self._show_problems)
        self._autosave = Autosave(session, self._fail)
        self._consent = Consent(self, partial(self.reload, [Edit.MODS]))
        self._leaving: Screen | None = None
        self._fade_left_s = 0.0
        self._focus_lost = False
        self._watcher: Watcher | None = None
        self._edition = session.edition
        self._language_loader = LanguageLoader()
        self._follow_options()
        self._show_problems(session.catalog.problems)
        window.set_minimum_size(480, 360)
        self.controls = Controls(self, window, self.clock.wake)
        self.pads = Pads(self.controls, self._report)
        window.push_handlers(self, self.clock, self.controls)

    def run(self, watcher: Watcher) -> None:
        def look_for_edits(_: float) -> None:
            if self._edition != self.session.edition:  # a still screen would sleep through midnight
                self.clock.wake()
            if self.screen.works_on_mods:
                return
            try:
                if edits := watcher.edits(self.session.catalog, self.screen.match.game.catalog):
                    self.reload(edits)
            except GlowsnakeError as error:
                self._report(str(error))

        self._watcher = watcher
        self.clock.after_frame.append(watcher.start)  # its imports would delay the first frame
        pyglet.clock.schedule_once(lambda _: self.pads.start(), _LOOK_FOR_PADS)
        pyglet.clock.schedule_interval(look_for_edits, _LOOK_FOR_EDITS)
        try:
            self.clock.run()
        finally:
            pyglet.clock.unschedule(look_for_edits)
            self.screen.on_quit()
            self.session.window.keep_counts()
            self._autosave.keep_unfinished()
            self.speaker.stop_voices()
            self.speaker.music.stop()
            watcher.stop()

    def quit(self) -> None:
        self.clock.stop()

    @property
    def keymap(self) -> Keymap:
        return self.controls.keymap

    @property
    def still(self) -> bool:
        parts = (self.screen, self.notices, self.controls, self.renderer.icons)
        return all(part.still for part in parts) and not self._leaving

    def update(self, seconds: float) -> None:
        self._edition = self.session.edition
        if self._focus_lost:
            self._focus_lost = False
            self.screen.on_blur()
        self._follow_language()
        self._consent.follow()
        self.controls.debug.update(self.screen.match.game, seconds)
        self._fade_left_s -= seconds
        self.controls.update(seconds)
        self._live_play.follow(self.screen)
        self.screen.update(seconds)
        self._live_play.follow(self.screen)
        self._live_play.record(self.screen.match)
        self._live_play.pass_on_news()
        self._soundtrack.follow(self.screen)
        self._show_problems(self.screen.match.new_problems())
        while self.session.profile.news:
            self._report(self.session.profile.news.pop(0))
        self.notices.update(
            seconds,
            over_board=self.screen.board_in_use,
            under_mouse=self.controls.rests_on_click,
            calm=self.session.options.reduced_motion,
        )

    def press(self, action: Action | None, game: Game | None = None) -> None:
        """Press what a mod has added to a menu. `game` is the one that is paused or over."""
        if request := self.session.window.press(action, game=game):
            self.perform(request, game)

    def perform(self, request: Request, game: Game | None) -> None:
        from glowsnake_frontend.app.requests import perform  # the start screen need not wait

        perform(self, request, game)

    def show(self, screen: Screen) -> None:
        """Every change of screen comes through here."""
        left = getattr(self, "screen", screen)
        if left is not screen:
            left.on_leave()
            self.session.window.keep_counts()
            self._leaving, self._fade_left_s = left, _FADE_OUT_S if left.is_menu else 0.0
        self.controls.let_go()
        self._autosave.follow(screen)
        self.screen = screen
        screen.on_enter()
        self._follow_game()

    def open(self, place: Place) -> None:
        try:
            go_to(place, self)
        except GlowsnakeError as error:
            self._fail(error)

    def match_of(self, game: Game) -> Match:
        session, color_blind = self.session, self.session.options.color_blind
        looks = by_seat(game, session.looks)
        scene = dressed_scene(game, looks, session.theme, color_blind=color_blind)
        match = Match(game, self.animation_of(scene))
        match.use_theme(self.session)
        return match

    def animation_of(self, scene: Scene) -> Animation:
        return self.renderer.animation(scene)

    def new_match(self) -> Match:
        return self.match_of(self.session.new_game())

    def backdrop(self) -> Match:
        """The match to show behind a menu: the current one, with its animations finished."""
        if not self.screen.match.remote_assets:
            self.screen.match.settle()
        return self.screen.match

    def show_title(self, background: Game | None = None) -> None:
        self._autosave.keep_unfinished()
        self.session.drop_twists()
        self.show(TitleScreen(self, self.match_of(background or self.session.new_game())))

    def play(self, match: Match | None = None) -> None:
        """Continue a match, or start a new one."""
        from glowsnake_frontend.screens.play.play import (
            PlayScreen,  # the start screen need not wait
        )

        if match is None:
            match = self.new_match()
            match.visibility = 0.0
        self.show(PlayScreen(self, match))

    def restart(self) -> None:
        """Start the game on screen again."""
        last = self.screen.match
        if last.request and self.session.awaiting_consent(last.request):  # switched off since
            self.perform(last.request, None)
            return
        draft = last.draft or (Draft.of(last.game) if "edited" in last.game.altered else None)
        try:
            match = self._again(last, draft)
        except GlowsnakeError as error:
            self.notices.add(str(error))
            if not draft:  # the usual game must not take the place of a board that was drawn
                self.play()
            return
        match.visibility = 0.0
        self.play(match)

    def _again(self, last: Match, draft: Draft | None) -> Match:
        """A new match, made in the way that the last one was."""
        if last.request and not draft:
            match = self.match_of(self.session.requested_game(last.request))
            match.request = last.request
        elif draft or last.from_file or self.session.window.started_by(last.game):
            match = self.match_of(self.session.new_game_like(last.game, draft))
            match.from_file, match.draft = True, draft
        else:
            match = self.new_match()
        return match

    def pause(self, match: Match) -> None:
        from glowsnake_frontend.screens.play.pause import PauseScreen

        self.show(PauseScreen(self, match))

    def show_result(self, match: Match) -> None:
        self._live_play.record(match)
        self.show(result_of(self, match, fresh=True))

    @cached_property
    def _saving(self) -> "Saving":
        from glowsnake_frontend.app.saving import Saving  # the start screen need not wait

        return Saving(self, self._fail)

    def resume(self) -> None:
        self._saving.resume()

    def show_opened(self, opened: Game | Replay) -> None:
        self._saving.show_opened(opened)

    def save(self) -> None:
        self._saving.save()

    def load(self, path: Path | None = None) -> None:
        self._saving.load(path)

    def reload(self, edits: Collection[Edit]) -> None:
        """Apply edited mods, options or translations."""
        self.clock.wake()
        if Edit.TRANSLATIONS in edits:
            self._language_loader = LanguageLoader()
            self._follow_language()
        self._reloading.apply(edits)
        self._follow_game()

    def reload_own_change(self, breaks: Collection[str]) -> None:
        """Load the mods that the window has just changed, so that the watcher need not."""
        self.clock.wake()
        if self._watcher:
            self._watcher.pass_over_own_change()
        self._reloading.apply_own_change(breaks)
        self._follow_game()

    def set_option(self, name: str, value: object) -> None:
        """Change one of the config's `[options]`, now and for next time."""
        try:
            self.session.set_option(name, value)
        except GlowsnakeError as error:
            self._fail(error)
        self._follow_options()

    def cue(self, cue: str) -> None:
        """Play a cue's sound: "countdown", "focus", "press" or "back"."""
        self.speaker.cue(cue)

    def play_sounds(self, match: Match) -> None:
        """Play the sounds of what has happened in a match."""
        self._follow_game()
        self._soundtrack.play(match)

    def _follow_language(self) -> None:
        from_host = self.screen.translations if hasattr(self, "screen") else ()
        catalog, option = self.session.catalog, self.session.options.language
        self._show_problems(self._language_loader.follow(catalog, option, from_host))

    def _follow_options(self) -> None:
        self._follow_language()
        options, title = self.session.options, tr_content(self.session.branding.title)
        if (caption := printable(title) or "Glowsnake") != self._window.caption:
            self._window.set_caption(caption)
        self.speaker.muted, self.speaker.volume = options.muted, options.volume
        self.renderer.accessibility.follow(options)
        fixed = Quality.__members__.get(options.glow.upper())
        self.renderer.quality = self.clock.quality_limiter.quality if fixed is None else fixed

    def _follow_game(self) -> None:
        self.screen.match.use_theme(self.session)
        self._assets.follow(self.screen, self._leaving, self.session.catalog)

    def _show_problems(self, problems: Sequence[Problem]) -> None:
        lines = brief(problems)
        if (file := log_file.path()) and not all(problem.warning for problem in problems):
            lines[-1] += " " + tr("More in {file}", file=str(file))
        for line in lines:
            self.notices.add(line)

    def _fail(self, error: GlowsnakeError) -> None:
        print(error, file=sys.stderr)
        log_file.log.info("%s", error)
        for line in brief(error.problems) or str(error).splitlines():
            self.notices.add(line)

    def _report(self, message: str) -> None:
        print(message, file=sys.stderr)
        log_file.log.info("%s", message)
        self.notices.add(message)

    def _begin_frame(self, screen: Screen, size: tuple[int, int]) -> Frame:
        animation, foot = screen.match.animation, screen.foot + self.notices.room
        frame = self.renderer.begin(
            animation,
            size,
            hud=screen.hud,
            camera=screen.camera,
            foot=foot,
            own_font=screen.own_font,
        )
        frame.notice_room = self.notices.room
        return frame

    # pyglet's event handlers.

    def on_draw(self) -> None:
        size = self._window.get_framebuffer_size()
        self._follow_game()
        screen = self.screen
        frame = self._begin_frame(screen, size)
        self.controls.label_keys(frame)
        screen.draw(frame)
        if self._leaving and self._fade_left_s > 0:
            ghost = self._begin_frame(self._leaving, size)
            ghost.key_cap = partial(self.keymap.cap, scope=self._leaving.key_scope)
            self._leaving.draw(ghost)
            add_faded(frame, ghost, (self._fade_left_s / _FADE_OUT_S) ** 2)
        else:
            self._leaving = None
        self.controls.mute_button.draw(frame, muted=self.speaker.muted)
        self.controls.debug.draw(frame)
        self.notices.draw(frame, over_board=screen.board_in_use)
        self.renderer.draw(frame)

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        from glowsnake_frontend.screens.mods.receiving import install_dropped

        suffixes = {each.suffix for each in self.session.catalog.content("save").values()}
        file = Path(paths[0]) if len(paths) == 1 else None
        if file and file.suffix.lower() in suffixes and file.name != "mod.toml":
            self._open_dropped(file)
        elif paths:
            install_dropped(self, paths)
        self.clock.wake()

    def _open_dropped(self, path: Path) -> None:
        if self.screen.networked:
            self.notices.add(tr("Leave the network game before you open a file."))
        else:
            self.screen.on_blur()  # a game must not run on behind a question
            self.load(path)

    def on_deactivate(self) -> None:
        # X11 can take the focus and give it straight back, so wait for the next frame to decide.
        self._focus_lost = True
        self.controls.let_go()

    def on_activate(self) -> None:
        self.controls.follow_layout()
        self._focus_lost = False
