"""The preview block: a game that AIs play, or a snake that shows off a look."""

from collections.abc import Callable

from glowsnake import Game, GlowsnakeError, Scene
from glowsnake.blocks import Look, Preview, Start
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.text.language import now, tr_content, tr_list
from glowsnake_frontend.ui.blocks import skin_preview
from glowsnake_frontend.ui.blocks.mode_card import ModeCard, draw_tag
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import put_board

_DELAY_S = 0.3
"""Seconds in sight before a game starts, since loading its mods takes a moment."""
_REST_S = 1.2


class GamePreviewRow(Row):
    """Its game runs only while it is in sight."""

    focusable = False
    height = 200

    def __init__(
        self, block: Preview, start: Start, session: Session, tell: Callable[[str], object]
    ) -> None:
        super().__init__("")
        self._block, self._session, self._tell = block, session, tell
        self.card = ModeCard("", "", Plan.asked_by(start), session.awaiting_consent(start))
        self._seen_for = 0.0

    def update(self, seconds: float) -> None:
        session, options, card = self._session, self._session.options, self.card
        in_sight, calm = bool(self.box[2]), options.reduced_motion
        self._seen_for = self._seen_for + seconds if in_sight else 0
        if card.waiting and self._seen_for > _DELAY_S:
            card.start(session.window, self._tell)
        if in_sight:
            card.update(seconds, session.theme, calm=calm, color_blind=options.color_blind)
        self.settled = not in_sight or (calm and self._seen_for > 2 * _DELAY_S)

    def draw(self, paint: Painter, area: Area) -> None:
        block, area = self._block, area.inset(PAD, 4)
        self.card.draw_picture(paint, area, rgb(block.color) if block.color else paint.accent)
        if block.warning and (changes := self.card.targets.changes):
            words = now(tr_content(block.warning)).replace("{changes}", now(tr_list(changes)))
            draw_tag(paint, area, words)


class BoardPreviewRow(Row):
    """It borrows the frame's board, so that the game looks just as it does in play."""

    focusable = False
    height = 196

    def __init__(
        self, start: Start, session: Session, animation_of: Callable[[Scene], Animation]
    ) -> None:
        super().__init__("")
        self.start, self._session, self._animation_of = start, session, animation_of
        self._playing: tuple[Game, Animation] | None = None
        self._owed_ms = self._over_for = 0.0
        if not session.awaiting_consent(start):
            self._begin()

    def _begin(self) -> None:
        try:
            game = Plan.asked_by(self.start).start(self._session.catalog)
        except GlowsnakeError as error:
            self.error = str(error)
            return
        if not game.rules.turn_based:
            game.autopilot()
        animation = self._animation_of(self._scene(game))
        animation.update(animation.scene, 1)
        self._playing, self._over_for = (game, animation), 0.0

    def _scene(self, game: Game) -> Scene:
        return game.scene(self._session.theme, color_blind=self._session.options.color_blind)

    def update(self, seconds: float) -> None:
        self.settled = self._session.options.reduced_motion or not (self._playing and self.box[2])
        if self.settled or not self._playing:
            return
        game, animation = self._playing
        whole, self._owed_ms = divmod(self._owed_ms + seconds * 1000, 1)
        if game.over:
            self._over_for += seconds
        else:
            game.advance(int(whole))
        animation.update(self._scene(game), seconds)
        if self._over_for > _REST_S:
            self._begin()

    def draw(self, paint: Painter, area: Area) -> None:
        if not self._playing:
            paint.paragraph(area.inset(PAD), tr_content(self.error), 14, AMBER, pitch=19)
            return
        frame = paint.frame
        frame.animation, frame.visibility, frame.clearing = self._playing[1], paint.shown, 0
        put_board(frame, area.inset(PAD, 6), 0, whole_cells=True)


class SnakePreviewRow(Row):
    """It borrows the frame's board, so that the skin looks just as it does in play."""

    focusable = False
    height = 220

    def __init__(
        self, block: Preview, session: Session, animation_of: Callable[[Scene], Animation]
    ) -> None:
        super().__init__("")
        self._block, self._session, self._animation_of = block, session, animation_of
        self._animation: Animation | None = None
        self._age = 0.0

    def take_over(self, other: Row) -> None:
        if isinstance(other, SnakePreviewRow):
            self._animation, self._age = other._animation, other._age

    def _scene(self, backdrop: Scene) -> Scene:
        block, theme = self._block, self._session.catalog.get("theme")
        seats = theme.seats if theme else ("#ffffff",)
        look, usual = Look(block.skin, block.color), seats[block.seat % len(seats)]
        return skin_preview.preview_scene(backdrop, look, usual, self._age)

    def update(self, seconds: float) -> None:
        self.settled = self._session.options.reduced_motion
        self._age += 0 if self.settled else seconds
        if self._animation:
            self._animation.update(self._scene(self._animation.scene), seconds)

    def draw(self, paint: Painter, area: Area) -> None:
        frame = paint.frame
        if not self._animation:
            self._animation = self._animation_of(self._scene(frame.animation.scene))
            self._animation.update(self._animation.scene, 1)
        frame.animation, frame.visibility, frame.clearing = self._animation, paint.shown, 0
        put_board(frame, area.inset(PAD, 10), 0, whole_cells=True)
