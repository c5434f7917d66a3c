"""What a game shows while it waits for its players: the goal, the twists and the keys."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from glowsnake import Game
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import AMBER, Color
from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_later
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.ui.layouts import CENTRE, END, START, Area, Share
from glowsnake_frontend.ui.painter import Painter

_WIDEST = 860
_MOST_EXPLAINED = 5
"""More twists than this are only named, or they would fill the board."""
_MOST_MESSAGES = 3
_AROUND_HEAD = 56  # room for its ring and its label
_PLACES = [(x, y) for x in (CENTRE, START, END) for y in (END, START, CENTRE)]


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    size: float
    color: Color
    bold: bool = False
    icon: str | None = None
    gap: float = 0
    """Above it."""

    @property
    def height(self) -> float:
        return self.size * 1.45 + self.gap

    def width(self, paint: Painter) -> float:
        return paint.measure(self.text, self.size, bold=self.bold) + (26 if self.icon else 0)


class Briefing:
    def __init__(self) -> None:
        self.shown = 0.0
        self.area: Area | None = None
        """Where it was last drawn."""
        self.escape = tr_later("{key}: pause")
        """What Escape does."""
        self._messages: list[str] = []
        self._round = 0

    def update(self, animation: Animation, seconds: float, *, waiting: bool) -> None:
        """A mod's opening messages move in here, so that they last as long as the wait."""
        self.shown = approach(self.shown, waiting, 14, seconds)
        if not waiting:
            return
        if self._round != animation.scene.round:
            self._round, self._messages = animation.scene.round, []
        for words in [each for each in animation.words if each.opening]:
            animation.words.remove(words)
            self._messages = [*self._messages, words.text][-_MOST_MESSAGES:]

    def draw(self, frame: Frame, game: Game, keys: Mapping[int, Sequence[str]]) -> None:
        """`keys` names the sets of keys that steer each seat."""
        if self.shown < 0.02:
            return
        paint = Painter(frame, self.shown)
        room = paint.board.around(paint.footer.width, max(paint.board.height, 420)).inset(14)
        width = min(room.width, _WIDEST) - 48
        lines = [*self._goal(paint, game, width), *_twists(paint, game, width)]
        lines += _keys(paint, game, keys, self.escape)
        width = min(max(line.width(paint) for line in lines), width)
        size = (width + 48, sum(line.height for line in lines) + 24)
        self.area = _clear_of_snakes(paint, room, size, list(keys))
        paint.box(self.area, paint.background, 0.86, radius=14)
        paint.box(self.area, frame.animation.frame_color, 0.5, radius=14, outline=1, fill=0.04)
        parts = self.area.inset(24, 12).column(*(line.height for line in lines))
        for line, whole in zip(lines, parts, strict=True):
            part = whole.trim(top=line.gap)
            if line.icon:
                icon, part = part.row(26, Share(most=line.width(paint) - 26))
                paint.icon(icon.trim(right=8), line.icon, 17, line.color)
            paint.text(part, line.text, line.size, line.color, align=MIDDLE, bold=line.bold)

    def _goal(self, paint: Painter, game: Game, width: float) -> Iterator[_Line]:
        title = tr_content(game.rules.name)
        if game.round > 1:
            title = joined(" · ", (title, tr("Round {number}", number=game.round)))
        yield _Line(title.upper(), 14, paint.accent, bold=True)
        about = tr_content(game.rules.description) if game.round == 1 else ""
        texts = [*self._messages, about]
        for number, text in enumerate(dict.fromkeys(filter(None, texts))):
            size, color = (16, paint.soft(0.6)) if number else (19, paint.ink)
            yield from (_Line(each, size, color) for each in paint.wrap(text, size, width, most=3))


def _twists(paint: Painter, game: Game, width: float) -> Iterator[_Line]:
    twists = twists_in(game)
    if len(twists) > _MOST_EXPLAINED:
        names = joined("  ·  ", (tr_content(mod.name) for mod in twists))
        yield from (_Line(each, 15, AMBER) for each in paint.wrap(names, 15, width, most=6))
        return
    for mod in twists:
        text = tr("{twist}: {rule}", twist=tr_content(mod.name), rule=tr_content(mod.description))
        first, *rest = paint.wrap(text, 15, width - 26, most=2)
        yield _Line(first, 15, AMBER, icon=mod.icon or mod.content_icon, gap=3)
        yield from (_Line(each, 15, AMBER) for each in rest)


def _keys(
    paint: Painter, game: Game, keys: Mapping[int, Sequence[str]], escape: str
) -> Iterator[_Line]:
    sets = joined(", ", (name for own in keys.values() for name in own))
    caps = [cap for _, cap in next(iter(paint.frame.action_caps.values()), ())]
    hints = [tr("{keys}: steer", keys=sets)]
    hints += [
        tr("{key}: {action}", key=cap, action=tr_content(action.name))
        for cap, action in zip(caps, game.actions.values(), strict=False)
        if cap
    ]
    hints.append(tr(escape, key=key_cap("escape")))
    go = tr("Steer to start") if len(keys) == 1 else tr("It starts when everyone has steered")
    yield _Line(go.upper(), 17, paint.frame.animation.frame_color, bold=True, gap=10)
    yield _Line(joined("   ·   ", hints), 14, paint.soft(0.6))


def _clear_of_snakes(
    paint: Painter, room: Area, size: tuple[float, float], seats: Sequence[int]
) -> Area:
    """The place that hides least: no player's head above all, then the rest of the snakes."""
    scene, layout = paint.frame.animation.scene, paint.frame.layout

    def hidden(area: Area) -> tuple[int, int, int]:
        def count(cells: Sequence[tuple[int, int]], margin: float) -> int:
            left, top, width, height = area.inset(-margin - layout.cell / layout.unit / 2).box
            points = (layout.pixel(*cell) for cell in cells)
            return sum(left < x < left + width and top < y < top + height for x, y in points)

        own = [snake.body for snake in scene.snakes if snake.seat in seats and snake.body]
        heads = [body[0] for body in own]
        near = count(heads, _AROUND_HEAD) * 8 + sum(count(body[:64], 0) for body in own)
        return count(heads, 0), near, count([s.body[0] for s in scene.snakes if s.body], 0)

    return min((room.place(*size, x=x, y=y) for x, y in _PLACES), key=hidden)
