"""A card of the gallery: a game that AIs play, its name and line, and the player's best."""

from collections.abc import Callable, Sequence

from glowsnake import Catalog, Game, GlowsnakeError, ModInfo, Scene
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.medals import medal_won
from glowsnake_frontend.player.targets import Targets, targets_of
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import later, now, numeral, tr, tr_content, tr_list
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.widgets.miniature import Miniature

_WORDS = 118  # the height of all that is below the picture
_PAD = 14
_HEAD_START = 30  # moves, so that a picture opens on a game under way
_REST = 1.2
_CHIPS = ((later("Play"), "play"), (later("Twists"), "tornado"), (later("Options"), "settings-2"))


def draw_tag(frame: Frame, words: str, picture: Box, shown: float) -> None:
    """A warning across the top of a picture."""
    unit, layer, (left, top, width, _) = frame.layout.unit, frame.front, picture
    lines = layer.wrap(words, 12 * unit, width - 12 * unit, most=2)
    ground = rgb(frame.stage.scene.theme.background)
    layer.box(left, top, width, (8 + 15 * len(lines)) * unit, ground, shown * 0.9)
    for number, line in enumerate(lines):
        y = top + (11.5 + 15 * number) * unit
        layer.text(line, left + width / 2, y, 12 * unit, AMBER, shown, align=MIDDLE)


class ModeCard:
    adjustable = True
    """Whether it has options, and takes twists."""

    def __init__(self, name: str, line: str, plan: Plan, strangers: Sequence[ModInfo] = ()) -> None:
        """While there are `strangers`, whose code the player has not agreed to, nothing is run."""
        self.name, self.line, self.plan, self.strangers = name, line, plan, strangers
        self.game: Game | None = None
        self.targets = Targets(0, [], "")
        self.trouble = ""
        self.remark = ""
        """Shown where the medals would be."""
        self.box: Box = (0, 0, 0, 0)
        self.chips: dict[str, Box] = {}
        """Where its buttons were last drawn, by label."""
        self._scene: Scene | None = None
        self._miniature = Miniature()
        self._age = self._over_for = self._owed_ms = 0.0

    @property
    def waiting(self) -> bool:
        """Whether it has a game to start."""
        return not (self.strangers or self.trouble) and (not self.game or self._over_for > _REST)

    def start(self, catalog: Catalog, tell: Callable[[str], object]) -> None:
        try:
            game = self.plan.start(catalog)
        except GlowsnakeError as error:
            self.trouble = sentence(tr_content(str(error)))
            return
        if not self.game:
            self.targets = targets_of(game, tell)
        game.autopilot()
        game.advance(min(_HEAD_START * game.rules.interval_ms, 5000))
        self.game, self._scene, self._age, self._over_for = game, None, 0.0, 0.0

    def update(self, seconds: float, theme: str | None, *, calm: bool, color_blind: bool) -> None:
        if not (game := self.game):
            return
        self._age += 1 if calm else seconds
        if game.over:
            self._over_for += 0 if calm else seconds
        elif not calm:
            whole, self._owed_ms = divmod(self._owed_ms + seconds * 1000, 1)
            game.advance(int(whole))
        self._scene = game.scene(theme, color_blind=color_blind)

    def draw(self, frame: Frame, color: Color, shown: float, focus: float) -> None:
        """`focus` goes from 0 to 1 as the card gains it."""
        theme, unit, text = frame.stage.scene.theme, frame.layout.unit, frame.front.text
        ink, dim, (left, top, width, height) = rgb(theme.text), rgb(theme.dim_text), self.box
        edge, radius = mix(mix(dim, color, 0.5), color, focus), 12 * unit * theme.roundness
        opacity, outline = shown * (0.4 + 0.6 * focus), (1 + 1.5 * focus) * unit
        frame.signs.box(*self.box, edge, opacity, radius=radius, outline=outline, fill=0.025)

        x, right, room = left + _PAD * unit, left + width - _PAD * unit, width - 2 * _PAD * unit
        y = top + height - _WORDS * unit
        self.draw_picture(frame, (x, top + 12 * unit, room, y - top - 12 * unit), color, shown)
        name, title = self.name.upper(), mix(color, ink, 0.1 + 0.3 * focus)
        fits = frame.front.measure(name, 18 * unit, bold=True, spacing=unit) <= room
        size, spacing = (18 * unit, unit) if fits else (14 * unit, 0)
        # Lines are measured in the regular weight, which is narrower.
        names = (name,) if fits else frame.front.wrap(name, size, room * 0.92, most=2)
        for number, line in enumerate(names):
            at = y + (27 - len(names) * 7 + number * 14) * unit
            text(line, x, at, size, title, shown, bold=True, spacing=spacing, room=room)
        # More lines read better than smaller letters, so only the last try may shrink.
        for size, words, most in (
            (13, now(self.line), 3),
            (11, now(self.line), 4),
            (10, self.line, 5),
        ):
            lines = frame.front.wrap(words, size * unit, room, most=most)
            if not lines[-1].endswith("…"):
                break
        pitch = min(16, 54 / len(lines))
        for number, line in enumerate(lines):
            text(line, x, y + (42 + number * pitch) * unit, size * unit, mix(dim, ink, 0.55), shown)

        y, best, medals = top + height - 19 * unit, self.targets.best, self.targets.medals
        for medal in reversed(medals):
            tint, strength = (rgb(medal.color), 1) if best >= medal.score else (dim, 0.5)
            frame.signs.icon("medal", right - 9 * unit, y, 19 * unit, tint, shown * strength)
            right -= 22 * unit
        if self.remark:
            right -= text(self.remark, right, y, 13 * unit, AMBER, shown, align=RIGHT) + 8 * unit
        elif self.targets.usual_best:
            usual, look = tr("Usual best {score}", score=self.targets.usual_best), (13 * unit, dim)
            right -= text(usual, right, y, *look, shown, align=RIGHT, room=room * 0.55) + 8 * unit
        if best:
            won = medal_won(medals, best)
            x += (
                text(tr("Best").upper(), x, y, 12 * unit, dim, shown, bold=True, spacing=unit)
                + 8 * unit
            )
            tint = rgb(won.color) if won else ink
            text(numeral(best), x, y, 18 * unit, tint, shown, bold=True, room=right - x)
        elif self.game and not self.remark:
            aim = tr("No score yet")
            if medals:
                aim = tr(
                    "{medal} at {score}", medal=tr_content(medals[0].name), score=medals[0].score
                )
            text(aim, x, y, 13 * unit, dim, shown, room=right - x)
        if self.targets.changes and not self.remark:
            changes = tr("Ranked apart, with: {changes}", changes=tr_list(self.targets.changes))
            draw_tag(frame, changes, (left + _PAD * unit, top + 12 * unit, room, 0), shown)
        self._draw_chips(frame, color, shown * focus)

    def draw_picture(self, frame: Frame, area: Box, color: Color, shown: float) -> None:
        unit, x, y = frame.layout.unit, area[0] + area[2] / 2, area[1] + area[3] / 2
        if self._scene:
            opacity = shown * clamp(self._age * 3) * clamp((_REST - self._over_for) * 3)
            self._miniature.draw(frame, self._scene, area, color, opacity)
        elif self.strangers or self.trouble:
            icon = "triangle-alert" if self.trouble else "lock"
            frame.signs.icon(icon, x, y - 34 * unit, 34 * unit, AMBER, shown)
            words = self.trouble or tr("Its code is switched off")
            for number, line in enumerate(frame.front.wrap(words, 13 * unit, area[2], most=2)):
                at = y + number * 16 * unit
                frame.front.text(line, x, at, 13 * unit, AMBER, shown, align=MIDDLE)

    def _draw_chips(self, frame: Frame, color: Color, shown: float) -> None:
        self.chips = {}
        if shown < 0.05:
            return
        theme, unit, layer = frame.stage.scene.theme, frame.layout.unit, frame.front
        (left, top, width, height), ground = self.box, rgb(theme.background)
        y, across = top + height - (_WORDS + 22) * unit, min(92 * unit, width / 3 - 7 * unit)
        chips = _CHIPS if self.adjustable else _CHIPS[:1]
        for number, (label, icon) in enumerate(chips):
            x = left + (width - across) / 2 + (number - len(chips) // 2) * (across + 4 * unit)
            box = self.chips[label] = (x, y - 14 * unit, across, 28 * unit)
            layer.box(*box, ground if number else color, shown * 0.94, radius=14 * unit)
            layer.box(*box, color, shown, radius=14 * unit, outline=unit, fill=0)
            ink, words = rgb(theme.text) if number else ground, tr(label).upper()
            room = across - 4 * unit
            taken = min(layer.measure(words, 12 * unit, bold=True), room)
            indent = 18 * unit if across > 82 * unit and taken < room - 20 * unit else 0
            start = x + (across - taken - indent) / 2
            if indent:
                layer.icon(icon, start + 6 * unit, y, 13 * unit, ink, shown)
            layer.text(words, start + indent, y, 12 * unit, ink, shown, bold=True, room=room)
