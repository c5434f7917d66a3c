"""Sending mods to others, and keeping the player's mods in order."""

from glowsnake.tools.sharing.breakage import Breakage
from glowsnake.tools.sharing.codes import CodeTooLargeError, ShareCode, has_share_code, share_code
from glowsnake.tools.sharing.indexing import write_index
from glowsnake.tools.sharing.installs import install, plan_install, unpacked
from glowsnake.tools.sharing.needs import MissingModsError, needed_with
from glowsnake.tools.sharing.packing import pack
from glowsnake.tools.sharing.plans import Arrival, Departure, ModPlan, carry_out
from glowsnake.tools.sharing.progress import CancelledError, Progress
from glowsnake.tools.sharing.pruning import delete_earlier_copies
from glowsnake.tools.sharing.removing import earlier_copies, plan_removal, plan_rollback, plan_undo
from glowsnake.tools.sharing.sets import (
    ModSet,
    delete_set,
    export_set,
    named_sets,
    plan_set,
    save_set,
)
from glowsnake.tools.sharing.sources import Listing, Sources, read_sources
from glowsnake.tools.sharing.updates import plan_update

__all__ = [
    "Arrival",
    "Breakage",
    "CancelledError",
    "CodeTooLargeError",
    "Departure",
    "Listing",
    "MissingModsError",
    "ModPlan",
    "ModSet",
    "Progress",
    "ShareCode",
    "Sources",
    "carry_out",
    "delete_earlier_copies",
    "delete_set",
    "earlier_copies",
    "export_set",
    "has_share_code",
    "install",
    "named_sets",
    "needed_with",
    "pack",
    "plan_install",
    "plan_removal",
    "plan_rollback",
    "plan_set",
    "plan_undo",
    "plan_update",
    "read_sources",
    "save_set",
    "share_code",
    "unpacked",
    "write_index",
]
