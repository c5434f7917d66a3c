"""Turns one game into messages. Each is packed once, however many guests get it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from glowsnake import Game, HudEntry, Scene, SceneSnake
from glowsnake_frontend.audio.bank import bank_of
from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.changes import NO_SCENE, changes_between, icons_in

_BAR_STEPS = 128  # finer than a bar's pixels, yet a slow bar changes in few frames


class Broadcast:
    def __init__(self, game: Game, guest_seats: Sequence[int]) -> None:
        self.assets: list[bytes] = []
        """Packed sounds and icons so far. A guest needs them before the frames that use them."""
        self.left_out: list[str] = []
        """The keys of assets that are too big to send."""
        self._game = game
        self._guest_seats = guest_seats
        actions = game.actions
        self.actions = list(actions)[: protocol.MOST_ACTIONS]
        self._keys = [next(iter(action.key), "") for action in actions.values()]
        self._icons: set[str | None] = {None}
        self._room = protocol.ASSET_BYTES
        self._scene = NO_SCENE
        self._stamp: dict[str, Any] = {}
        bank = bank_of(game)
        self._cues = list(bank.cues.items())
        for key, clip in bank.clips.items():
            voice = {"wave": clip.wave, "slide": clip.slide, "volume": clip.volume}
            self._add("sound", key, wav=clip.wav, notes=clip.notes, **voice)

    def start(self, seat: int | None) -> bytes:
        keys = self._keys[: protocol.MOST_ACTIONS]
        return protocol.pack("start", seat=seat, actions=keys, cues=self._cues)

    def frame(self, scene: Scene, turns: Mapping[int, int], **state: object) -> bytes:
        """Pack the changes since the last call. `turns` counts the turns received, by seat."""
        scene = replace(
            scene,
            theme=replace(scene.theme, shader=None),
            snakes=tuple(map(self._for_guests, scene.snakes)),
            hud=tuple(map(_coarse, scene.hud)),
        )
        glides = [
            (round(shown.progress * 1000), snake.interval_ms, turns.get(snake.seat, 0))
            for shown, snake in zip(scene.snakes, self._game.snakes, strict=True)
        ]
        self._stamp = {name: value for name, value in state.items() if value}
        # Before Python 3.13, `monotonic` goes in steps of a whole frame on Windows.
        self._stamp |= {"at_ms": round(time.perf_counter() * 1000), "glides": glides}
        old, self._scene = self._scene, scene
        return self._changes_from(old)

    def whole_frame(self) -> bytes:
        """The last frame in full, for a guest who lacks the previous one."""
        return self._changes_from(NO_SCENE, whole=True)

    def _changes_from(self, old: Scene, **more: object) -> bytes:
        changes, snakes = changes_between(old, self._scene)
        for kind, part in (Scene, changes), *((SceneSnake, snake) for snake in snakes):
            for key in icons_in(kind, part):
                if key and key not in self._icons:
                    self._icons.add(key)
                    self._add("icon", key, data=self._game.catalog.asset(key))
        return protocol.pack("frame", scene=changes, snakes=snakes, **self._stamp, **more)

    def _add(self, kind: str, key: str, **fields: object) -> None:
        message = protocol.pack(kind, key=key, **fields)
        fits = len(message) <= min(self._room, protocol.HOST_BYTES)
        if fits and len(self.assets) < protocol.MOST_ASSETS:
            self._room -= len(message)
            self.assets.append(message)
        else:
            self.left_out.append(key)

    def _for_guests(self, shown: SceneSnake) -> SceneSnake:
        if not shown.hud:
            return shown
        if shown.seat in self._guest_seats:  # a guest is the first player at their own keyboard
            shown = with_keys(shown, self._game, self._keys)
        return replace(shown, hud=tuple(map(_coarse, shown.hud)))


def with_keys(shown: SceneSnake, game: Game, keys: Sequence[str]) -> SceneSnake:
    """A copy of a human's snake whose HUD shows these action keys. Actions follow the statuses."""
    if not shown.body or not keys:
        return shown
    hud, statuses = list(shown.hud), game.snakes[shown.seat].statuses.values()
    first = sum(bool(has.status.icon) for has in statuses)
    for place, key in zip(range(first, len(hud)), keys, strict=False):
        hud[place] = replace(hud[place], text=key.upper())
    return replace(shown, hud=tuple(hud))


def _coarse(entry: HudEntry) -> HudEntry:
    if entry.fraction is None:
        return entry
    fraction = round(min(max(entry.fraction, 0), 1) * _BAR_STEPS) / _BAR_STEPS
    return HudEntry(entry.text, entry.icon, entry.color, fraction)
