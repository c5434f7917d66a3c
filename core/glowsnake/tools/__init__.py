"""What the commands do: check, explain, describe, share and install mods; play games out."""

from typing import TYPE_CHECKING

from glowsnake.content.header import id_from
from glowsnake.files.writing import locked
from glowsnake.tools.checking import Report, check
from glowsnake.tools.explaining import Explanation, Word, explain
from glowsnake.tools.results import play_out, result_of, stalemate
from glowsnake.tools.schema import mod_schema
from glowsnake.tools.templates import write_template

if TYPE_CHECKING:
    from glowsnake.tools.sharing import (
        Arrival,
        Breakage,
        CancelledError,
        CodeTooLargeError,
        Departure,
        Listing,
        MissingModsError,
        ModPlan,
        ModSet,
        Progress,
        ShareCode,
        Sources,
        carry_out,
        delete_earlier_copies,
        delete_set,
        earlier_copies,
        export_set,
        has_share_code,
        install,
        named_sets,
        needed_with,
        pack,
        plan_install,
        plan_removal,
        plan_rollback,
        plan_set,
        plan_undo,
        plan_update,
        read_sources,
        save_set,
        share_code,
        unpacked,
        write_index,
    )

__all__ = [
    "Arrival",
    "Breakage",
    "CancelledError",
    "CodeTooLargeError",
    "Departure",
    "Explanation",
    "Listing",
    "MissingModsError",
    "ModPlan",
    "ModSet",
    "Progress",
    "Report",
    "ShareCode",
    "Sources",
    "Word",
    "carry_out",
    "check",
    "delete_earlier_copies",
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
    "needed_with",
    "pack",
    "plan_install",
    "plan_removal",
    "plan_rollback",
    "plan_set",
    "plan_undo",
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

if not TYPE_CHECKING:  # or mypy would take any name for one of ours

    def __getattr__(name: str) -> object:
        """Sharing is imported on first use, since the game starts sooner without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from glowsnake.tools import sharing

        return getattr(sharing, name)
