"""Gives the renderer and the speaker the icons, shaders and sounds of the game that is shown."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from glowsnake import Catalog, GlowsnakeError
from glowsnake_frontend.audio.sound_bank import sound_bank_of
from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.player.languages import note_ais
from glowsnake_frontend.render.renderer import Renderer
from glowsnake_frontend.screens.screen import Screen


class Assets:
    def __init__(self, renderer: Renderer, speaker: Speaker) -> None:
        self.fetched: dict[str, bytes] = {}
        """Pictures that are in no catalog, such as those of an index."""
        self._renderer, self._speaker = renderer, speaker
        self._source: object = None
        self._rules: object = None
        self._fading: Screen | None = None

    def follow(self, screen: Screen, fading: Screen | None, players_catalog: Catalog) -> None:
        match, self._fading = screen.match, fading
        # A page, or an entry of the pause menu, may come from a mod that the game lacks.
        catalogs = (screen.own_catalog, match.game.catalog, players_catalog)
        own = tuple(dict.fromkeys(filter(None, catalogs)))
        remote = match.remote_assets
        source, rules = remote or own, match.game.rules
        if source == self._source and rules is self._rules:
            return
        self._source, self._rules = source, rules
        self._renderer.use_assets(remote.asset if remote else partial(self._asset_in, own))
        self._speaker.bank = remote.bank if remote else sound_bank_of(match.game)
        note_ais(match.game.catalog)
        match.animation.items.redraw()

    def _asset_in(self, catalogs: Sequence[Catalog], key: str) -> bytes:
        """From the first of these that has it, or else from the screen that is fading out."""
        if key in self.fetched:
            return self.fetched[key]
        fading = self._fading.own_catalog if self._fading else None
        for catalog in filter(None, (*catalogs, fading)):
            with suppress(GlowsnakeError):
                return catalog.asset(key)
        return catalogs[-1].asset(key)
