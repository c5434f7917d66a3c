"""Tells a player, once each, a mode's goal and keys, and what each twist and food does."""

from collections.abc import Sequence

from glowsnake import Game, Item
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.render.colors import AMBER, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.ui.layouts import REST
from glowsnake_frontend.ui.painter import Painter

_GOAL_S, _FOOD_S = 6.0, 3.2
_MOST_TWISTS = 3
_PITCH = 24
_READ_S = 1.5
"""A hint that was shown for less than this is shown again."""


class Tutorial:
    def __init__(self, game: Game, known: set[str]) -> None:
        """`known` holds what the player has been told. It grows as they are told more."""
        self._known = known
        self._goal = f"ruleset {game.rules.id}"
        twists = twists_in(game)
        self.twists = [mod for mod in twists if f"twist {mod.id}" not in known][:_MOST_TWISTS]
        """The twists that are explained under the goal."""
        self._goal_left = 0.0 if self._goal in known and not self.twists else _GOAL_S
        self._age = 0.0
        self.food: Item | None = None
        """The food whose name is being shown."""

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
        elif self.food and not frame.animation.scene.darkness and not frame.animation.holding:
            self._draw_name(frame, self.food)

    def _draw_goal(self, frame: Frame, game: Game, key_sets: Sequence[str]) -> None:
        steering = [tr("{keys}: steer", keys=joined(", ", key_sets))] if key_sets else []
        caps = [cap for _, cap in next(iter(frame.action_caps.values()), ())]
        actions = [
            tr("{key}: {action}", key=cap, action=tr_content(each.name))
            for cap, each in zip(caps, game.actions.values(), strict=False)
            if cap
        ]
        keys = joined("   ·   ", [*steering, *actions, tr("{key}: pause", key=key_cap("escape"))])
        paint = Painter(frame, clamp(min(self._age * 4, self._goal_left * 2)))
        room, goal = paint.footer.width - 80, game.rules.description or game.rules.name
        lines = [(line, 18, paint.ink) for line in paint.wrap(tr_content(goal), 18, room, most=2)]
        for mod in self.twists:
            name, rule = tr_content(mod.name), tr_content(mod.description)
            lines.append((tr("{twist}: {rule}", twist=name, rule=rule), 15, AMBER))
        widths = [paint.measure(line, size) for line, size, _ in lines]
        width = min(max(*widths, paint.measure(keys, 14, bold=True)), room)
        height = (len(lines) + 1) * _PITCH
        words = paint.board.below(0).above(height, gap=20).around(width, height)
        paint.faded(0.85).ground(words.inset(-20, -9))
        *parts, last = words.column(*[REST] * (len(lines) + 1))
        for (line, size, color), part in zip(lines, parts, strict=True):
            paint.text(part, line, size, color, align=MIDDLE)
        paint.text(last, keys, 14, frame.animation.frame_color, align=MIDDLE, bold=True)

    def _draw_name(self, frame: Frame, food: Item) -> None:
        paint = Painter(frame, clamp(min(self._age, _FOOD_S - self._age) * 4))
        color, across = rgb(food.content.color), frame.layout.cell * 1.6
        x, y = frame.layout.pixel(*food.cell)
        ring = paint.area((x - across / 2, y - across / 2, across, across))
        paint.ring(ring, 1.5, color, 0.8)

        name, words = tr_content(food.name), tr_content(food.content.description)
        room = paint.footer.width * 0.7
        widths = (
            min(paint.measure(name, 14, bold=True), room / 3),
            min(paint.measure(words, 14), room),
        )
        gap, line = 8 if words else 0, ring.above(26, gap=5)
        if line.top < paint.board.top + 3:
            line = ring.below(26, gap=5)
        tag = line.around(sum(widths) + gap + 22, 26).within(paint.window.inset(4))
        paint.pill(tag, paint.background, 0.7)
        paint.pill(tag, color, 0.6, outline=1, fill=0)
        first, second = tag.row(*widths, gap=gap)
        paint.text(first, name, 14, mix(color, paint.ink, 0.3), bold=True)
        paint.text(second, words, 14)
