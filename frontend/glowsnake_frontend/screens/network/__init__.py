"""The screens of network play: the host's lobby and game, and a guest's."""
