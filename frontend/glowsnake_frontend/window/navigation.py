"""The screen for each place name. Each is imported on first use, to keep start-up quick."""

from glowsnake_frontend.player import daily
from glowsnake_frontend.player.campaigns import campaign_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Place, Screen, Shell


def go_to(place: Place, shell: Shell) -> None:
    if place == "edit empty board":
        from glowsnake_frontend.editor.screen import edit_empty_board

        edit_empty_board(shell)
    elif place == "map":
        from glowsnake_frontend.screens.campaign_map import open_map

        open_map(shell)
    elif place == "daily game":  # Play goes on starting what it started before
        plan = Plan(names=shell.session.names, day=daily.today())
        match = shell.match_of(shell.session.live_game(plan))
        match.presence = 0.0
        shell.play(match)
    else:
        shell.show(_screen_at(place, shell))


def result_of(shell: Shell, match: Match, *, fresh: bool) -> Screen:
    if campaign := campaign_of(match.game):
        from glowsnake_frontend.screens.mission_result import MissionResultScreen

        return MissionResultScreen(shell, match, campaign)
    from glowsnake_frontend.screens.game_over import GameOverScreen  # imports SQLite

    return GameOverScreen(shell, match, fresh=fresh)


def _screen_at(place: Place, shell: Shell) -> Screen:
    if place == "edit this board":
        from glowsnake_frontend.editor.screen import EditorScreen

        return EditorScreen(shell, shell.screen.match)
    if place == "save level":
        from glowsnake_frontend.editor.level_name import LevelNameScreen

        return LevelNameScreen(shell.screen)
    if place == "new game":
        from glowsnake_frontend.screens.gallery import GalleryScreen

        return GalleryScreen(shell)
    if place == "twists":
        from glowsnake_frontend.screens.twists import TwistsScreen

        return TwistsScreen(shell, shell.session.next_plan())
    if place == "saves" or place == "replays":
        from glowsnake_frontend.screens.file_list import FilesScreen

        return FilesScreen(shell, replays=place == "replays")
    if place == "mods":
        from glowsnake_frontend.screens.mods import ModsScreen

        return ModsScreen(shell)
    if place == "scoreboard":
        from glowsnake_frontend.screens.scoreboard import ScoreboardScreen

        return ScoreboardScreen(shell)
    if place == "settings":
        from glowsnake_frontend.screens.settings import SettingsScreen

        return SettingsScreen(shell)
    if place == "keys":
        from glowsnake_frontend.screens.rebinding import KeysScreen

        return KeysScreen(shell)
    if place == "skins":
        from glowsnake_frontend.screens.skins import SkinsScreen

        return SkinsScreen(shell)
    if place == "achievements":
        from glowsnake_frontend.screens.achievements import AchievementsScreen

        return AchievementsScreen(shell)
    if place == "host":
        from glowsnake_frontend.screens.network.hosting import HostScreen

        return HostScreen(shell)
    from glowsnake_frontend.screens.network.joining import JoinScreen

    return JoinScreen(shell)
