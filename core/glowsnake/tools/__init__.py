"""What the commands do: check, explain, describe, share and install mods; play games out."""

from glowsnake.content.header import id_from
from glowsnake.files.writing import locked
from glowsnake.tools.checking import Report, check
from glowsnake.tools.explaining import Explanation, Word, explain
from glowsnake.tools.results import play_out, result_of, stalemate
from glowsnake.tools.schema import mod_schema
from glowsnake.tools.sharing.breakage import Breakage
from glowsnake.tools.sharing.codes import ShareCode, has_share_code, share_code
from glowsnake.tools.sharing.indexing import write_index
from glowsnake.tools.sharing.installs import install, plan_install, unpacked
from glowsnake.tools.sharing.packing import pack
from glowsnake.tools.sharing.plans import Arrival, Departure, ModPlan, carry_out
from glowsnake.tools.sharing.progress import CancelledError, Progress
from glowsnake.tools.sharing.removing import earlier_copies, plan_removal, plan_rollback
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
from glowsnake.tools.templates import write_template

__all__ = [
    "Arrival",
    "Breakage",
    "CancelledError",
    "Departure",
    "Explanation",
    "Listing",
    "ModPlan",
    "ModSet",
    "Progress",
    "Report",
    "ShareCode",
    "Sources",
    "Word",
    "carry_out",
    "check",
    "delete_set",
    "earlier_copies",
    "explain",
    "export_set",
    "has_share_code",
    "id_from",
    "install",
    "locked",
    "mod_schema",
    "named_sets",
    "pack",
    "plan_install",
    "plan_removal",
    "plan_rollback",
    "plan_set",
    "plan_update",
    "play_out",
    "read_sources",
    "result_of",
    "save_set",
    "share_code",
    "stalemate",
    "unpacked",
    "write_index",
    "write_template",
]
