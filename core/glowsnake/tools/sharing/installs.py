"""Plans to install what the player has been given."""

import os
from collections.abc import Sequence
from pathlib import Path

from glowsnake.files.folder import Folder
from glowsnake.problems import GlowsnakeError
from glowsnake.tools.sharing.codes import has_share_code, mod_in_code
from glowsnake.tools.sharing.packing import mods_at
from glowsnake.tools.sharing.plans import Arrival, ModPlan, carry_out, plan_for, players_mods
from glowsnake.tools.sharing.progress import Progress


def plan_install(what: str | Path, *more: str | Path, progress: Progress | None = None) -> ModPlan:
    """For zips, folders and share codes. Their data is checked, and none of their code is run."""
    progress = progress or Progress()
    progress._begin("checking")
    codes = [each for each in (what, *more) if _is_code(each)]
    paths = [Path(each) for each in (what, *more) if each not in codes]
    mods = [*mods_at([_place(path) for path in paths]), *(mod_in_code(str(c)) for c in codes)]
    return plan_for(players_mods(), mods)


def _is_code(what: str | Path) -> bool:
    return isinstance(what, str) and has_share_code(what) and not os.path.exists(what)  # noqa: PTH110


def _place(path: Path) -> Folder:
    if path.is_file() and path.suffix.lower() != ".zip":
        raise GlowsnakeError(f"{path} is not a .zip or a folder.")
    if not path.exists():
        zipped = f" Did you mean {path}.zip?" if Path(f"{path}.zip").is_file() else ""
        raise GlowsnakeError(f"there is no file {path}.{zipped}")
    return Folder(path, str(path))


def unpacked(source: Path, *more: Path) -> list[Arrival]:
    """The mods of zips or folders, and what each would replace. None of their code is run."""
    return list(plan_install(Path(source), *map(Path, more)).arrivals)


def install(arrivals: Sequence[Arrival], *, trust: bool = False) -> list[Path]:
    """`carry_out` for what `unpacked` has found."""
    return carry_out(ModPlan(tuple(arrivals)), trust=trust)
