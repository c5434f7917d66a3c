"""Share codes: a mod of data in one line of text.

After `glow1-` comes base32 of three bytes for the body's length, the body, and a CRC-32 of both.
The body is raw DEFLATE of msgpack's `[id, {file: bytes}]`. The number is the format's.
"""

import base64
import itertools
import math
import re
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgpack

from glowsnake import limits
from glowsnake.content.header import id_from
from glowsnake.files.formats import Format
from glowsnake.files.reading import size
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.consent.code_files import can_run
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, quoted
from glowsnake.tools.checking import check_found, find_mods
from glowsnake.tools.sharing.mod_files import files_to_send
from glowsnake.tools.sharing.needs import needs_of
from glowsnake.tools.sharing.packing import check_as_sent, mods_in_zip, zipped

FORMAT = Format("share code")
_START = re.compile(r"g\s*l\s*o\s*w\s*([0-9]{1,3})\s*[-‐-―]", re.IGNORECASE)
_LENGTH_BYTES, _CHECKSUM_BYTES = 3, 4
_MOST_CODES = 20
_RAW_DEFLATE = -zlib.MAX_WBITS
_COMMON_WORDS = (
    b'requires = ["\nauthors = ["\ninclude = ["\n[settings.\n[patch.\n[trigger.\non = "\n'
    b'[status.\n[action.\n[creature.\n[skin.\n[tile.\nsolid = true\nfalse\nshow = "\nsound = "\n'
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 \n#:schema ./mod.schema.json\n\n'
    b'[ruleset.\nextends = "classic"\nlevel = "\nscatter\n.legend]\n[level.\nboard = """\n'
    b'. . . . . . . . # # # # \n"""\napi = 1\nlifetime_s = \nshield = \n'
    b"speed = { factor = 1.5, seconds = 5 }\neffects.score = \neffects.grow = \n"
    b'mod.toml[mod]\nid = "\nversion = "1.0.0"\nname = "\ndescription = "\n\n[food.\nicon = "\n'
    b'color = "#\nweight = \n.effects]\nscore = \ngrow = '
)
"""DEFLATE starts out knowing these. They are part of the format, so they must never change."""
_ASK_AGAIN = "Copy the whole of it again, and paste it."
_SEND_A_ZIP = "Send a zip of it instead: glowsnake mods pack"


class CodeTooLargeError(GlowsnakeError):
    """The mod is data only, but too large for a share code. `pack` can make a zip of it."""


@dataclass(frozen=True)
class ShareCode:
    """A mod as one line of text."""

    text: str
    needs: tuple[str, ...]
    """The ids of the added mods that whoever gets it must have too."""


def share_code(target: str | Path | ModInfo) -> ShareCode:
    """The code for the mod at a path or with an id. It must be small, and data with no errors.

    Its tests are left out, with all that `pack` leaves out.
    """
    installed, mods = find_mods([Path(target) if isinstance(target, str) else target])
    if errors := [problem for problem in installed.problems if not problem.warning]:
        raise InputError(*errors)
    if len(mods) != 1:
        raise GlowsnakeError(f"{target} holds {len(mods)} mods, and a code holds one.")
    (mod,) = mods
    if mod.shipped:
        raise GlowsnakeError(f"{quoted(mod.id)} comes with the game, so your friend has it.")
    files = files_to_send(mod, "/tests")
    if runs := _what_can_run(mod, files):
        raise GlowsnakeError(
            f"{quoted(mod.id)} has {runs}, and a code never holds Python or a shader. {_SEND_A_ZIP}"
        )
    text = encode(mod.id, files)
    if errors := check_found(installed, mods, safe=True).errors:
        raise InputError(*errors)
    check_as_sent(_as_zip(mod.id, files), "share code", installed)
    return ShareCode(text, tuple(needs_of(mod, installed.mods)))


def has_share_code(text: str) -> bool:
    """Whether a text, such as the clipboard's, holds the start of a code. It may be damaged."""
    return _START.search(_visible(text)) is not None


def codes_in(text: str) -> list[str]:
    """Each code in a message, with the words after it. A mod is often sent with those it needs."""
    text = _visible(text)
    starts = [found.start() for found in _START.finditer(text)]
    if len(starts) > _MOST_CODES:
        raise GlowsnakeError(f"this holds over {_MOST_CODES} share codes. Paste fewer at a time.")
    return [text[start:end] for start, end in itertools.pairwise([*starts, len(text)])]


def mod_in_code(text: str) -> FoundMod:
    mod_id, files = decode(text)
    mods = mods_in_zip(_as_zip(mod_id, files), "share code")
    if len(mods) != 1:
        raise GlowsnakeError("this share code does not hold a mod.")
    if runs := _what_can_run(mods[0], files):
        raise GlowsnakeError(f"this share code has {runs} in it. A code may hold only data.")
    return mods[0]


def encode(mod_id: str, files: Mapping[str, bytes]) -> str:
    bundle = msgpack.packb([mod_id, files])
    if len(bundle) > limits.CODE_BYTES or len(files) > limits.CODE_FILES:
        raise CodeTooLargeError(f"{quoted(mod_id)} is {_over_the_limit()}. {_SEND_A_ZIP}")
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON_WORDS)
    body = packer.compress(bundle) + packer.flush()
    framed = len(body).to_bytes(_LENGTH_BYTES) + body
    text = f"glow{FORMAT.newest}-{_base32(framed + _checksum(framed))}"
    if len(text) > limits.CODE_LENGTH:
        raise CodeTooLargeError(
            f"the code for {quoted(mod_id)} would be over the limit of {limits.CODE_LENGTH:,}"
            f" characters. {_SEND_A_ZIP}"
        )
    return text


def decode(text: str) -> tuple[str, dict[str, bytes]]:
    """The id and the files. Letter case, white space and words around the code do not matter."""
    text = _visible(text)
    if not (start := _START.search(text)):
        raise GlowsnakeError(f'this is no share code. One starts with "glow{FORMAT.newest}-".')
    FORMAT.upgraded({"format": int(start[1])})  # refuses a newer one
    if int(start[1]) < 1:
        raise _mistyped()
    unpacker = zlib.decompressobj(_RAW_DEFLATE, _COMMON_WORDS)
    try:
        bundle = unpacker.decompress(_body(text[start.end() :]), limits.CODE_BYTES + 1)
        if len(bundle) > limits.CODE_BYTES:
            raise GlowsnakeError(f"this share code is {_over_the_limit()}.")
        content = msgpack.unpackb(bundle)
    except (zlib.error, ValueError, TypeError):
        content = None
    match content:
        case [str(mod_id), dict(files)] if _is_a_bundle(mod_id, files):
            if len(files) > limits.CODE_FILES:
                raise GlowsnakeError(f"this share code is {_over_the_limit()}.")
            return mod_id, files
    raise GlowsnakeError("this share code does not hold a mod.")


def _body(text: str) -> bytes:
    """The length at the start tells a cut code from a mistyped one, and where the code ends."""
    words = text.lower().split()
    letters = "".join(words)
    if len(letters) < 8:
        raise GlowsnakeError(f"this share code is cut short. {_ASK_AGAIN}")
    length = _LENGTH_BYTES + int.from_bytes(_bytes(letters[:8])[:_LENGTH_BYTES])
    count = math.ceil((length + _CHECKSUM_BYTES) * 8 / 5)  # a letter holds five bits
    if count > limits.CODE_LENGTH:
        raise _mistyped()
    if len(letters) < count:
        raise GlowsnakeError(
            f"this share code is cut short, by {count - len(letters):,} of its {count:,}"
            f" characters. {_ASK_AGAIN}"
        )
    data = _bytes(letters[:count])
    # The last letter has spare bits, so it could be wrong and still give the right bytes.
    is_exact = _base32(data) == letters[:count] and not _runs_on(words, count)
    if not is_exact or _checksum(data[:length]) != data[length:]:
        raise _mistyped()
    return data[_LENGTH_BYTES:length]


def _runs_on(words: list[str], count: int) -> bool:
    """Whether more letters follow the first `count`, with no space or punctuation between."""
    for word in words:
        if count <= len(word):
            return word[count : count + 1].isalnum()
        count -= len(word)
    return False


def _visible(text: str) -> str:
    """Chat apps put soft hyphens and zero-width spaces into long words."""
    text = text[: 4 * limits.CODE_LENGTH]
    return text if text.isascii() else "".join(c for c in text if unicodedata.category(c) != "Cf")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _bytes(letters: str) -> bytes:
    try:
        return base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    except ValueError:
        raise _mistyped() from None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _is_a_bundle(mod_id: str, files: dict[object, object]) -> bool:
    named = all(isinstance(n, str) and 0 < len(n) <= 1000 and "\0" not in n for n in files)
    filled = all(isinstance(data, bytes) for data in files.values())
    return 0 < len(mod_id) <= 200 and mod_id == id_from(mod_id) and named and filled


def _as_zip(mod_id: str, files: Mapping[str, bytes]) -> bytes:
    """So that a code's file names meet the same checks as a zip's."""
    return zipped({f"{mod_id}/{name}": data for name, data in files.items()})


def _what_can_run(mod: FoundMod, files: Mapping[str, bytes]) -> str:
    # Windows drops the dots and spaces that a name ends with, and both systems a last slash.
    names = (f"the file {quoted(name)}" for name in files if can_run(name.rstrip(". /\\")))
    return next(names, "code" if mod.has_code else "")


def _over_the_limit() -> str:
    most = f"{size(limits.CODE_BYTES)} and {limits.CODE_FILES} files"
    return f"too large: a code's limit is {most}, unpacked"


def _mistyped() -> GlowsnakeError:
    return GlowsnakeError(f"this share code is mistyped or damaged. {_ASK_AGAIN}")
