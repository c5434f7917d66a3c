"""The one place that decides whether a mod's code may run.

The importer and the reader of shaders pass every file through `admit`, so nothing runs that this
refuses. `select` asks `refusal` beforehand, only to leave such a mod out with a reason.
"""

import shlex
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Literal

from glowsnake.loader.consent import crashes
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import InputError, Problem, quoted

Trust = Literal["not needed", "trusted", "editing", "untrusted", "changed"]


def trust_of(mod: FoundMod) -> Trust:
    if mod.shipped or mod.origin == "pip" or mod.given:
        return "not needed"
    if mod.is_being_edited:
        return "editing"
    if mod.agreed or mod.trusted_digest == mod.code.digest:
        return "trusted"
    return "changed" if mod.trusted_digest else "untrusted"


def refusal(mod: FoundMod) -> str:
    """Why its code may not run, as the end of a sentence about the mod. Empty if it may."""
    if mod.shipped:
        return ""
    if mod.withheld:
        return mod.withheld
    if (trust := trust_of(mod)) in ("untrusted", "changed"):
        what = "has changed since it was trusted" if trust == "changed" else "is not trusted"
        name = shlex.quote(mod.folder.shown) if mod.origin == "path" else mod.id
        return f"has code that {what} (to run it: glowsnake mods trust {name})"
    if mod.has_crashed:
        return f"crashed the game as it was loading (to try again: glowsnake mods retry {mod.id})"
    return ""


def admit(mod: FoundMod, file: Path, data: bytes) -> None:
    """Raise unless these bytes, just read from a mod's file, may be run or compiled."""
    reason = refusal(mod)
    if not reason and trust_of(mod) == "trusted" and not mod.code.holds(file, data):
        reason = f"has code that has changed since it was trusted: {file.name}"
    if reason:
        raise InputError(Problem(mod.folder.shown, 1, f"{quoted(mod.id)} {reason}.", mod.id))


def loading(mod: FoundMod) -> AbstractContextManager[None]:
    """If the process dies in this block, the mod is refused until it is changed or tried again."""
    if mod.shipped or not mod.notes_crashes:
        return nullcontext()
    return crashes.noted(mod.id, mod.code.digest)
