"""Each change to the player's mods is planned, shown and carried out here, and can be undone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import glowsnake
from glowsnake import Catalog, Scene, internal, tools
from glowsnake.blocks import Open, Start
from glowsnake_frontend.player.trial_game import trial_of
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.mods.mod_details import few, state_reason
from glowsnake_frontend.screens.mods.plan_rows import (
    BoardRow,
    board_of,
    mods_of,
    quoted_name,
    risks_of,
)
from glowsnake_frontend.screens.mods.steps import ReportScreen, Step, WorkScreen, line, warning
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.trust import TrustScreen
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Row

Planner = Callable[[tools.Progress], tools.ModPlan]


def change_mods(
    shell: Shell, verb: str, planner: Planner, *, shown_first: bool = True, going_back: bool = False
) -> None:
    """Unless `shown_first`, a plan with no risk is carried out at once."""
    if shell.screen.networked:
        shell.notices.add(tr("Leave the network game before you install a mod."))
    elif not shell.screen.works_on_mods:
        shell.screen.on_blur()  # a game must not run on behind a question
        change = _Change(shell, verb, shown_first=shown_first, going_back=going_back)
        shell.show(WorkScreen(shell, verb, partial(change.prepare, planner), change.propose))


def play(shell: Shell, trial: Start | Open) -> None:
    if isinstance(shell.screen, Step):
        shell.screen.close()  # so that a question about the paused game leads back to that
    shell.perform(trial, None)


class ChangeScreen(Step):
    """Shows a plan. If that has a risk, Cancel has the focus."""

    def __init__(
        self,
        shell: Shell,
        verb: str,
        risks: Sequence[Row],
        rows: Sequence[Row],
        agree: Callable[[], object],
    ) -> None:
        buttons = [Choice(tr("Cancel"), self.close, key="escape"), Choice(verb, agree)]
        super().__init__(shell, verb, [*risks, *rows], buttons)
        self.color = AMBER if risks else None
        self.message = tr("Your settings are kept, and you can undo this.")
        self.form.move_focus(len(self.form.rows) + (not risks), quietly=True)


class _Change:
    _plan: tools.ModPlan
    _preview: Catalog
    _board: Scene | None

    def __init__(self, shell: Shell, verb: str, *, shown_first: bool, going_back: bool) -> None:
        self._shell, self._verb = shell, verb
        self._shown_first, self._going_back = shown_first, going_back
        self._before = shell.session.catalog
        self._own: list[tools.Arrival] = []
        """The mods whose code the player says that they are writing."""

    def prepare(self, planner: Planner, progress: tools.Progress) -> None:
        self._plan = planner(progress)
        self._preview = self._plan.preview() if self._plan.arrivals else self._before
        self._board = board_of(self._plan, self._preview)

    def _rows(self, *, done: bool = False) -> list[Row]:
        board = [BoardRow(self._board)] if self._board else []
        return [*mods_of(self._plan, self._preview, self._before, done=done), *board]

    def _show(self, screen: Step) -> None:
        screen.own_catalog = self._preview
        self._shell.show(screen)

    def propose(self, _: None) -> None:
        shell, plan = self._shell, self._plan
        risks = risks_of(plan, self._before, going_back=self._going_back)
        if plan.is_empty:
            rows = self._rows() or [line(tr("There is nothing newer to install."), "check")]
            self._show(ReportScreen(shell, self._verb, rows))
        elif not (plan.changes_anything or plan.needs_trust):
            self._report(tr("You have it already"), [])
        elif risks or self._shown_first or (plan.set_name and not self._going_back):
            self._show(ChangeScreen(shell, self._verb, risks, self._rows(), self._ask_for_trust))
        else:
            self._ask_for_trust()

    def _ask_for_trust(self) -> None:
        # Code that is only put back needs no yes: if it was not trusted, it is left out again.
        coded = [
            mod
            for mod in self._plan.arrivals
            if mod.needs_trust and not (self._going_back and mod.old_version is None)
        ]
        if not coded:
            self._carry_out(trust=False)
            return

        def agree(editing: bool) -> None:
            self._own = coded if editing else []
            self._carry_out(trust=True)

        shell, names = self._shell, few([quoted_name(mod.name) for mod in coded], most=len(coded))
        assert isinstance(shell.screen, Step)
        shell.screen.close()  # Not now leads back to where the task began
        only_shaders = all(mod.has_only_shaders for mod in coded)
        shell.show(TrustScreen(shell, names, agree, only_shaders=only_shaders))

    def _carry_out(self, *, trust: bool) -> None:
        def work(progress: tools.Progress) -> None:
            tools.carry_out(self._plan, trust=trust, progress=progress)
            if self._own:
                catalog = glowsnake.load(player=True, safe=True)
                internal.trust(catalog, [str(mod.target) for mod in self._own], editing=True)

        self._show(WorkScreen(self._shell, self._verb, work, self._finish))

    def _finish(self, _: None) -> None:
        shell, plan = self._shell, self._plan
        shell.reload_own_change([each.id for each in plan.breaks])
        undo = partial(
            change_mods,
            shell,
            tr("Undo"),
            lambda _: tools.plan_undo(plan),
            shown_first=False,
            going_back=True,
        )
        if self._going_back:
            title = tr("Done")
        elif plan.set_name:
            title = tr("In use")
        else:
            title = tr("Installed") if plan.arrivals else tr("Removed")
        self._report(title, [Choice(tr("Undo"), undo)] if plan.changes_anything else [])

    def _report(self, title: str, buttons: list[Choice]) -> None:
        shell, plan, session = self._shell, self._plan, self._shell.session
        needed = {
            each for mod in plan.arrivals for each in self._preview.mods[mod.id].needs - {mod.id}
        }
        main = [mod.id for mod in plan.arrivals if mod.id not in needed and not plan.set_name]
        if trial := len(main) == 1 and trial_of(main[0], session):
            buttons.append(Choice(tr("Play it"), partial(play, shell, trial)))
        report = ReportScreen(shell, title, [*self._states(), *self._rows(done=True)], buttons)
        if not trial:  # a second Enter must not undo what the first has done
            report.form.rewind()
        self._show(report)

    def _states(self) -> Iterator[Row]:
        mods = self._shell.session.catalog.mods
        for mod in self._plan.arrivals:
            info, name = mods.get(mod.id), quoted_name(mod.name)
            if info and info.state == "off" and not self._plan.set_name:
                yield line(tr("Switch {mods} on under Mods.", mods=name))
            elif info and info.state in ("broken", "left out"):
                yield warning(name + ": " + state_reason(info))
        for mod in self._own:
            yield line(tr("The copy to edit is in {folder}", folder=str(mod.target)), "folder")
