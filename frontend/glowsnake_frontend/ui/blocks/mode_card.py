"""A card of the gallery: a game that AIs play, its name and line, and the player's best."""

import time
from collections.abc import Callable, Sequence

from glowsnake import Catalog, Game, GlowsnakeError, ModInfo, Scene
from glowsnake.blocks import Badge, Badges, MenuEntry, Open, Start
from glowsnake.internal import Window
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.records.targets import Targets, targets_of
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.colors import AMBER, Color, mix
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import now, numeral, tr, tr_content, tr_later, tr_list
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.blocks.badge_rows import USUAL_ICON, color_of
from glowsnake_frontend.ui.layouts import END, REST, START, Area, Share
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.miniature import Miniature

_HEAD_START = 30  # moves, so that a picture opens on a game under way
_REST = 1.2
_SLICE_S = 0.006
"""The processor time that a preview may take in a frame."""
_MOST_OVERRUN_S = 0.15
"""A game that has taken this much more is too slow for a preview, and stays a still picture."""
_MOST_BADGES = 4
_CHIPS = (
    (tr_later("Play"), "play"),
    (tr_later("Twists"), "tornado"),
    (tr_later("Options"), "settings-2"),
)


def draw_tag(paint: Painter, picture: Area, words: str) -> None:
    """A warning across the top of a picture."""
    lines = paint.wrap(words, 12, picture.width - 12, most=2)
    tag = picture.place(height=8 + 15 * len(lines), y=START)
    paint.box(tag, paint.background, 0.9)
    paint.paragraph(tag.inset(6, 4), words, 12, AMBER, pitch=15, align=MIDDLE)


class ModeCard:
    adjustable = True
    """Whether it offers options and twists."""

    def __init__(
        self, name: str, line: str, plan: Plan, needing_consent: Sequence[ModInfo] = ()
    ) -> None:
        """The preview does not run while `needing_consent` lists any mods."""
        self.name, self.line, self.plan, self.needing_consent = name, line, plan, needing_consent
        self.game: Game | None = None
        self.targets = Targets(0, "")
        self.badges: Sequence[Badge] | None = None
        """What mods add to its foot. None until they have been asked."""
        self.trouble = ""
        self.remark = ""
        """Text that is shown at its foot."""
        self.box: Box = (0, 0, 0, 0)
        self.chips: dict[str, Box] = {}
        """Where its buttons were last drawn, by label."""
        self._scene: Scene | None = None
        self._miniature = Miniature()
        self._age = self._over_for = self._owed_ms = self._overrun_s = 0.0
        self._head_start_ms = 0
        self._catalogs: tuple[Catalog, Catalog] | None = None
        """The player's, and the one with this card's mod on, so that it is loaded only once."""

    @property
    def waiting(self) -> bool:
        """Whether its preview still has to be started."""
        return not (self.needing_consent or self.trouble) and (
            not self.game or self._over_for > _REST
        )

    @property
    def must_load(self) -> bool:
        """Whether starting its preview means loading mods."""
        return self.waiting and not self.game and bool(self.plan.mod or self.plan.shipped_only)

    def let_go(self) -> None:
        self.game = self._catalogs = None

    def start(self, window: Window, tell: Callable[[str], object]) -> None:
        try:
            if not self._catalogs or self._catalogs[0] is not window.catalog:
                self._catalogs = window.catalog, self.plan.catalog(window.catalog)
            game = self.plan.start(self._catalogs[1])
        except GlowsnakeError as error:
            self.trouble = sentence(tr_content(str(error)))
            return
        if not self.game:
            self.targets = targets_of(game, tell, window)
        if not game.rules.turn_based:  # a puzzle is shown as it is set
            game.autopilot()
        self._head_start_ms = min(_HEAD_START * game.rules.interval_ms, 5000)
        self.game, self._scene, self._age, self._over_for = game, None, 0.0, 0.0

    def ask_for_badges(self, window: Window) -> None:
        if self.game and self.badges is None:
            blocks = window.mode_blocks(self.game, self.targets.best)
            badges = [each for block in blocks if isinstance(block, Badges) for each in block.items]
            self.badges = badges[:_MOST_BADGES]

    def update(self, seconds: float, theme: str | None, *, calm: bool, color_blind: bool) -> None:
        if not (game := self.game):
            return
        self._age += 1 if calm else seconds
        if self._overrun_s > _MOST_OVERRUN_S:
            return
        began = time.thread_time()
        while self._head_start_ms > 0 and not game.over:
            game.advance(game.rules.interval_ms)
            self._head_start_ms -= game.rules.interval_ms
            if time.thread_time() - began > _SLICE_S:
                break
        if game.over:
            self._over_for += 0 if calm else seconds
        elif not calm:
            whole, self._owed_ms = divmod(self._owed_ms + seconds * 1000, 1)
            game.advance(int(whole))
        self._scene = game.scene(theme, color_blind=color_blind)
        self._overrun_s = max(self._overrun_s + time.thread_time() - began - 2 * _SLICE_S, 0)

    def draw(self, paint: Painter, area: Area, color: Color, focus: float) -> None:
        """`focus` goes from 0 to 1 as the card gains it."""
        self.box, edge = area.box, mix(mix(paint.dim, color, 0.5), color, focus)
        opacity, outline = 0.4 + 0.6 * focus, 1 + 1.5 * focus
        paint.glowing.box(area, edge, opacity, radius=12, outline=outline, fill=0.025)
        inner = area.trim(left=14, top=12, right=14, bottom=8)
        picture, _, name, line, foot = inner.column(REST, 6, 28, 54, 22)
        self.draw_picture(paint, picture, color)
        self._draw_name(paint, name, mix(color, paint.ink, 0.1 + 0.3 * focus))
        self._draw_line(paint, line)
        self._draw_foot(paint, foot)
        if self.targets.changes and not self.remark:
            changes = tr_list(self.targets.changes)
            draw_tag(paint, picture, tr("Ranked apart, with: {changes}", changes=changes))
        chips = picture.inset(-8, 8).place(height=28, y=END)
        self._draw_chips(paint.faded(focus), chips, color)

    def _draw_name(self, paint: Painter, area: Area, color: Color) -> None:
        name = self.name.upper()
        if paint.measure(name, 18, bold=True, spacing=1) <= area.width:
            paint.text(area, name, 18, color, bold=True, spacing=1)
            return
        # Lines are measured in the regular weight, which is narrower.
        lines = paint.wrap(name, 14, area.width * 0.92, most=2)
        for line, part in zip(lines, area.column(*[14] * len(lines)), strict=True):
            paint.text(part, line, 14, color, bold=True)

    def _draw_line(self, paint: Painter, area: Area) -> None:
        # More lines read better than smaller letters, so only the last try may shrink.
        tries = (13, now(self.line), 3), (11, now(self.line), 4), (10, self.line, 5)
        for size, words, most in tries:
            lines = paint.wrap(words, size, area.width, most=most)
            if not lines[-1].endswith("…"):
                break
        for line, part in zip(lines, area.column(*[16] * len(lines), align=START), strict=True):
            paint.text(part, line, size, paint.soft(0.55))

    def _draw_foot(self, paint: Painter, area: Area) -> None:
        best, badges = self.targets.best, self.badges or ()
        rest, *spots = area.trim(right=-2).row(REST, *[22] * len(badges))
        for badge, spot in zip(badges, spots, strict=True):
            tint, strength = (color_of(badge, paint), 1) if badge.won else (paint.dim, 0.5)
            paint.glowing.faded(strength).icon(spot, badge.icon or USUAL_ICON, 19, tint)
        rest = rest.trim(right=2)
        if self.remark:
            rest = paint.text(rest, self.remark, 13, AMBER, align=RIGHT, gap=8)
        elif self.targets.usual_best:
            usual = tr("Usual best {score}", score=self.targets.usual_best)
            wide = min(paint.measure(usual, 13), area.width * 0.55)
            rest, aside = rest.row(REST, wide, gap=8)
            paint.text(aside, usual, 13, paint.dim, align=RIGHT)
        if best:
            won = [color_of(badge, paint) for badge in badges if badge.won]
            rest = paint.text(rest, tr("Best").upper(), 12, paint.dim, bold=True, spacing=1, gap=8)
            paint.text(rest, numeral(best), 18, won[-1] if won else None, bold=True)
        elif self.game and not self.remark:
            hint = badges[0].hint if badges else ""
            aim = tr_content(hint) if hint else tr("No score yet")
            paint.text(rest, aim, 13, paint.dim)

    def draw_picture(self, paint: Painter, area: Area, color: Color) -> None:
        if self._scene:
            opacity = paint.shown * clamp(self._age * 3) * clamp((_REST - self._over_for) * 3)
            self._miniature.draw(paint.frame, self._scene, area.box, color, opacity)
        elif self.needing_consent or self.trouble:
            icon, line = area.trim(bottom=26).column(34, 32, gap=9)
            paint.glowing.icon(icon, "triangle-alert" if self.trouble else "lock", 34, AMBER)
            words = self.trouble or tr("Its code is switched off")
            paint.paragraph(line, words, 13, AMBER, pitch=16, align=MIDDLE, y=START)

    def _draw_chips(self, paint: Painter, area: Area, color: Color) -> None:
        self.chips = {}
        if paint.shown < 0.05:
            return
        chips = _CHIPS if self.adjustable else _CHIPS[:1]
        cells = area.grid(len(chips), len(_CHIPS), width=Share(most=92), gap=4)
        for number, ((label, icon), cell) in enumerate(zip(chips, cells, strict=True)):
            self.chips[label] = cell.box
            paint.pill(cell, paint.background if number else color, 0.94)
            paint.pill(cell, color, outline=1, fill=0)
            ink, words = paint.ink if number else paint.background, tr(label).upper()
            name, wide = cell.inset(2), paint.measure(words, 12, bold=True)
            if cell.width > 82 and wide < name.width - 20:
                picture, name = name.row(12, wide, gap=6)
                paint.icon(picture, icon, 13, ink)
            paint.text(name, words, 12, ink, align=MIDDLE, bold=True)


class EntryCard(ModeCard):
    """A card that a mod has added. Its picture is the game that it names, or else its icon."""

    adjustable = False

    def __init__(self, entry: MenuEntry, session: Session) -> None:
        super().__init__(tr_content(entry.label), tr_content(entry.description), Plan())
        self._session = session
        self._take(entry)
        if not self.plan.request and isinstance(entry.action, Open) and entry.action.mod:
            self.plan = Plan(mod=entry.action.mod)
            self.needing_consent = session.awaiting_consent(entry.action)

    def _take(self, entry: MenuEntry) -> None:
        shown = entry.preview or (entry.action if isinstance(entry.action, Start) else None)
        self.plan = Plan.asked_by(shown) if shown else Plan()
        self.needing_consent = self._session.awaiting_consent(shown) if shown else ()
        self.entry, self.remark = entry, entry.note and tr_content(entry.note)

    @property
    def _has_game(self) -> bool:
        """Or may have one, once the mod that it links to is on."""
        return bool(self.plan.request or self.plan.mod)

    @property
    def waiting(self) -> bool:
        return self._has_game and super().waiting

    def start(self, window: Window, tell: Callable[[str], object]) -> None:
        if not self.plan.request:
            try:
                self._take(self._session.window.with_its_mod_on(self.entry))
            except GlowsnakeError as error:
                self.trouble = sentence(tr_content(str(error)))
        if self.plan.request and self.waiting:
            super().start(window, tell)

    def draw_picture(self, paint: Painter, area: Area, color: Color) -> None:
        if self._has_game:
            super().draw_picture(paint, area, color)
        else:
            paint.glowing.icon(area.trim(bottom=26), self.entry.icon or "puzzle", 64, color)
