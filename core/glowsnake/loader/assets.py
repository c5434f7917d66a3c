"""Icons, sounds and shaders: finding them, checking them and caching the checked bytes."""

import io
import re
import struct
import wave
import zipfile
import zlib
from collections import defaultdict
from functools import cache, cached_property
from importlib import resources
from xml.parsers import expat

from glowsnake import limits
from glowsnake.content.table import MOST_HINTS
from glowsnake.loader.files import decode, read_bytes, size
from glowsnake.loader.folder import Folder, fold
from glowsnake.problems import GlowsnakeError, InputError, quoted, suggest

_SUFFIXES = {"icon": (".svg", ".png"), "sound": (".wav",), "shader": (".frag", ".glsl")}


@cache
def _lucide() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO((resources.files("lucide") / "lucide.zip").read_bytes()))


class Assets:
    """A key is a Lucide name, or `mod:file`."""

    def __init__(self, folders: dict[str, Folder]) -> None:
        self._folders = folders
        self._checked: dict[str, bytes] = {}
        self._hints = 0

    @cached_property
    def icon_names(self) -> frozenset[str]:
        return frozenset(name.removesuffix(".svg") for name in _lucide().namelist())

    def key(self, name: str, mod: str | None, sort: str) -> str:
        """The key of what a mod means by a name. `ValueError` says what is wrong with it."""
        if sort == "icon" and "." not in name.rstrip("."):
            return self._lucide_key(str(name), mod)
        owner, colon, file = name.partition(":")
        if not colon or owner not in self._folders:
            owner, file = mod or "", name
        suffix = "." + file.rpartition(".")[2].lower()
        if suffix not in _SUFFIXES[sort]:
            raise ValueError(f"{quoted(name)} must be a {' or '.join(_SUFFIXES[sort])} file.")
        if owner not in self._folders:
            raise ValueError(f'{quoted(name)} is in no mod. Name a file as "mod:file".')
        key = f"{owner}:{file}"
        if key not in self._checked:
            if mod not in (None, owner):  # another mod's file is allowed only if that mod uses it
                raise ValueError(f"{quoted(name)} is outside the mod's folder.")
            found = self._folders[owner].need(file)
            most = limits.SVG_BYTES if suffix == ".svg" else limits.ASSET_BYTES
            try:
                data = check_asset(read_bytes(found.path, found.shown, most), suffix)
            except InputError as error:
                raise ValueError(f"{quoted(file)}: {error.problems[0].message}") from None
            except ValueError as error:
                raise ValueError(f"{quoted(file)} {error}.") from None
            self._checked[key] = data
        return key

    def read(self, key: str) -> bytes:
        if key in self._checked:
            return self._checked[key]
        if key in self.icon_names:
            return _lucide().read(f"{key}.svg")
        raise GlowsnakeError(f"there is no asset {quoted(key)}.")

    def _lucide_key(self, name: str, mod: str | None) -> str:
        if name in self.icon_names:
            return name
        self._hints += 1
        files = self._folders[mod].names() if mod in self._folders else []
        files = [file for file in files if file.lower().endswith(_SUFFIXES["icon"])]
        hint = suggest(name, [*self.icon_names, *files]) if self._hints < MOST_HINTS else ""
        if same := [file for file in files if fold(file[:-4]) == fold(name)]:
            hint = f" Did you mean {quoted(same[0])}?"
        raise ValueError(
            f"there is no icon {quoted(name)}.{hint or ' Use a Lucide name, or an .svg or .png.'}"
        )


def check_asset(data: bytes, suffix: str) -> bytes:
    """The bytes to use for a file. `ValueError` finishes a sentence about why there are none."""
    if suffix == ".png":
        _check_png(data)
    elif suffix == ".wav":
        _check_wav(data)
    else:
        text = re.sub(r"^\s*<\?xml[^>]*\?>", "", decode(data, "", None, []))
        if suffix == ".svg":
            _SvgCheck(text)
        return text.encode()
    return data


def _check_png(data: bytes) -> None:
    if len(data) < 33 or not data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        raise ValueError("is not a PNG picture, whatever its name says")
    width, height = struct.unpack_from(">II", data, 16)
    if not 0 < min(width, height) <= max(width, height) <= limits.PNG_SIDE:
        side = limits.PNG_SIDE
        raise ValueError(f"is {width}×{height}, over the limit of {side}×{side}")
    at, kind = 8, b""
    while kind != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if end + 4 > len(data) or zlib.crc32(data[at + 4 : end]) != int.from_bytes(
            data[end : end + 4]
        ):
            raise ValueError("is damaged or cut short")
        kind, at = data[at + 4 : at + 8], end + 4


def _check_wav(data: bytes) -> None:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            usable = sound.getsampwidth() <= 2 and sound.getnchannels() <= 2
            seconds = sound.getnframes() / sound.getframerate()
    except (wave.Error, EOFError, ZeroDivisionError, RuntimeError, struct.error):
        usable = False
    if not usable:
        raise ValueError("is not a WAV of 8 or 16 bits, mono or stereo")
    if seconds > limits.SOUND_SECONDS:
        raise ValueError(f"lasts over the limit of {limits.SOUND_SECONDS} seconds")


class _SvgCheck:
    """The rasteriser follows an `href` to any file, and deep nesting crashes it."""

    def __init__(self, text: str) -> None:
        if len(text.encode()) > limits.SVG_BYTES:
            raise ValueError(f"is over the limit of {size(limits.SVG_BYTES)}")
        self.parts: list[list[int | str]] = []  # each element's children, and the ids it refers to
        self.ids: defaultdict[str, list[int]] = defaultdict(list)
        self.open: list[int] = []
        self.seen = 0
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self.refuse_doctype
        parser.StartElementHandler = self.start
        parser.EndElementHandler = lambda name: self.open.pop()
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            raise ValueError(f"is not a valid SVG: {error}") from None
        self.walk(0, 1)

    def refuse_doctype(self, *_: object) -> None:
        raise ValueError("has a DOCTYPE, which is not allowed. Delete that line")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag, index = name.rpartition(":")[2], len(self.parts)
        if not index and tag != "svg":
            raise ValueError("is not an SVG picture")
        if tag in ("image", "feImage"):
            raise ValueError(f"has an {tag} element, which is not allowed")
        if self.open:
            self.parts[self.open[-1]].append(index)
        self.parts.append([])
        self.open.append(index)
        for key, value in attributes.items():
            if key.rpartition(":")[2] == "id":
                self.ids[value].append(index)
            elif key.rpartition(":")[2] == "href":
                if not value.startswith("#"):
                    raise ValueError("has an href that does not start with #, which is not allowed")
                self.parts[index].append(value[1:].strip())
            self.parts[index] += re.findall(r"url\(\s*['\"]?#([^)'\"\s]+)", value)

    def walk(self, index: int, depth: int) -> None:
        """A reference counts as a copy, because that is how it is drawn."""
        self.seen += 1
        if depth > limits.SVG_DEPTH:
            raise ValueError(f"is nested over the limit of {limits.SVG_DEPTH} deep")
        if self.seen > limits.SVG_ELEMENTS:
            raise ValueError(f"draws over the limit of {limits.SVG_ELEMENTS:,} elements")
        for part in self.parts[index]:
            for child in self.ids[part] if isinstance(part, str) else [part]:
                self.walk(child, depth + 1)
