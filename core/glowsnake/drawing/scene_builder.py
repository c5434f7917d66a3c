"""Builds the scene from the game and the looks that mods declare."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from glowsnake import hookspecs, limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Theme, Tile
from glowsnake.drawing import far_items
from glowsnake.drawing.canvas import Canvas
from glowsnake.drawing.palette import with_chosen
from glowsnake.drawing.scene import (
    NO_KEY,
    HudEntry,
    Scene,
    SceneChoice,
    SceneEvent,
    SceneItem,
    SceneLight,
    SceneMark,
    SceneOption,
    ScenePanel,
    SceneSegment,
    SceneSnake,
    SceneTurns,
)
from glowsnake.drawing.scene_theme import scene_theme, skin_for_all
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.board.paths import beyond_edge
from glowsnake.engine.rules.effects import judging
from glowsnake.engine.rules.effects.texts import fill
from glowsnake.engine.rules.game import turns
from glowsnake.engine.rules.snakes import actions
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import ActiveStatus, Snake
from glowsnake.engine.world import Choice, EventKind, World
from glowsnake.grid import Cell, Direction

EVENT_MS = 2000
_FAINT = 0.3
_ENDINGS = {
    "all_out": "No lives left",
    "humans_out": "No lives left",
    "time_up": "Time is up",
    "board_full": "The board is full",
}
_segment = lru_cache(maxsize=4096)(SceneSegment)  # most are the same from frame to frame


class Event(NamedTuple):
    """Something for the scene to show. With no colour, it has its seat's."""

    serial: int
    at_ms: int
    kind: EventKind
    cells: tuple[Cell, ...]
    color: str | None
    text: str
    seat: int | None
    sound: str | None
    """A sound's id, or a cue."""


class Drawn(NamedTuple):
    """What mods draw on the board. The fields are those of `Scene`."""

    marks: tuple[SceneMark, ...]
    darkness: float
    lights: tuple[SceneLight, ...]


def build_scene(
    world: World,
    theme_id: str | None,
    *,
    color_blind: bool,
    colors: Mapping[int, str] | None = None,
) -> Scene:
    before, world.guard.mode = world.guard.mode, Mode.DRAWING
    try:
        shown = world.ask(hookspecs.theme_shown, game=world.game)
        theme = world.contents.theme(shown, world.rules.theme, theme_id)
        return _SceneBuilder(world, theme, color_blind, colors or {}).scene()
    finally:
        world.guard.mode = before


def canvas_of(world: World) -> Canvas:
    """What the mods draw now, without the rest of a scene."""
    builder = _SceneBuilder(world, world.contents.theme(world.rules.theme), False, {})
    before, world.guard.mode = world.guard.mode, Mode.DRAWING
    try:
        builder.let_mods_draw()
    finally:
        world.guard.mode = before
    return builder.canvas


def _ending_in_words(reason: str) -> str:
    return _ENDINGS.get(reason, reason.replace("_", " ").capitalize())


def _shape_of(item: Item) -> Any:
    tile = item.content
    if not isinstance(tile, Tile):
        return "icon"
    if tile.shape:
        return tile.shape
    if tile.stands:
        return "block"
    return "icon" if tile.linked else "fill"


def _blend(color: str, toward: int, share: float) -> str:
    parts = bytes.fromhex(color[1:])
    return "#" + bytes(round(part + (toward - part) * share) for part in parts).hex()


def _faded(items: tuple[SceneItem, ...], fades: dict[int, float]) -> tuple[SceneItem, ...]:
    return tuple(replace(i, opacity=i.opacity * fades[i.id]) if i.id in fades else i for i in items)


def _seat_color(world: World, palette: Sequence[str], seat: int) -> str:
    """A follower is a grey copy of its leader, and a team-mate a pale one of its captain."""
    snakes = world.snakes
    if leader := snakes[seat].follows:
        return _blend(_seat_color(world, palette, leader.seat), 200, 0.75)
    if snakes[seat].team and not world.rules.colors:
        captain = next(each for each in snakes if each.team == snakes[seat].team)
        if captain.seat != seat:
            return _blend(_seat_color(world, palette, captain.seat), 255, 0.55)
    return palette[seat % len(palette)]


class _SceneBuilder:
    def __init__(
        self, world: World, theme: Theme, color_blind: bool, colors: Mapping[int, str]
    ) -> None:
        self.world, self.theme, self.now = world, theme, world.clock.now
        usual = (*world.rules.colors, *(c for c in theme.seats if c not in world.rules.colors))
        self.palette = theme.safe_seats if color_blind and theme.safe_seats else usual
        # Players' own colours give way to teams', to colour-blind ones, and to a one-ink theme.
        colors_are_fixed = color_blind or theme.ink or any(snake.team for snake in world.snakes)
        if colors and not colors_are_fixed:
            self.palette = with_chosen(usual, tuple(colors.items()), len(world.snakes))
        # As a method it would make a cycle, and leave each frame's marks to the garbage collector.
        self.seat_color = partial(_seat_color, world, self.palette)
        self.canvas = Canvas(world, theme.text, self.seat_color)
        self.skin = world.cached("skin", theme.id, lambda: skin_for_all(world.contents, theme))
        self.hard_to_judge: dict[tuple[str, Snake | None, Snake], bool] = {}

    def let_mods_draw(self) -> None:
        world = self.world
        if caller := world.hooks.get(hookspecs.draw.__name__):
            caller(guard=world.guard, arguments={"game": world.game, "canvas": self.canvas})

    def scene(self) -> Scene:
        world, theme, canvas, board = self.world, self.theme, self.canvas, self.world.board
        self.let_mods_draw()
        limit = whole_ms(world.rules.time_limit_s * 1000)
        foods = self.looks("foods", board.foods.values(), board.stamp)
        marks = {food.mark for food in foods}
        return Scene(
            title=fill(world, world.rules.name, world.snakes[0] if world.snakes else None)[:2000],
            size=(board.width, board.height),
            open_edges=beyond_edge(world, (-1, board.height // 2), Direction.LEFT) is not None,
            theme=world.cached("theme", theme.id, lambda: scene_theme(world.contents, theme)),
            now_ms=self.now,
            time_left_ms=max(limit - self.now, 0) if limit else None,
            round=world.round,
            tiles=self.faded(
                world.cached("tiles", (board.layout, theme.id, self.palette), self.tiles)
            ),
            foods=_faded(foods, canvas._fades) if canvas._fades else foods,
            snakes=tuple(self.snake(snake, marks) for snake in world.snakes),
            leader=self.leader(),
            marks=tuple(replace(m, color=theme.ink) if theme.ink else m for m in canvas._marks),
            darkness=canvas._darkness,
            zoom=canvas._zoom,
            lights=tuple(canvas._lights),
            hud=self.inked(canvas._hud.get(None, [])),
            events=self.events(),
            ended=world.ended and _ending_in_words(world.ended),
            winners=tuple(snake.seat for snake in world.winners),
            headline=world.ended and world.ask(hookspecs.result_title, game=world.game),
            choice=self.choice(world.choices[0]) if world.choices else None,
            panels=tuple(map(self.inked_panel, canvas._panels) if theme.ink else canvas._panels),
            music=world.ask(hookspecs.music_asked, game=world.game),
            shake=canvas._shake,
            turns=self.turns() if world.turn_based else None,
        )

    def turns(self) -> SceneTurns:
        moves = sum(snake.moves for snake in self.world.snakes if snake.human and snake.ai is None)
        return SceneTurns(moves, turns.undoable(self.world), len(self.world.future))

    def inked_panel(self, panel: ScenePanel) -> ScenePanel:
        lines = (replace(line, color=self.theme.ink) for line in panel.lines)
        return replace(panel, lines=tuple(lines))

    def choice(self, choice: Choice) -> SceneChoice:
        ink, lines_left = self.theme.ink, sum(bool(each.text) for each in self.world.choices[1:])
        options = (
            SceneOption(
                each.name, each.description, each.icon, ink or each.color, locked=not each.enabled
            )
            for each in choice.options
        )
        return SceneChoice(choice.seat, choice.title, tuple(options), choice.text, lines_left)

    def seat_mark(self, seat: int) -> str | None:
        return self.theme.marks[seat % len(self.theme.marks)] if self.theme.marks else None

    def leader(self) -> int | None:
        snakes = self.world.winners or self.world.in_play()
        top = max((snake.score for snake in snakes), default=0)
        best = [snake for snake in snakes if snake.score == top and not snake.follows]
        return best[0].seat if len({snake.team or snake for snake in best}) == 1 else None

    def tiles(self) -> tuple[SceneItem, ...]:
        board = self.world.board
        tiles = (*board.floors.values(), *board.solids.values())
        return self.looks("tiles", tiles, board.layout)

    def looks(self, layer: str, items: Collection[Item], stamp: object) -> tuple[SceneItem, ...]:
        world, board = self.world, self.world.board
        if len(items) <= far_items.MANY or max(board.width, board.height) <= 3 * far_items.NEAR:
            return tuple(map(self.item, items))
        reach = max(far_items.NEAR, round(1.25 * max(self.canvas._zoom or (0,))))
        people = [snake for snake in world.snakes if snake.human]
        watched = people if people and all(each.alive for each in people) else world.snakes
        heads = (snake.head for snake in watched if snake.alive)
        surroundings = far_items.Surroundings.of(heads, reach, board)
        kept = world.cached(f"far {layer}", (self.theme.id, self.palette), far_items.KeptLooks)
        return kept.looks(items, stamp, surroundings, self.item)

    def faded(self, tiles: tuple[SceneItem, ...]) -> tuple[SceneItem, ...]:
        """The same tuple for as long as the same tiles are equally faint."""
        if not (fades := self.canvas._fades):
            return tiles
        foods = {food.serial for food in self.world.board.foods.values()}
        key = (tiles, {serial: fade for serial, fade in fades.items() if serial not in foods})
        return self.world.cached("faded tiles", key, lambda: _faded(tiles, fades))

    def item(self, item: Item) -> SceneItem:
        content, owner = item.content, item.owner
        icons, serial = content.icon, item.serial
        if not icons and item.part_of:  # it looks like what it is part of
            whole = next(
                (f for f in self.world.board.foods.values() if f.serial == item.part_of), item
            )
            icons, serial = whole.content.icon, whole.serial
        rival = next((s for s in self.world.snakes if s is not owner), None) if owner else None
        return SceneItem(
            id=item.serial,
            cell=item.cell,
            shape=_shape_of(item),
            # Scrambled, so that neighbours differ; not random, so that looks never change a game.
            icon=icons[serial * 2654435761 % 2**32 * len(icons) >> 32] if icons else None,
            color=self.seat_color(owner.seat) if owner else self.theme.ink or content.color,
            born_ms=item.born_ms,
            expires_ms=item.expires_ms,
            spin=content.spin,
            mark=self.seat_mark(owner.seat) if owner else None,
            harmful=self.harms(item, owner or self.world.snakes[0]),
            owner=owner.seat if owner else None,
            harms_rivals=rival is not None and self.harms(item, rival),
            opacity=_FAINT if item._faint else 1.0,
        )

    def harms(self, item: Item, snake: Snake) -> bool:
        """A kind that takes much judging is judged once a frame, however many there are."""
        if (harms := self.hard_to_judge.get((item.id, item.owner, snake))) is None:
            world = self.world
            harms = judging.worth(world, item, snake) < 0
            if item.content.effects and world.guard.looked_at > limits.FREE_JUDGING:
                self.hard_to_judge[item.id, item.owner, snake] = harms
        return harms

    def snake(self, snake: Snake, marks: set[str | None]) -> SceneSnake:
        progress = 1.0
        if snake._moved_ms is not None and not (self.world.ended or turns.is_waiting(self.world)):
            progress = min(
                (self.now - snake._moved_ms) / max(snake._due_ms - snake._moved_ms, 1), 1
            )
        statuses = snake.statuses.values()
        hud = [self.status(has) for has in statuses if has.status.icon]
        hud += self.actions(snake) + self.canvas._hud.get(snake.seat, [])
        body = tuple(snake._cells) if snake.alive else ()
        while len(body) > 1 and body[-1] == body[-2]:  # a stacked tail looks like one that waits
            body = body[:-1]
        return SceneSnake(
            seat=snake.seat,
            name=snake.name,
            human=snake.human,
            color=self.seat_color(snake.seat),
            mark=mark if (mark := self.seat_mark(snake.seat)) in marks else None,
            body=body,
            ways="".join(snake._ways)[: len(body)],
            vacated=None if snake._vacated == snake.tail and len(body) > 1 else snake._vacated,
            progress=progress,
            looking=snake._turns[0] if snake._turns else snake._heading,
            tints=() if self.theme.ink else tuple((a, b, c) for a, b, c in snake._tints),
            shimmer=any(has.status.shimmer for has in statuses),
            blink=any(has.status.blink for has in statuses),
            score=snake.score,
            lives=snake.lives,
            hud=self.inked(hud),
            team=snake.team,
            ranked=not (snake.follows or snake.left),
            segments=self.segments(snake, len(body)),
            skin=self.canvas._skins.get(snake.seat, self.skin),
            keeps_skin=snake.seat in self.canvas._skins,
            size=self.canvas._sizes.get(snake.seat, 1.0),
        )

    def segments(self, snake: Snake, length: int) -> tuple[SceneSegment, ...]:
        looks, ink = self.canvas._segments.get(snake.seat, {}), self.theme.ink
        return tuple(
            _segment(index, opacity, None if ink else color, icon)
            for index, (opacity, color, icon) in looks.items()
            if index < length
        )

    def status(self, has: ActiveStatus) -> HudEntry:
        text, fraction = f"×{has.amount}" if has.amount > 1 else "", None
        if has.until_ms is not None:
            left = has.until_ms - self.now
            fraction = left / max(has.until_ms - has.since_ms, 1)
            text = f"{math.ceil(left / 1000)}s" if has.status.show_seconds else ""
        return HudEntry(text, has.status.icon, has.status.color, fraction)

    def actions(self, snake: Snake) -> list[HudEntry]:
        player = sum(other.human for other in self.world.snakes[: snake.seat])
        entries = []
        for action in actions.available(self.world).values():
            if snake.human and snake.alive:
                wait = actions.wait_ms(self.world, snake, action)
                ready = max(1 - wait / max(action.cooldown_s * 1000, 1), 0)
                key = action.key[player].upper() if player < len(action.key) else NO_KEY
                entries.append(HudEntry(key, action.icon, action.color, ready))
        return entries

    def inked(self, entries: list[HudEntry]) -> tuple[HudEntry, ...]:
        ink = self.theme.ink
        return tuple(replace(entry, color=ink) if ink else entry for entry in entries)

    def cues(self) -> dict[str, str | None]:
        return self.world.contents.cues(self.theme)

    def events(self) -> tuple[SceneEvent, ...]:
        recent = []
        for event in map(Event._make, reversed(self.world.events)):
            if event.at_ms < self.now - EVENT_MS:
                break
            recent.append(self.event(event))
        return tuple(reversed(recent))

    def event(self, event: Event) -> SceneEvent:
        usual = self.theme.text if event.seat is None else self.seat_color(event.seat)
        sound = event.sound
        if sound and ":" not in sound:
            sound = self.world.cached("cues", self.theme.id, self.cues).get(sound)
        color = self.theme.ink or event.color or usual
        return SceneEvent(*event[:4], color, event.text, event.seat, sound)
