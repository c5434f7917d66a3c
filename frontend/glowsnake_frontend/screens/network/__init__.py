"""The screens of network play: the host's lobby and game, and a guest's."""

from glowsnake_frontend.screens.network.hosting import HostScreen
from glowsnake_frontend.screens.network.joining import JoinScreen, WaitingScreen

__all__ = ["HostScreen", "JoinScreen", "WaitingScreen"]
