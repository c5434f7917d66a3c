"""Tells the speaker what is happening on screen."""

import weakref

from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.audio.tension import tension_of
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen

_RIVALS_VOLUME = 0.4  # so that a player can tell their own meals from those of seven AIs


class Soundtrack:
    def __init__(self, speaker: Speaker, session: Session) -> None:
        self._speaker, self._session = speaker, session
        self._played = weakref.WeakSet[Match]()
        """The game whose music plays, also in its pause and result. None in the menus."""
        self._running = False

    def play(self, match: Match) -> None:
        """Play the sounds of what has happened in a match that is running."""
        self._running = True
        people = {snake.seat for snake in match.scene.snakes if snake.human}
        while match.animation.sounds:
            event = match.animation.sounds.popleft()
            rival = people and event.seat is not None and event.seat not in people
            self._speaker.play(event.sound or "", _RIVALS_VOLUME if rival else 1)
            if event.kind == "death" and event.seat in people:
                self._speaker.music.duck()

    def follow(self, screen: Screen) -> None:
        """Call once a frame, after the screen's update."""
        match, music, options = screen.match, self._speaker.music, self._session.options
        running, self._running = self._running or screen.steers, False
        if running:
            self._played.add(match)
        if match in self._played:
            music.choose(self._session.window, match.game, match.scene.music)
        else:
            music.choose(self._session.window, None)
        music.tension = tension_of(match.scene) if running else 0.0
        music.volume = 0.0 if options.muted else options.music_volume
