"""What the commands do: check, explain, describe, pack, install and trust mods; play games out."""

from glowsnake.content.header import id_from
from glowsnake.files.writing import locked
from glowsnake.tools.checking import Report, check
from glowsnake.tools.explaining import Explanation, Word, explain
from glowsnake.tools.results import play_out, result_of, stalemate
from glowsnake.tools.schema import mod_schema
from glowsnake.tools.sharing import Arrival, install, pack, unpacked
from glowsnake.tools.templates import write_template
from glowsnake.tools.trusting import retry, trust, untrust
from glowsnake.tools.without_code import preview

__all__ = [
    "Arrival",
    "Explanation",
    "Report",
    "Word",
    "check",
    "explain",
    "id_from",
    "install",
    "locked",
    "mod_schema",
    "pack",
    "play_out",
    "preview",
    "result_of",
    "retry",
    "stalemate",
    "trust",
    "unpacked",
    "untrust",
    "write_template",
]
