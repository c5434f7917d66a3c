"""Lets mods follow each game that people steer at this window, and shows what they add to it."""

from collections.abc import Callable

from glowsnake.internal import Window
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.screens.target_display import celebrate
from glowsnake_frontend.text.language import tr_content


def follow(screen: Screen, window: Window, play: Callable[[str], None]) -> None:
    """Call it before and after anything that may move the screen's game on."""
    match = screen.match
    # Nobody steers a replay or a preview, and a guest's game runs elsewhere.
    if screen.steers and not match.remote_assets:
        ranked = match.target_display is not None
        seats, start = list(screen.key_sets), match.request
        window.follow(match.game, seats, ranked=ranked, reloaded=match.followed, start=start)
        match.followed, match.drawn_over = True, window.drawn_over
        match.card_bars = window.live.bars if window.live and window.live.game is match.game else {}
    while window.banners:
        banner = window.banners.pop(0)
        celebrate(match.animation, tr_content(banner.text), rgb(banner.color or "#ffffff"))
        if banner.sound:
            play(banner.sound)
