"""What the player can do with a mod in their own folder, or with one that they have removed."""

from collections.abc import Callable, Iterator
from functools import partial

from glowsnake import ModInfo, tools
from glowsnake_frontend.player.trial_game import is_playable, trial_of
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.mods.changing import change_mods, play
from glowsnake_frontend.screens.mods.plan_rows import version_words
from glowsnake_frontend.screens.mods.sending import copy_code, export_mod
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.button_row import SmallButton


def buttons_for(shell: Shell, mod: ModInfo, earlier: str | None) -> Iterator[SmallButton]:
    """`earlier` is the version of the copy that it replaced."""
    if not mod.has_code:
        hint = tr("One line that carries the whole mod, to send to a friend.")
        yield SmallButton(tr("Copy"), "copy", partial(copy_code, shell, mod), hint)
    elif mod.state == "on":  # packing runs its code
        hint = tr("A mod with code is sent as a zip.")
        yield SmallButton(tr("Export"), "file-archive", partial(export_mod, shell, mod), hint)
    if is_playable(mod):
        hint = tr("Starts a game in which you meet it at once.")
        yield SmallButton(tr("Play"), "play", partial(_play, shell, mod), hint)
    if shell.session.options.mod_sources:
        hint = tr("Looks for a newer version in your sources.")
        yield SmallButton(tr("Update"), "refresh-cw", partial(update, shell, mod.id), hint)
    if earlier is not None:
        hint = tr("Goes back to the copy that you had before.") + " " + version_words(earlier)
        run = partial(_roll_back, shell, tr("Roll back"), mod.id)
        yield SmallButton(tr("Roll back"), "history", run, hint)
    run = partial(change_mods, shell, tr("Remove"), lambda _: tools.plan_removal(mod.id))
    yield SmallButton(tr("Remove"), "trash-2", run, tr("You can bring it back later."))


def buttons_for_removed(shell: Shell, mod_id: str, gone: Callable[[], object]) -> list[SmallButton]:
    """`gone` is called once its copies have been deleted."""

    def delete() -> None:
        with shell.notices.catching():
            tools.delete_earlier_copies(mod_id)
        gone()

    def ask() -> None:
        detail = tr("All copies of {mod} are deleted. This cannot be undone.", mod=f'"{mod_id}"')
        shell.show(ConfirmScreen(shell, tr("Delete it?"), detail, tr("Delete"), delete))

    bring_back = partial(_roll_back, shell, tr("Bring back"), mod_id)
    return [
        SmallButton(tr("Bring back"), "history", bring_back),
        SmallButton(tr("Delete"), "x", ask),
    ]


def update(shell: Shell, *ids: str, sources: tools.Sources | None = None) -> None:
    """A mod that is asked for by name may break others, which the plan then says."""

    def plan(progress: tools.Progress) -> tools.ModPlan:
        return tools.plan_update(*ids, sources=sources, breaking=bool(ids), progress=progress)

    change_mods(shell, tr("Update"), plan)


def _roll_back(shell: Shell, verb: str, mod_id: str) -> None:
    change_mods(shell, verb, lambda _: tools.plan_rollback(mod_id), going_back=True)


def _play(shell: Shell, mod: ModInfo) -> None:
    if trial := trial_of(mod.id, shell.session):
        play(shell, trial)
    else:
        shell.notices.add(tr("Switch it on, and start it from New game."))
