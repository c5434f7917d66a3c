"""Puts the question when the window first meets code that is not trusted, and tells of crashes."""

from collections.abc import Callable

from glowsnake import Catalog, ModInfo
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content


class Consent:
    def __init__(self, shell: Shell, reload: Callable[[], object]) -> None:
        self._shell = shell
        self._reload = reload
        self._catalog: Catalog | None = None
        self._waiting: list[ModInfo] = []
        self._told = shell.session.told_about

    def follow(self) -> None:
        """Check for mods to ask about. During a network game, questions wait until it ends."""
        shell = self._shell
        if self._catalog is not shell.session.catalog:
            self._catalog = shell.session.catalog
            self._look_at(self._catalog)
        if self._waiting and not (
            shell.screen.networked or isinstance(shell.screen, ConfirmScreen)
        ):
            self._ask(self._waiting.pop(0))

    def _look_at(self, catalog: Catalog) -> None:
        refused = [
            mod
            for mod in catalog.mods.values()
            if mod.state == "left out" and (mod.awaits_trust or mod.crashed) and not catalog.safe
        ]
        self._told.intersection_update(mod.id for mod in refused)
        news = [mod for mod in refused if mod.id not in self._told]
        self._waiting = [mod for mod in news if mod.awaits_trust]
        for mod in news:
            if not mod.awaits_trust:
                self._told.add(mod.id)
                self._shell.notices.add(
                    tr(
                        "{mod} crashed the game, so it is left out. Try it again under Mods.",
                        mod=f'"{tr_content(mod.name)}"',
                    )
                )

    def _ask(self, mod: ModInfo) -> None:
        from glowsnake_frontend.screens.trust import question_about  # most starts never need it

        self._told.add(mod.id)
        playing = self._shell.screen.steers
        self._shell.screen.on_blur()  # a game must not run on behind a question
        question = question_about(self._shell, mod, self._reload)
        question.interrupts = playing
        self._shell.show(question)
