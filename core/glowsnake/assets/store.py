"""Icons, sounds, fonts and shaders: finding them, checking them and caching the checked bytes."""

import io
import zipfile
from collections import Counter
from collections.abc import Callable, Container, Mapping
from functools import cache, cached_property
from importlib import resources
from pathlib import Path

from glowsnake import limits
from glowsnake.assets import animations, fonts
from glowsnake.assets.pictures import as_png
from glowsnake.assets.sounds import as_stream, as_wav
from glowsnake.assets.svg import as_svg
from glowsnake.content.names import SOUND_SUFFIXES
from glowsnake.content.source import Text
from glowsnake.content.table import MOST_HINTS
from glowsnake.files.folder import Folder, fold
from glowsnake.files.reading import decode, read_bytes, size
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted, suggest, unknown

PIXEL_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_SUFFIXES = {
    "icon": (".svg", *PIXEL_SUFFIXES),
    "sound": SOUND_SUFFIXES,
    "music": SOUND_SUFFIXES,
    "font": fonts.SUFFIXES,
    "shader": (".frag", ".glsl"),
}
_STREAMED = "#streamed"  # ends a key, since a sound may use the same file in another form
_FEWEST_OF_A_STRIP = 3  # many a single picture is twice as wide as it is high
_REFUSAL_BYTES = 4 * limits.MB  # about what may have been decoded before a fault is found


@cache
def _lucide() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO((resources.files("lucide") / "lucide.zip").read_bytes()))


class Assets:
    """A key is a Lucide name, or `mod:file`."""

    def __init__(
        self, folders: Mapping[str, Folder], admit: Callable[[str, Path, bytes], None]
    ) -> None:
        """`admit(mod_id, file, data)` raises unless a shader, which is code, may be used."""
        self._folders, self._admit = folders, admit
        self._checked: dict[str, bytes] = {}
        self._decoded = Counter[str]()
        self._refused: dict[str, str] = {}
        self._hints = 0
        self._remarks: dict[str, str] = {}
        self._animated = Counter[str]()
        self.warnings: dict[str, Problem] = {}
        """By key: about a picture that is used, but will not look as its author meant."""

    @cached_property
    def icon_names(self) -> frozenset[str]:
        """From our own list, since opening Lucide's archive would delay the start by 15 ms."""
        return frozenset(
            (resources.files(__package__) / "icon_names.txt").read_text("utf-8").split()
        )

    def key(self, name: str, mod: str | None, sort: str, in_use: Container[str] = ()) -> str:
        """The key of what a mod means by a name. `ValueError` says what is wrong with it.

        A shader must be of a mod that is `in_use`, since a save's patches can name any file.
        """
        if sort == "icon" and "." not in name.rstrip("."):
            return self._lucide_key(str(name), mod)
        if sort == "font" and "." not in name:
            if name not in fonts.PACKAGED:
                raise ValueError(
                    f"{unknown('font', name, fonts.PACKAGED, or_list=True)} Or name a .ttf file."
                )
            return str(name)
        owner, colon, file = name.removesuffix(_STREAMED).partition(":")
        if not colon or owner not in self._folders:
            owner, file = mod or "", name
        bare, strip = animations.split_strip(file)
        suffix = "." + bare.rpartition(".")[2].lower()
        if strip and suffix not in PIXEL_SUFFIXES:
            raise ValueError(
                f"{quoted(bare)} cannot have frames. A strip is a picture such as a PNG."
            )
        if suffix not in _SUFFIXES[sort]:
            *others, last = _SUFFIXES[sort]
            raise ValueError(f"{quoted(name)} must be a {', '.join(others)} or {last} file.")
        if owner not in self._folders:
            raise ValueError(f'{quoted(name)} is in no mod. Name a file as "mod:file".')
        if sort == "shader" and owner not in in_use:
            raise ValueError(f"{quoted(name)} is code of a mod that is not in use.")
        key = f"{owner}:{file}{_STREAMED if sort == 'music' else ''}"
        if key not in self._checked:
            if mod not in (None, owner):  # another mod's file is allowed only if that mod uses it
                raise ValueError(f"{quoted(name)} is outside the mod's folder.")
            # A refusal is kept too, since many entries may name one file that is slow to check.
            if key not in self._refused:
                try:
                    self._checked[key] = self._load(owner, file, suffix, sort)
                except ValueError as error:
                    self._refused[key] = str(error)
            if key in self._refused:
                raise ValueError(self._refused[key])
        if isinstance(name, Text) and suffix in PIXEL_SUFFIXES and not strip:
            self._warn(name, key, file)
        return key

    def _warn(self, name: Text, key: str, file: str) -> None:
        remark = self._remarks.get(key)
        is_on_the_board = name.path[-1:] == ("icon",) and name.path[0] not in ("mod", "page")
        if not remark and is_on_the_board:
            count = animations.frames_by_shape(self._checked[key])
            if _FEWEST_OF_A_STRIP <= count <= limits.FRAMES:
                remark = f"looks like a strip. Add frames = {count}, or frames = 1 if it is not"
        if remark:
            self.warnings.setdefault(key, name.problem(f"{quoted(file)} {remark}.", warning=True))

    def read(self, key: str) -> bytes:
        if key in self._checked:
            return self._checked[key]
        if key in self.icon_names:
            return _lucide().read(f"{key}.svg")
        if key in fonts.PACKAGED:
            return fonts.packaged_font(key)
        raise GlowsnakeError(f"there is no asset {quoted(key)}.")

    def streamed(self, mod: str) -> dict[str, bytes]:
        """The mod's music files that have been read, each by its path as a message shows it."""
        start = f"{mod}:"
        return {
            self._folders[mod].need(key[len(start) : -len(_STREAMED)]).shown: data
            for key, data in self._checked.items()
            if key.startswith(start) and key.endswith(_STREAMED)
        }

    def _load(self, owner: str, name: str, suffix: str, sort: str) -> bytes:
        file, strip = animations.split_strip(name)
        found = self._folders[owner].need(file)
        try:
            if self._decoded[owner] <= limits.DECODED_BYTES:
                data = read_bytes(found.path, found.shown, limits.ASSET_BYTES)
                if sort == "shader":
                    self._admit(owner, found.path, data)
                if suffix in PIXEL_SUFFIXES:
                    data, work = self._picture(owner, name, data, strip)
                else:
                    data, work = as_stream(data) if sort == "music" else _convert(data, suffix)
                self._decoded[owner] += work
        except InputError as error:
            raise ValueError(f"{quoted(file)}: {error.problems[0].message}") from None
        except ValueError as error:
            self._decoded[owner] += 0 if suffix == ".svg" else _REFUSAL_BYTES
            raise ValueError(f"{quoted(file)} {error}.") from None
        if self._decoded[owner] > limits.DECODED_BYTES:
            limit = f"the limit of {size(limits.DECODED_BYTES)} of decoded sounds and pictures"
            raise ValueError(f"{quoted(file)} takes the mod over {limit}.")
        return data

    def _picture(
        self, owner: str, name: str, data: bytes, strip: animations.Strip | None
    ) -> tuple[bytes, int]:
        left = limits.MOD_ANIMATION_PIXELS - self._animated[owner]
        made = animations.from_strip(data, strip) if strip else animations.from_file(data, left)
        self._remarks[f"{owner}:{name}"] = made.remark
        if made.moves or made.remark:
            self._animated[owner] += made.work
        return made.png, made.work

    def _lucide_key(self, name: str, mod: str | None) -> str:
        if name in self.icon_names:
            return name
        self._hints += 1
        files = self._folders[mod].names() if mod and mod in self._folders else []
        files = [file for file in files if file.lower().endswith(_SUFFIXES["icon"])]
        hint = suggest(name, [*self.icon_names, *files]) if self._hints < MOST_HINTS else ""
        if same := [file for file in files if fold(file.rpartition(".")[0]) == fold(name)]:
            hint = f" Did you mean {quoted(same[0])}?"
        raise ValueError(
            f"there is no icon {quoted(name)}.{hint or ' Use a Lucide name, or a picture file.'}"
        )


def check_asset(data: bytes, suffix: str) -> bytes:
    """The bytes to use for a file: SVG or PNG for a picture, WAV for a sound, else UTF-8 text.

    `ValueError` finishes a sentence about why there are none.
    """
    return _convert(data, suffix)[0]


def _convert(data: bytes, suffix: str) -> tuple[bytes, int]:
    """The bytes to use, and how much was decoded to make them."""
    if suffix in _SUFFIXES["icon"] and suffix != ".svg":
        return as_png(data)
    if suffix in fonts.SUFFIXES:
        return fonts.as_font(data)
    if suffix in _SUFFIXES["sound"]:
        return as_wav(data)
    try:
        return (as_svg(data) if suffix == ".svg" else decode(data, "", None).encode()), 0
    except InputError as error:
        problem = error.problems[0]
        cause = problem.message.removesuffix(".")
        raise ValueError(f"cannot be read at line {problem.line}: {cause}") from None
