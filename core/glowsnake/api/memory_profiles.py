"""Profiles that are kept in memory, for a window that must not write the player's."""

import copy
from collections.abc import Mapping
from typing import Any

from glowsnake.api.game import Game
from glowsnake.api.live_game import Profiles


class MemoryProfiles:
    def __init__(self, profiles: Mapping[str, Mapping[Any, Any]]) -> None:
        self.stored = {mod: copy.deepcopy(dict(profile)) for mod, profile in profiles.items()}
        self._given: dict[Game, Profiles] = {}

    def read(self) -> Profiles:
        return copy.deepcopy(self.stored)

    def merge(self, before: Profiles, now: Profiles) -> bool:
        for mod, profile in now.items():
            old, stored = before.get(mod, {}), self.stored.setdefault(mod, {})
            stored |= {key: profile[key] for key in profile if old.get(key, ...) != profile[key]}
            for key in old.keys() - profile.keys():
                stored.pop(key, None)
        return True

    def sync(self, game: Game) -> None:
        self.merge(self._given.get(game, {}), game.profiles)
        if not game.over:
            game.set_profiles(self.stored)
        self._given[game] = game.profiles
