"""Turns one game into messages, each packed once, and sends each guest those that they lack."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from glowsnake import Game, HudEntry, Scene, SceneSnake
from glowsnake_frontend.audio.sound_bank import sound_bank_of
from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.asset_pieces import Asset, wanted_pieces
from glowsnake_frontend.net.link import Link
from glowsnake_frontend.net.scene_changes import NO_SCENE, Changes, changes_between, icons_in
from glowsnake_frontend.net.scene_models import LONGEST

MOST_BACKLOG = 64
"""A guest with this many unsent messages is skipped, and later catches up in one frame."""
_BAR_STEPS = 128  # finer than a bar's pixels, yet a slow bar changes in few frames
_MOST_ROWS = 8192  # in one message, so that checking it holds up a guest only briefly
_MOST_BYTES = 1024 * 1024
_DEFLATE_BYTES = 16 * 1024


class Broadcast:
    def __init__(self, game: Game, guest_seats: Sequence[int]) -> None:
        self.assets: list[Asset] = []
        """Packed sounds and icons so far. A guest needs them before the frames that use them."""
        self.left_out: list[str] = []
        """The keys of assets that are too big to send."""
        self._game = game
        self._guest_seats = guest_seats
        actions = game.actions
        self.actions = list(actions)[: protocol.MOST_ACTIONS]
        self._keys = [next(iter(action.key), "") for action in actions.values()]
        self._about = [(each.id, each.name[:200], bool(each.ruleset)) for each in actions.values()]
        self._icons: set[str | None] = {None}
        self._room = protocol.ASSET_BYTES
        self.scene = NO_SCENE
        self._packed: dict[int, tuple[Scene, list[bytes]]] = {}
        self._stamp: dict[str, Any] = {}
        bank = sound_bank_of(game)
        self._cues = list(bank.cues.items())
        for key, clip in bank.clips.items():
            voice = {"wave": clip.wave, "slide": clip.slide, "volume": clip.volume}
            self._add("sound", key, wav=clip.wav, notes=clip.notes, **voice)

    def start(self, seat: int | None) -> bytes:
        keys, about = self._keys[: protocol.MOST_ACTIONS], self._about[: protocol.MOST_ACTIONS]
        return protocol.pack("start", seat=seat, actions=keys, about_actions=about, cues=self._cues)

    def show(self, scene: Scene, turns: Mapping[int, int], **state: object) -> None:
        """Make this the scene to send. `turns` counts the turns received, by seat."""
        scene = replace(
            scene,
            theme=replace(scene.theme, shader=None, font=None),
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
        self.scene, self._packed = scene, {}

    def since(self, old: Scene) -> list[bytes]:
        """The frames for a guest who has the scene `old`: one, unless very much has changed."""
        if id(old) not in self._packed:
            frames = self._frames_since(old)
            frames = [protocol.deflated(f) if len(f) > _DEFLATE_BYTES else f for f in frames]
            self._packed[id(old)] = (old, frames)  # holding `old` keeps its id from being reused
        return self._packed[id(old)][1]

    def _frames_since(self, old: Scene) -> list[bytes]:
        changes, snakes = changes_between(old, self.scene)
        for kind, part in (Scene, changes), *((SceneSnake, snake) for snake in snakes):
            for key in icons_in(kind, part):
                if key and key not in self._icons:
                    self._icons.add(key)
                    self._add("icon", key, data=self._game.catalog.asset(key))
        lists = [name for name in LONGEST[Scene] if name in changes]
        if sum(len(rows) for name in lists for _, _, rows in changes[name]) <= _MOST_ROWS:
            frame = self._pack(changes, snakes, whole=old is NO_SCENE)
            if len(frame) <= _MOST_BYTES:
                return [frame]
        if old is not NO_SCENE:
            return self._frames_since(NO_SCENE)
        # First the scene with its lists empty, and then frames that each add some rows.
        head = {name: value for name, value in changes.items() if name not in lists}
        parts = [
            part for name in lists for part in _split_into_messages(name, getattr(self.scene, name))
        ]
        return [
            self._pack(head, snakes, whole=True, more=len(parts)),
            *(
                self._pack(part, [{}] * len(snakes), more=len(parts) - number)
                for number, part in enumerate(parts, 1)
            ),
        ]

    def _pack(self, changes: Changes, snakes: list[Changes], **more: object) -> bytes:
        more = {name: value for name, value in more.items() if value}
        return protocol.pack("frame", scene=changes, snakes=snakes, **self._stamp, **more)

    def _add(self, kind: str, key: str, **fields: object) -> None:
        message = protocol.pack(kind, key=key, **fields)
        fits = len(message) <= min(self._room, protocol.HOST_BYTES)
        if fits and len(self.assets) < protocol.MOST_ASSETS:
            self._room -= len(message)
            self.assets.append(Asset.of(message))
        else:
            self.left_out.append(key)

    def _for_guests(self, shown: SceneSnake) -> SceneSnake:
        if not shown.hud:
            return shown
        if shown.seat in self._guest_seats:  # a guest is the first player at their own keyboard
            shown = with_keys(shown, self._game, self._keys)
        return replace(shown, hud=tuple(map(_coarse, shown.hud)))


def _split_into_messages(name: str, rows: Sequence[Any]) -> Iterator[Changes]:
    """Split a list into changes that each fit one message, even with the longest texts."""
    step = _MOST_ROWS
    start = 0
    while start < len(rows):
        some = rows[start : start + step]
        if len(protocol.pack("", rows=some)) > _MOST_BYTES and step > 1:
            step //= 2
            continue
        yield {name: [(0, start, some)]}
        start += step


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


class Feed:
    """Tracks what one guest has been sent. It lasts as long as one connection."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._broadcast: Broadcast | None = None
        self._scene = NO_SCENE
        self._assets = 0
        self._offered: list[Asset] = []
        self._in_step = False

    def send(self, broadcast: Broadcast, seat: int | None) -> bool:
        """Send the guest what they need for the current scene. Returns False if that must wait."""
        link = self._link
        if self._offered or link.backlog >= (MOST_BACKLOG if self._in_step else 1):
            self._in_step = False
            return False
        if self._broadcast is not broadcast:
            self._broadcast, self._scene, self._assets = broadcast, NO_SCENE, 0
            link.send(broadcast.start(seat))
        frames = broadcast.since(self._scene)  # first, since it finds the icons that they need
        new, self._assets = broadcast.assets[self._assets :], len(broadcast.assets)
        for asset in new:
            if asset.names:
                self._offered.append(asset)
            else:
                link.send(asset.message)
        if self._offered:
            link.send(protocol.pack("offer", assets=[asset.names for asset in self._offered]))
            return False
        for frame in frames:
            link.send(frame)
        self._scene, self._in_step = broadcast.scene, True
        return True

    def grant(self, want: protocol.Want) -> None:
        """Send the pieces that the guest lacks. Each offer is answered only once."""
        offered, self._offered = self._offered, []
        for piece in wanted_pieces(offered, want):
            self._link.send(piece)
