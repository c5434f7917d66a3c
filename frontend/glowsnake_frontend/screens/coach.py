"""Tells a player, once each, a mode's goal and keys, and what each twist and food does."""

from collections.abc import Sequence

from glowsnake import Game, Item
from glowsnake_frontend.mixing import twists_in
from glowsnake_frontend.render.colors import AMBER, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.widgets.plates import draw_ground

_GOAL_S, _FOOD_S = 6.0, 3.2
_MOST_TWISTS = 3
_READ_S = 1.5
"""Words that were shown for less are shown again."""


class Coach:
    def __init__(self, game: Game, known: set[str]) -> None:
        """`known` holds what the player has been told. It grows as they are told more."""
        self._known = known
        self._goal = f"ruleset {game.rules.id}"
        twists = twists_in(game)
        self.twists = [mod for mod in twists if f"twist {mod.id}" not in known][:_MOST_TWISTS]
        """Those that are explained under the goal."""
        self._goal_left = 0.0 if self._goal in known and not self.twists else _GOAL_S
        self._age = 0.0
        self.food: Item | None = None
        """The one that is being named."""

    def update(self, game: Game, seconds: float) -> None:
        self._age += seconds
        if self._goal_left > 0:
            self._goal_left -= seconds
            if self._age > _READ_S:
                self._known.update([self._goal, *(f"twist {mod.id}" for mod in self.twists)])
            return
        if self.food and self._age > _READ_S:
            self._known.add(f"food {self.food.id}")
        if not self.food or self._age > _FOOD_S or self.food not in game.items_at(self.food.cell):
            new = (food for food in game.foods if f"food {food.id}" not in self._known)
            self.food, self._age = next(new, None), 0.0

    def draw(self, frame: Frame, game: Game, key_sets: Sequence[str]) -> None:
        if self._goal_left > 0:
            self._draw_goal(frame, game, key_sets)
        elif self.food and not frame.stage.scene.darkness and not frame.stage.holding:
            self._draw_name(frame, self.food)

    def _draw_goal(self, frame: Frame, game: Game, key_sets: Sequence[str]) -> None:
        layout, unit, theme = frame.layout, frame.layout.unit, frame.stage.scene.theme
        steering = [tr("{keys}: steer", keys=joined(", ", key_sets))] if key_sets else []
        caps = [cap for _, cap in next(iter(frame.action_caps.values()), ())]
        actions = [
            tr("{key}: {action}", key=cap, action=tr_content(each.name))
            for cap, each in zip(caps, game.actions.values(), strict=False)
            if cap
        ]
        keys = joined("   ·   ", [*steering, *actions, tr("{key}: pause", key=key_cap("escape"))])
        room, shown = layout.hud_width - 80 * unit, clamp(min(self._age * 4, self._goal_left * 2))
        lines = frame.front.wrap(
            tr_content(game.rules.description or game.rules.name), 18 * unit, room, most=2
        )
        lines += tuple(
            tr("{twist}: {rule}", twist=tr_content(mod.name), rule=tr_content(mod.description))
            for mod in self.twists
        )
        sizes = [18 * unit] * (len(lines) - len(self.twists)) + [15 * unit] * len(self.twists)
        widths = list(map(frame.front.measure, lines, sizes))
        width = min(max(*widths, frame.front.measure(keys, 14 * unit, bold=True)), room) + 40 * unit
        x, height = layout.middle[0], (len(lines) * 24 + 42) * unit
        top = layout.board[1] + layout.board[3] - height - 12 * unit
        draw_ground(frame, (x - width / 2, top, width, height), shown * 0.85)
        for number, (line, size) in enumerate(zip(lines, sizes, strict=True)):
            y, ink = top + (22 + number * 24) * unit, rgb(theme.text) if size == sizes[0] else AMBER
            frame.front.text(line, x, y, size, ink, shown, align=MIDDLE, room=room)
        y, color = top + height - 19 * unit, frame.stage.frame_color
        frame.front.text(keys, x, y, 14 * unit, color, shown, align=MIDDLE, bold=True, room=room)

    def _draw_name(self, frame: Frame, food: Item) -> None:
        layout, unit, layer = frame.layout, frame.layout.unit, frame.front
        theme, color = frame.stage.scene.theme, rgb(food.content.color)
        shown, size = clamp(min(self._age, _FOOD_S - self._age) * 4), 14 * unit
        name, words = tr_content(food.name), tr_content(food.content.description)
        room = layout.hud_width * 0.7
        width = min(layer.measure(name, size, bold=True), room / 3) + 22 * unit
        width += min(layer.measure(words, size), room) + 8 * unit if words else 0
        (x, y), rise = layout.pixel(*food.cell), layout.cell * 0.8 + 18 * unit
        layer.ring(x, y, layout.cell * 0.8, 1.5 * unit, color, shown * 0.8)
        y += rise if y - rise < layout.board[1] + 16 * unit else -rise
        left = clamp(x - width / 2, 4, layout.size[0] - width - 4)
        box = (left, y - 13 * unit, width, 26 * unit)
        layer.box(*box, rgb(theme.background), shown * 0.7, radius=13 * unit)
        layer.box(*box, color, shown * 0.6, radius=13 * unit, outline=unit, fill=0)
        left += 11 * unit
        ink = mix(color, rgb(theme.text), 0.3)
        left += layer.text(name, left, y, size, ink, shown, bold=True, room=room / 3) + 8 * unit
        layer.text(words, left, y, size, rgb(theme.text), shown, room=room)
