"""The host's game as a guest has it: the scenes so far, and the icons and sounds, in memory."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from glowsnake import Direction, GlowsnakeError, Scene, check_asset
from glowsnake_frontend.audio.clips import RATE, Clip
from glowsnake_frontend.audio.sound_bank import SoundBank
from glowsnake_frontend.net import protocol, scene_changes
from glowsnake_frontend.net.guest.playback import Moment, Playback
from glowsnake_frontend.net.protocol import Frame, Icon, ProtocolError, Sound, Start

_LONGEST_SOUND_S = 30


class RemoteGame:
    def __init__(self, start: Start) -> None:
        self.seat = start.seat
        self.action_keys = start.actions
        self.about_actions = start.about_actions
        self.latest = scene_changes.NO_SCENE
        self.shown = False
        """Whether a complete scene has arrived."""
        self.board_share = 0.0
        """The share that has arrived of a scene that takes several frames."""
        self._building, self._parts = scene_changes.NO_SCENE, 1
        self._clips: dict[str, Clip] = {}
        self.bank = SoundBank(self._clips, dict(start.cues))
        self.icons: dict[str, bytes] = {}
        self._room, self._places = protocol.ASSET_BYTES, protocol.MOST_ASSETS
        self._playback = Playback()
        self._pressed: tuple[int, Direction] | None = None

    def take(self, message: Icon | Sound | Frame, size: int) -> None:
        if isinstance(message, Frame):
            self._building = scene_changes.apply(self._building, message, self.seat)
            self._parts = max(message.more, 1 if message.whole else self._parts)
            self.board_share = 1 - message.more / self._parts
            if not message.more:
                self.latest, self.shown = self._building, True
                self._playback.add(message, self.latest, time.perf_counter())
            return
        self._room, self._places = self._room - size, self._places - 1
        if min(self._room, self._places) < 0:
            raise ProtocolError("too many icons and sounds")
        if isinstance(message, Icon):
            suffix = ".png" if message.data.startswith(b"\x89PNG") else ".svg"
            self.icons[message.key] = _checked(message.data, suffix)
            return
        if sum(seconds for _, seconds in message.notes) > _LONGEST_SOUND_S:
            raise ProtocolError("a sound that is too long")
        if message.wav is None and not any(round(span * RATE) for _, span in message.notes):
            raise ProtocolError("an empty sound")
        wav = message.wav
        if wav is not None:
            # A host converts its sounds, so a guest need not run other decoders on its bytes.
            wav = _checked(wav if wav.startswith(b"RIFF") else b"", ".wav")
            self._room -= max(len(wav) - size, 0)
        voice = (message.wave, message.slide, message.volume)
        self._clips[message.key] = Clip(wav, message.notes, *voice)

    def turn_eyes(self, number: int, direction: Direction) -> None:
        """Turn the snake's eyes at once, until the host confirms the turn with this number."""
        snake = next((each for each in self.latest.snakes if each.human), None)
        last = self._pressed[1] if self._pressed else snake and snake.looking
        if direction.opposite is not last:
            self._pressed = (number, direction)

    def moment(self) -> Moment | None:
        """What to show now; None until the first frame has come."""
        moment = self._playback.at(time.perf_counter())
        if not moment or not self._pressed or self.seat is None or self.seat >= len(moment.turns):
            return moment
        number, direction = self._pressed
        if moment.turns[self.seat] >= number:
            self._pressed = None
            return moment
        snakes = tuple(replace(s, looking=direction) if s.human else s for s in moment.scene.snakes)
        return replace(moment, scene=replace(moment.scene, snakes=snakes))


def with_seat_colors(scene: Scene, palette: Sequence[str]) -> Scene:
    """Recolour the snakes, and their foods and sparks, with the guest's own palette."""
    if not palette:
        return scene
    new = {snake.color: palette[snake.seat % len(palette)] for snake in scene.snakes}

    def dyed(part: Any) -> Any:
        return replace(part, color=new.get(part.color, part.color))

    return replace(
        scene,
        snakes=tuple(replace(s, color=palette[s.seat % len(palette)]) for s in scene.snakes),
        foods=tuple(dyed(food) if food.mark else food for food in scene.foods),
        events=tuple(event if event.seat is None else dyed(event) for event in scene.events),
    )


def _checked(data: bytes, suffix: str) -> bytes:
    try:
        return check_asset(data, suffix)
    except (ValueError, GlowsnakeError) as error:
        raise ProtocolError(f"a {suffix} file that is damaged or over the limits") from error
