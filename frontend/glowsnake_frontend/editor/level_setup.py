"""Opens a level in the editor, and sets the board's size and ruleset."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from glowsnake import Game, GlowsnakeError
from glowsnake_frontend.editor.level_file import base_ruleset, own_folder
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.draft import Draft, is_dealt
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.leaving import confirm_unsaved_board
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content, tr_count
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Chooser, Remark, Row

Edit = Callable[[Game, Draft], None]
"""A callback that shows a game and its draft in the editor."""

_SIDES = (*range(8, 65), 80, 96, 128)


def _board(shell: Shell, ruleset: str, **rules: object) -> Game:
    session = shell.session
    return session.catalog.new_game(ruleset, seats=[HUMAN], rules=rules, names=session.names)


def _lengths(side: int) -> list[tuple[int, str]]:
    return [(n, tr_count("{count} cell", "{count} cells", n)) for n in sorted({*_SIDES, side})]


class OpenLevelScreen(FormScreen):
    """Every level, with the player's own first."""

    def __init__(self, shell: Shell, edit: Edit) -> None:
        catalog, rows = shell.session.catalog, list[Row]()
        levels = catalog.content("level").values()
        for level in sorted(levels, key=lambda each: own_folder(catalog, each.id) is None):
            own = own_folder(catalog, level.id) is not None
            size = "{}×{}".format(*level.picture.size)
            hint = tr("Saving updates it.") if own else tr("Saving makes a copy of your own.")
            go = partial(confirm_unsaved_board, shell, partial(self._open, level.id))
            row = Button(level.name if own else tr_content(level.name), go, value=size, hint=hint)
            row.icon = "pencil" if own else "map"
            rows.append(row)
        rows = rows or [Remark(tr("There are no levels yet."), centred=True)]
        super().__init__(shell, tr("Open a level"), rows, [back_from(shell)], shell.screen.match)
        self._edit = edit

    def _open(self, level: str) -> None:
        catalog = self.shell.session.catalog
        # A level from the editor has a ruleset with the same id.
        usual = catalog.content("ruleset").get(level) or catalog.get("ruleset")
        with self.shell.notices.catching():
            game = _board(self.shell, usual.id if usual else "", level=level)
            for food in [food for food in game.foods if is_dealt(game, food)]:
                game.remove(food)
            self._edit(game, Draft.of(game))


class BoardScreen(FormScreen):
    def __init__(self, shell: Shell, draft: Draft, edit: Edit) -> None:
        match, catalog = shell.screen.match, shell.session.catalog
        self._draft, self._edit = draft, edit
        self._sides = [
            Chooser(label, _lengths(side), side, lambda _: 0)
            for label, side in zip((tr("Width"), tr("Height")), match.game.size, strict=True)
        ]
        rulesets = [
            (each.id, tr_content(each.name))
            for each in catalog.content("ruleset").values()
            if not own_folder(catalog, each.id)
        ]
        hint = tr("The rules that the level is played by.")
        self._rules = Chooser(
            tr("Ruleset"), rulesets, base_ruleset(match.game), lambda _: 0, hint=hint
        )
        self._rules_before = self._rules.value
        buttons = (Choice(tr("Apply"), self._apply), back_from(shell, tr("Cancel")))
        super().__init__(shell, tr("Size and rules"), [*self._sides, self._rules], buttons, match)

    def _apply(self) -> None:
        width, height = (side.value for side in self._sides)
        starts = tuple((x, y) for x, y in self._draft.starts if x < width and y < height)
        draft = replace(self._draft, starts=starts, unsaved=True)
        if self._rules.value != self._rules_before:
            draft = replace(draft, ruleset=self._rules.value)
        try:
            game = draft.lay_on(_board(self.shell, self._rules.value, size=[width, height]))
        except GlowsnakeError as error:
            self.message = sentence(tr_content(str(error)))
            return
        go = partial(self._edit, game, draft.showing(game))
        lost = len(draft.pieces) - len(draft.showing(game).pieces)
        lost += len(draft.absent_on(self.match.game)) - len(draft.absent_on(game))
        if lost > 0:
            detail = tr_count(
                "{count} thing would be off the board.",
                "{count} things would be off the board.",
                lost,
            )
            detail = joined(" ", (detail, tr("Undo will not bring that back.")))
            self.shell.show(ConfirmScreen(self.shell, tr("Cut the board?"), detail, tr("Cut"), go))
        else:
            go()
