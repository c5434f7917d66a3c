"""The steps of a task on mods, each in the last one's place: work with a bar, and a report."""

import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from glowsnake import GlowsnakeError, tools
from glowsnake.blocks import Text
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_later
from glowsnake_frontend.text.wording import sentence, shortened
from glowsnake_frontend.ui.bars import draw_bar
from glowsnake_frontend.ui.blocks.text import TextRow
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

T = TypeVar("T")

_STAGES = {
    "reading": tr_later("Reading {subject}"),
    "resolving": tr_later("Choosing versions"),
    "downloading": tr_later("Downloading {subject}"),
    "checking": tr_later("Checking"),
    "writing": tr_later("Writing"),
}
_MOST_CAUSES, _LONGEST_CAUSE = 8, 600
_COMMAND = re.compile(r" \([^()]*: glowsnake [^()]*\)|(?<=\.) [A-Z][^.:]*: glowsnake .*")
_IGNORE_ENTER_S = 1.5  # one who is impatient for the next step must not cancel this one


class Job(Generic[T]):
    """Work on a thread of its own. The window polls `outcome` in each frame."""

    def __init__(self, work: Callable[[tools.Progress], T]) -> None:
        self.progress = tools.Progress("checking")
        self.outcome: Future[T] = Future()
        # Not an executor's thread, which would keep a closed game alive while a name is looked up.
        threading.Thread(target=self._run, args=[work], name="mods", daemon=True).start()

    def _run(self, work: Callable[[tools.Progress], T]) -> None:
        try:
            self.outcome.set_result(work(self.progress))
        except BaseException as error:  # the window's thread raises it
            self.outcome.set_exception(error)


class ProgressRow(Row):
    focusable = False
    grounded = True
    settled = False
    height = 52

    def __init__(self, progress: tools.Progress) -> None:
        super().__init__("")
        self._progress, self._age = progress, 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, paint: Painter, area: Area) -> None:
        progress, (words, bar) = self._progress, area.inset(PAD, 6).column(REST, 12)
        if total := progress.total:
            share = min(progress.done / total, 1)
            percent = tr("{number}%", number=round(share * 100))
            words = paint.text(words, percent, 14, paint.soft(0.4), align=RIGHT, gap=12)
        else:
            share = self._age / (self._age + 3)  # it slows down, since the end is not known
        stage = tr(_STAGES[progress.stage], subject=progress.subject)
        paint.text(words, stage, 16, paint.soft(0.8), bold=True)
        draw_bar(paint, bar, share, paint.accent, glow=True)


class Step(FormScreen):
    width = 760
    own_font = True

    def __init__(
        self, shell: Shell, title: str, rows: Sequence[Row], buttons: Sequence[Choice]
    ) -> None:
        super().__init__(shell, title, rows, buttons)
        last = shell.screen
        self.opener: Screen = last.opener if isinstance(last, Step) else last
        """The screen at which the task began."""
        self.live = self.opener.live

    def close(self) -> None:
        self.shell.show(self.opener)

    def on_reload(self) -> None:
        self.opener.on_reload()

    def on_quit(self) -> None:
        self.opener.on_quit()


class WorkScreen(Step, Generic[T]):
    works_on_mods = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        work: Callable[[tools.Progress], T],
        then: Callable[[T], object],
    ) -> None:
        """`then` gets the result, and shows the next screen."""
        self.job, self._then = Job(work), then
        cancel = Choice(tr("Cancel"), self.job.progress.cancel, key="escape")
        super().__init__(shell, title, [ProgressRow(self.job.progress)], [cancel])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        progress, outcome = self.job.progress, self.job.outcome
        # Work that has begun to write is finished, and the player must learn how it ended.
        if progress.cancelled and progress.stage in ("reading", "downloading"):
            self.close()
        elif outcome.done():
            try:
                result = outcome.result()
                if progress.cancelled and progress.stage != "writing":
                    self.close()
                else:
                    self._then(result)
            except tools.CancelledError:
                self.close()
            except GlowsnakeError as error:
                self.shell.show(failure(self.shell, error))

    def on_key(self, key: str) -> None:
        if key not in ("enter", "space") or self.age > _IGNORE_ENTER_S:
            super().on_key(key)

    def on_leave(self) -> None:
        self.job.progress.cancel()

    def on_quit(self) -> None:
        self.job.progress.cancel()
        if self.job.progress.stage == "writing":
            wait([self.job.outcome])
        super().on_quit()


class ReportScreen(Step):
    """Says how a task has ended. The last of the buttons has the focus."""

    def __init__(
        self, shell: Shell, title: str, rows: Sequence[Row], buttons: Sequence[Choice] = ()
    ) -> None:
        super().__init__(shell, title, rows, [Choice(tr("Back"), self.close, "escape"), *buttons])
        self.form.move_focus(len(rows) + len(buttons), quietly=True)


def line(text: str, icon: str | None = "info") -> Row:
    return TextRow(Text(text, icon=icon))


def warning(text: str) -> Row:
    return TextRow(Text(text, icon="triangle-alert", color="#ffb02e"))


def without_commands(message: str) -> str:
    """The core's messages may end with a command to type, which is no help in the window."""
    return _COMMAND.sub("", message)


def failure(shell: Shell, error: GlowsnakeError) -> ReportScreen:
    if isinstance(error, tools.MissingModsError):
        need = (tr("It needs the mod {mod}.", mod=f'"{each}"') for each in error.missing)
        how = tr("Ask your friend for that mod, or look under Get mods. Then try again.")
        return ReportScreen(shell, tr("A mod is missing"), [*map(warning, need), line(how)])
    causes = [each.message for each in error.problems] or str(error).splitlines()
    shown = (shortened(each, _LONGEST_CAUSE) for each in [*dict.fromkeys(causes)][:_MOST_CAUSES])
    rows = [warning(sentence(tr_content(without_commands(each)))) for each in shown]
    report = ReportScreen(shell, tr("That did not work"), rows)
    report.color = AMBER
    if error.problems:
        report.message = f"{error.problems[0].file}:{error.problems[0].line}"
    return report
