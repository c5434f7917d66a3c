"""Each player's skin and colour, on a snake that shows them. A choice is stored at once."""

from glowsnake import Scene
from glowsnake_frontend.game_setup.looks import Look, scene_skin, skins_in
from glowsnake_frontend.player.achievements import achievements_in
from glowsnake_frontend.player.chosen_skins import COLORS, Outfit
from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import seat_name, tr, tr_content
from glowsnake_frontend.ui.blocks import skin_preview
from glowsnake_frontend.ui.controls.rows import Chooser
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import put_board


class SkinsScreen(FormScreen):
    visibility = 1.0
    clearing = 0.0
    width = 800
    most_rows = 10

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("Skins"), [], (back_from(shell),))
        self._chosen_skins, self._skins = (
            shell.session.chosen_skins,
            skins_in(shell.session.catalog),
        )
        self._catalog = shell.session.catalog
        self._to_win = self._chosen_skins.locked(self._catalog)
        ordered = sorted(self._skins.values(), key=lambda skin: skin.id in self._to_win)
        skins = [("", tr("Plain")), *((each.id, tr_content(each.name)) for each in ordered)]
        self._skin = Chooser(tr("Skin"), skins, "", self._wear)
        colors = [("", tr("The seat's own")), *((name, tr(name)) for name in COLORS)]
        self._color = Chooser(tr("Colour"), colors, "", self._wear)
        self._color.hint = tr(
            "Rivals give way to it. Teams and the colour-blind palette keep theirs."
        )
        players = [
            (n, seat_name(f"Player {n + 1}")) for n in range(len(self._chosen_skins.outfits))
        ]
        self._player = Chooser(tr("For"), players, 0, self._show_player)
        self._player.hint = tr("A lone player is player 1, also as a guest in a network game.")
        self._color.icon, self._player.icon = "palette", "user"
        self._show_player(0)
        self.form.set_rows([self._skin, self._color, self._player])
        self.form.move_focus(0, quietly=True)
        self._animation = shell.animation_of(self._scene())
        if shell.session.options.reduced_motion:
            self._animation.update(self._animation.scene, 1)

    @property
    def still(self) -> bool:
        calm = self.shell.session.options.reduced_motion
        return calm and super().still and self.age > self._changed_at + 0.6

    @property
    def _locked(self) -> bool:
        return self._skin.value in self._to_win

    def _show_player(self, player: int) -> None:
        skin, color = self._chosen_skins.outfit(player, self._catalog)
        self._skin.value = skin if skin in self._skins else ""
        self._color.value = color if color in COLORS else ""
        self._describe()

    def _wear(self, _: str) -> None:
        player = self._player.value
        skin = self._chosen_skins.outfits[player].skin if self._locked else self._skin.value
        with self.shell.notices.catching():
            self._chosen_skins.wear(player, Outfit(skin, self._color.value))
        self._describe()

    def _describe(self) -> None:
        self._changed_at = self.age
        skin, color = self._skins.get(self._skin.value), COLORS.get(self._color.value)
        self._skin.icon, self._skin.color = ("lock", AMBER) if self._locked else ("shirt", None)
        self._skin.hint = (
            tr_content(skin.description) if skin else tr("Glass beads, as every snake is born.")
        )
        self._color.color = rgb(color) if color else None

    def _scene(self) -> Scene:
        session, skin = self.shell.session, self._skins.get(self._skin.value)
        look = Look(skin and scene_skin(skin), COLORS.get(self._color.value))
        theme = session.catalog.get("theme")
        seats = theme.seats if theme else ("#ffffff",)
        seconds = 0 if session.options.reduced_motion else self.age
        usual = seats[self._player.value % len(seats)]
        return skin_preview.preview_scene(self.match.scene, look, usual, seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._animation.update(self._scene(), seconds)

    def on_leave(self) -> None:
        self.match.use_theme(self.shell.session)
        self.match.hold(0)

    def divide(self, page: Area) -> tuple[Area, Area]:
        snake, form = page.column(REST, self.form.height)
        return form, snake

    def draw(self, frame: Frame) -> None:
        frame.animation = (
            self._animation
        )  # the match stays the game behind, so that it is kept if need be
        super().draw(frame)

    def draw_more(self, paint: Painter, area: Area) -> None:
        below = put_board(paint.frame, area, 70, whole_cells=True)
        marks, line = below.trim(top=8).column(27, 27, align=START)
        self._draw_marks(paint, marks)
        if self._locked:
            goal = achievements_in(self._catalog)[self._skins[self._skin.value].won_by]
            name, how = tr_content(goal.name), tr_content(goal.description)
            words, color = tr('Locked until you win "{name}". {how}', name=name, how=how), AMBER
        else:
            words, color = tr("This is what you wear."), paint.dim
        paint.text(line, words, 16, color, align=MIDDLE)

    def _draw_marks(self, paint: Painter, area: Area) -> None:
        """A dot for each skin, or a lock."""
        choices = self._skin.choices
        for (key, _), mark in zip(choices, area.row(*[26] * len(choices)), strict=True):
            chosen = key == self._skin.value
            color = paint.frame.animation.frame_color if chosen else paint.dim
            if key in self._to_win:
                paint.icon(mark, "lock", 18 if chosen else 13, color)
            else:
                size = 12 if chosen else 6
                paint.pill(mark.around(size, size), color)
