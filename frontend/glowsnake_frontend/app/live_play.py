"""Tells mods of the games that people play at this window, and passes on what they say."""

import sys
from collections.abc import Callable, Sequence

from glowsnake import Problem
from glowsnake.internal import Window
from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.screens.target_display import celebrate
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.notices import Notices


def _is_trial(match: Match) -> bool:
    return bool(match.request and match.request.trial)


class LivePlay:
    def __init__(
        self,
        window: Window,
        notices: Notices,
        speaker: Speaker,
        show_problems: Callable[[Sequence[Problem]], None],
    ) -> None:
        self._window, self._notices, self._speaker = window, notices, speaker
        self._show_problems = show_problems

    def follow(self, screen: Screen) -> None:
        """Call it before and after anything that may move the screen's game on."""
        window, match = self._window, screen.match
        # Nobody steers a replay or a preview, and a guest's game runs elsewhere.
        if screen.steers and not (match.remote_assets or _is_trial(match)):
            ranked = match.target_display is not None
            seats, start = list(screen.key_sets), match.request
            window.follow(match.game, seats, ranked=ranked, reloaded=match.followed, start=start)
            match.followed, match.drawn_over = True, window.drawn_over
            live = window.live
            match.card_bars = live.bars if live and live.game is match.game else {}
        while window.banners:
            banner = window.banners.pop(0)
            celebrate(match.animation, tr_content(banner.text), rgb(banner.color or "#ffffff"))
            self._play(banner.sound)

    def record(self, match: Match) -> None:
        """Tell mods of a game that people have just played to its end here."""
        game = match.game
        is_final = game.over and not game.undoable and not _is_trial(match)
        if is_final and match.unrecorded and not (match.end_told or match.remote_assets):
            match.end_told = True
            self._window.record(game)

    def pass_on_news(self) -> None:
        window = self._window
        while window.problems:
            print(problem := window.problems.pop(0), file=sys.stderr)
            self._show_problems([problem])
        while window.notices:
            notice = window.notices.pop(0)
            if notice.text:
                color = rgb(notice.color) if notice.color else None
                self._notices.announce(tr_content(notice.text), notice.icon, color)
            self._play(notice.sound)

    def _play(self, sound_or_cue: str | None) -> None:
        if sound_or_cue:
            self._speaker.play(self._speaker.bank.cues.get(sound_or_cue, sound_or_cue))
