"""What the commands do: check, explain, describe, pack and install mods; play games out."""

from glowsnake.content.header import id_from
from glowsnake.files.writing import locked
from glowsnake.tools.checking import Report, check
from glowsnake.tools.explaining import Explanation, Word, explain
from glowsnake.tools.results import play_out, result_of, stalemate
from glowsnake.tools.schema import mod_schema
from glowsnake.tools.sharing import Arrival, install, pack, unpacked
from glowsnake.tools.templates import write_template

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
    "result_of",
    "stalemate",
    "unpacked",
    "write_template",
]
