"""The cards above the board and the line below it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from glowsnake import HudEntry, Scene
from glowsnake.internal import NO_KEY
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.board.snakes import SnakeMotion
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.overlay.layer import RIGHT, Layer
from glowsnake_frontend.render.overlay.slots import Slots
from glowsnake_frontend.text.language import nicknames, snake_name, tr, tr_content

_MOST_LIFE_ICONS = 5
MUTE_ROOM = 38
_LAST_SECONDS_MS = 10_000


def clock_text(scene: Scene) -> str:
    """The time left if there is a limit, else the time played, or the moves if it is turn-based."""
    left = scene.time_left_ms
    if scene.turns and left is None:
        return tr("Moves: {number}", number=scene.turns.moves)
    seconds = scene.now_ms // 1000 if left is None else (max(left, 0) + 999) // 1000
    return f"{seconds // 60:02}:{seconds % 60:02}"


_Caps = Sequence[tuple[str, str]]


def _with_caps(entries: Sequence[HudEntry], caps: _Caps) -> list[HudEntry]:
    """A card's entries, with the player's own keys on those of the actions, or a dash for none."""
    waiting, shown = [(usual or NO_KEY, own or NO_KEY) for usual, own in caps], []
    for entry in entries:
        is_action = waiting and entry.fraction is not None and entry.text == waiting[0][0]
        shown.append(replace(entry, text=waiting.pop(0)[1]) if is_action else entry)
    return shown


def _share_widths(widths: list[float], room: float) -> list[float]:
    """Fit widths into the room: narrow ones are kept, and the others share the rest equally."""
    for done, width in enumerate(sorted(widths)):
        if width > (share := room / (len(widths) - done)):
            return [min(each, share) for each in widths]
        room -= width
    return widths


class Hud:
    """Draws one frame's HUD."""

    def __init__(
        self, layer: Layer, animation: Animation, layout: Layout, action_caps: Mapping[int, _Caps]
    ) -> None:
        self._action_caps = action_caps
        self._layer = layer
        self._animation = animation
        self._layout = layout
        self._unit = layout.unit
        self._theme = animation.scene.theme
        self._ink = rgb(self._theme.text)
        self._dim = rgb(self._theme.dim_text)

    def draw(self, hints: Sequence[tuple[str, str]], panel: float, slots: Slots) -> None:
        """The arguments are as in `Frame`."""
        motions = [each for each in self._animation.snakes.motions.values() if each.snake.ranked]
        sides = [each.snake.team or each.snake.seat for each in motions]
        motions.sort(key=lambda each: sides.index(each.snake.team or each.snake.seat))
        placed = list(zip(motions, self._layout.cards, strict=False))
        for motion, card in placed:
            self._card(motion, *card)
        for (one, (left, top, width)), (other, (right, level, _)) in pairwise(placed):
            if one.snake.team and one.snake.team == other.snake.team and top == level:
                link = (left + width, top + 19 * self._unit, right - left - width, 12 * self._unit)
                self._layer.box(*link, rgb(one.snake.color), 0.8)
        self._footer(hints, panel)
        if self._animation.scene.panels:
            self._panels(slots, placed)

    def _panels(
        self, slots: Slots, placed: Sequence[tuple[SnakeMotion, tuple[float, float, float]]]
    ) -> None:
        animation, unit = self._animation, self._unit
        height, growth = slots.room.card, animation.accessibility.text_size
        cards = {
            motion.snake.seat: (left + 12 * unit, top + 47 * unit, width - 22 * unit, height)
            for motion, (left, top, width) in placed
        }
        slots.draw(self._layer, animation.scene, self._layout, cards, growth, animation.now)

    def _card(self, motion: SnakeMotion, left: float, top: float, width: float) -> None:
        layer, unit, snake, now = self._layer, self._unit, motion.snake, self._animation.now
        color, accessibility = rgb(snake.color), self._animation.accessibility
        opacity = 1.0 if snake.body or snake.lives > 0 else 0.45
        scene = self._animation.scene
        ahead = {each.team or each.seat for each in scene.snakes if each.seat == scene.leader}
        leads = (snake.team or snake.seat) in ahead
        strength = (0.75 if leads else 0.28) * opacity
        layer.box(
            round(left),
            round(top),
            round(width),
            round(self._layout.card_height - 4 * unit),
            color,
            strength,
            radius=9 * unit * self._theme.roundness,
            outline=max(round(unit), 1),
            fill=0.1 if leads else 0.16,
        )
        x, right = left + 12 * unit, left + width - 10 * unit
        upper, lower = top + 13 * unit, top + 33 * unit

        name_ends = right - self._lives(motion, right, upper, (right - x) * 0.36) - 6 * unit
        name_starts = x
        if snake.mark:
            layer.icon(snake.mark, x + 6 * unit, upper, 13 * unit, color, opacity)
            name_starts += 17 * unit
        if snake.team:
            room = (name_ends - name_starts) / 2
            team = (
                tr_content(snake.team, nicknames(scene.snakes)).upper(),
                name_starts,
                upper,
                12 * unit,
                color,
                opacity,
            )
            name_starts += layer.text(*team, bold=True, spacing=unit, room=room) + 7 * unit
        layer.text(
            (f"{snake.seat + 1} · " if accessibility.color_blind else "")
            + snake_name(snake).upper(),
            name_starts,
            upper,
            12 * unit,
            mix(self._dim, self._ink, 0.5),
            opacity,
            bold=True,
            spacing=unit,
            room=name_ends - name_starts,
        )

        flash = clamp(1 - (now - motion.scored_at) * 2.5)
        score_width = layer.text(
            str(round(motion.score)),
            x,
            lower,
            27 * unit,
            color if accessibility.reduced_flashing else mix(color, self._ink, flash * 0.7),
            opacity,
            bold=True,
            room=right - x,
            scale=1 if accessibility.reduced_motion else 1 + 0.18 * flash * flash,
        )
        entries = _with_caps(snake.hud, self._action_caps.get(snake.seat, ()))
        self._entries(entries, x + score_width + 14 * unit, right, lower, RIGHT)

    def _lives(self, motion: SnakeMotion, right: float, y: float, room: float) -> float:
        """Draw a snake's lives, ending at `right`, and return their width."""
        layer, unit, snake = self._layer, self._unit, motion.snake
        color, icon, pitch = rgb(snake.color), self._theme.life_icon, 17 * unit
        size = 14 * unit
        if not self._animation.accessibility.reduced_motion:
            size *= 1.6 - 0.6 * spring(self._animation.now - motion.lives_changed_at)
        if snake.lives <= 0:
            return layer.text(
                tr("Out").upper(), right, y, 12 * unit, self._dim, align=RIGHT, bold=True
            )
        if snake.lives <= min(_MOST_LIFE_ICONS, room / pitch):
            for life in range(snake.lives):
                layer.icon(icon, right - 7 * unit - life * pitch, y, size, color)
            return snake.lives * pitch
        width = layer.text(str(snake.lives), right, y, 12 * unit, color, align=RIGHT, bold=True)
        layer.icon(icon, right - width - 10 * unit, y, size, color)
        return width + pitch

    def _entries(
        self, entries: Sequence[HudEntry], left: float, right: float, y: float, align: float
    ) -> None:
        """Draw a row of entries. If room is short, texts are cut, then the last entries dropped."""
        layer, unit = self._layer, self._unit
        gap, size = 9 * unit, 12 * unit
        entries = entries[: max(int((right - left + gap) / (17 * unit + gap)), 0)]
        if not entries:
            return
        keep = nicknames(self._animation.scene.snakes)
        texts = [tr_content(entry.text, keep) for entry in entries]
        widths = [
            max(
                layer.measure(text, size, bold=True) + (19 * unit if entry.icon else 0),
                0 if entry.fraction is None else 54 * unit,
            )
            for entry, text in zip(entries, texts, strict=True)
        ]
        room = right - left - gap * (len(entries) - 1)
        widths = _share_widths(widths, room)
        x = left + (room - sum(widths)) * align
        for entry, text, width in zip(entries, texts, widths, strict=True):
            color = rgb(entry.color)
            line = y if entry.fraction is None else y - 2 * unit
            indent = 19 * unit if entry.icon else 0
            if entry.icon:
                layer.icon(entry.icon, x + 7.5 * unit, line, 15 * unit, color)
            # An icon alone says more than a stump of a word does.
            least = min(layer.measure(text, size, bold=True) * 0.9, 60 * unit)
            if not entry.icon or width - indent >= least:
                layer.text(text, x + indent, line, size, color, bold=True, room=width - indent + 1)
            if entry.fraction is not None:
                bar, thick = round(y + 8 * unit), max(round(3 * unit), 2)
                layer.box(x, bar, width, thick, color, 0.22, radius=thick)
                layer.box(x, bar, width * clamp(entry.fraction), thick, color, radius=thick)
            x += width + gap

    def _footer(self, hints: Sequence[tuple[str, str]], panel: float) -> None:
        layer, unit, layout, scene = self._layer, self._unit, self._layout, self._animation.scene
        y, size = layout.footer, 13 * unit
        left, right = layout.hud_left, layout.hud_left + layout.hud_width - MUTE_ROOM * unit - panel

        ink = self._ink
        if scene.time_left_ms is not None and scene.time_left_ms < _LAST_SECONDS_MS:
            beat = (
                1
                if self._animation.accessibility.reduced_flashing
                else scene.time_left_ms % 1000 / 1000
            )
            ink = mix(ink, rgb(self._theme.accent), beat)
        layer.text(clock_text(scene), left, y, 16 * unit, ink, bold=True)
        left += layer.measure("0" * len(clock_text(scene)), 16 * unit, bold=True) + 6 * unit
        title = tr_content(scene.title).upper()
        if scene.round > 1:
            title += "  ·  " + tr("Round {number}", number=scene.round).upper()
        room = min(layout.hud_width * 0.3, (right - left) * (0.4 if scene.hud else 0.95))
        texts = (tr_content(entry.text) for entry in scene.hud)
        wanted = sum(layer.measure(text, 12 * unit, bold=True) + 28 * unit for text in texts)
        taken = min(layer.measure(title, size, spacing=unit), room)
        if not scene.hud or wanted + taken + 20 * unit <= right - left:  # else mods need the room
            left += layer.text(title, left, y, size, self._dim, spacing=unit, room=room)

        # Mods' HUD entries take priority over the key hints.
        for key, meaning in reversed(hints[: 1 if scene.hud else None]):
            if right - layer.measure(key + meaning, size, bold=True) < left + 24 * unit:
                break
            right -= layer.text(meaning, right, y, size, self._dim, align=RIGHT) + 6 * unit
            right -= layer.text(key, right, y, size, self._ink, 0.8, align=RIGHT, bold=True)
            right -= 18 * unit
        self._entries(scene.hud, left + 20 * unit, right, y, 0.5)
