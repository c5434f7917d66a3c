"""Applies edited mods and options to the open window, and says what came of it."""

import sys
from collections.abc import Callable, Collection, Sequence

from glowsnake import Catalog, GlowsnakeError, Problem
from glowsnake_frontend.platform import log_file
from glowsnake_frontend.player.file_watcher import Edit, mods_on
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.notices import brief


class Reloading:
    def __init__(
        self,
        shell: Shell,
        follow_options: Callable[[], None],
        show_problems: Callable[[Sequence[Problem]], None],
    ) -> None:
        self._shell = shell
        self._follow_options = follow_options
        self._show_problems = show_problems

    def apply(self, edits: Collection[Edit]) -> None:
        """Broken files are not applied, and their errors show until they are fixed."""
        before = self._shell.session.catalog
        if catalog := self._load(edits, even_if_broken=False):
            is_same = set(edits) == {Edit.UNUSED_MODS} and mods_on(catalog) == mods_on(before)
            self._tell(before, _errors(catalog), quietly=is_same)

    def apply_own_change(self, breaks: Collection[str]) -> None:
        """A change made in the window always applies. The player was warned of what it `breaks`."""
        before = self._shell.session.catalog
        if catalog := self._load([Edit.MODS], even_if_broken=True):
            new = [each for each in _errors(catalog) if each not in before.problems]
            self._tell(before, [each for each in new if each.mod not in breaks], quietly=False)

    def _load(self, edits: Collection[Edit], *, even_if_broken: bool) -> Catalog | None:
        """The new catalog, if the mods have changed."""
        session, screen, notices = self._shell.session, self._shell.screen, self._shell.notices
        before, game = session.catalog, screen.match.game if screen.live else None
        try:
            successor = session.reload(edits, game, even_if_broken=even_if_broken)
        except GlowsnakeError as error:
            print(error, file=sys.stderr)
            notices.pin(brief(error.problems) or [str(error)])
            return None
        self._follow_options()
        if session.catalog is before:
            notices.pin(brief(session.config_warnings))
            return None
        log_file.note_mods(session.catalog)
        if successor:
            screen.match.after_reload(successor)
            screen.on_reload()
        return session.catalog

    def _tell(self, before: Catalog, errors: Sequence[Problem], *, quietly: bool) -> None:
        new = [each for each in self._shell.session.catalog.problems if each not in before.problems]
        for problem in new:
            print(problem, file=sys.stderr)
        self._shell.notices.pin(brief(errors))
        self._show_problems([each for each in new if each.warning])
        if not (errors or quietly):
            self._shell.notices.add(tr("Mods reloaded"), good=True)


def _errors(catalog: Catalog) -> list[Problem]:
    return [problem for problem in catalog.problems if not problem.warning]
