"""The screens that open by name. Each is imported when it is first wanted, for a quick launch."""

from typing import Literal

from glowsnake_frontend.screens.screen import Host, Screen

Place = Literal[
    "new game", "saves", "replays", "mods", "scoreboard", "settings", "editor", "host", "join"
]


def go_to(place: Place, host: Host) -> None:
    if place == "editor":
        from glowsnake_frontend.editor.screen import edit_empty_board

        edit_empty_board(host)
    else:
        host.show(_screen_at(place, host))


def _screen_at(place: Place, host: Host) -> Screen:
    if place == "new game":
        from glowsnake_frontend.screens.new_game import NewGameScreen

        return NewGameScreen(host)
    if place == "saves" or place == "replays":
        from glowsnake_frontend.screens.files import FilesScreen

        return FilesScreen(host, replays=place == "replays")
    if place == "mods":
        from glowsnake_frontend.screens.mods import ModsScreen

        return ModsScreen(host)
    if place == "scoreboard":
        from glowsnake_frontend.screens.scoreboard import ScoreboardScreen

        return ScoreboardScreen(host)
    if place == "settings":
        from glowsnake_frontend.screens.settings import SettingsScreen

        return SettingsScreen(host)
    from glowsnake_frontend.screens.network import HostScreen, JoinScreen

    return HostScreen(host) if place == "host" else JoinScreen(host)
