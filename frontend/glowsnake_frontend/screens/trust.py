"""Asks whether a mod's code may run."""

from collections.abc import Callable, Iterable
from functools import partial

from glowsnake import ModInfo, internal
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.ui.controls.rows import Remark

_IGNORE_KEYS_S = 0.7
_IGNORE_CLICKS_S = 0.5  # a mod could put a button of its own just where Run it appears


class TrustScreen(ConfirmScreen):
    """Offers Run it, I am writing it, and Not now, which has the focus."""

    width = 760

    def __init__(
        self,
        shell: Shell,
        names: str,
        agree: Callable[[bool], object],
        *,
        changed: bool = False,
        only_shaders: bool = False,
    ) -> None:
        """`agree` is told whether the player writes the code."""
        super().__init__(
            shell,
            tr("Run its code?"),
            tr("If it is your own, choose “I am writing it”, and you are not asked at each edit."),
            tr("Run it"),
            partial(agree, False),
            other=(tr("I am writing it"), partial(agree, True)),
            cancel=tr("Not now"),
        )
        if changed:
            news = tr("The code of {names} has changed since you trusted it.", names=names)
        else:
            news = tr("There is a program in {names}.", names=names)
        if only_shaders:
            risk = tr("It is a shader: it runs on your graphics card, and can freeze the screen.")
        else:
            risk = tr("It can do anything that you can, such as read or delete your files.")
        lines = news, risk, tr("Agree only if you trust its author.")
        ink = rgb(self.match.scene.theme.text)
        self.form.set_rows([Remark(line, color=ink, centred=True) for line in lines])
        self.interrupts = False
        """Whether it appeared unasked. If so, keys meant for the game must not answer it."""

    def on_key(self, key: str) -> None:
        if not self.interrupts or self.age > _IGNORE_KEYS_S:
            super().on_key(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        super().on_mouse(x, y, click=click and self.age > _IGNORE_CLICKS_S)


def question_about(shell: Shell, mod: ModInfo, then: Callable[[], object]) -> TrustScreen:
    """The question for one mod.

    Agreeing trusts the code as it was when asked, and then calls `then`.
    """
    catalog = shell.session.catalog

    def agree(editing: bool) -> None:
        with shell.notices.catching():
            internal.trust(catalog, [mod.id], editing=editing)
            shell.session.told_about.discard(mod.id)  # it may have changed in the meantime
            then()

    screen = TrustScreen(
        shell,
        f'"{tr_content(mod.name)}"',
        agree,
        changed=mod.trust == "changed",
        only_shaders=mod.has_only_shaders,
    )
    screen.subtitle = mod.folder
    return screen


def ask_to_run(shell: Shell, mods: Iterable[ModInfo], run: Callable[[], object]) -> None:
    """Call `run` once the player has agreed to these mods, each untrusted or switched off."""
    mods = list(mods)
    if untrusted := next((mod for mod in mods if mod.awaits_trust), None):

        def go_on() -> None:
            shell.session.reload([Edit.MODS], None)
            ask_to_run(shell, [mod for mod in mods if mod is not untrusted], run)

        shell.show(question_about(shell, untrusted, go_on))
    elif mods:
        names = joined(", ", (tr_content(mod.name) for mod in mods))
        detail = tr("This runs the code of {names}, which you have switched off.", names=names)
        shell.show(ConfirmScreen(shell, tr("Run its code?"), detail, tr("Run it"), run))
    else:
        run()
