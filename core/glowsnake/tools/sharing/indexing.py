"""Turning a folder of zips into a source: static files for any web host. No code is run."""

import hashlib
import io
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from glowsnake import limits
from glowsnake.content.versions import allows, parse_version
from glowsnake.files.folder import is_stray
from glowsnake.files.reading import read_bytes, size
from glowsnake.files.writing import write_atomically
from glowsnake.loader.build.mod_info import mod_infos
from glowsnake.loader.build.selection import Choices, select
from glowsnake.loader.find.discovery import Installed, discover
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, Problem
from glowsnake.tools.checking import Report, check_found
from glowsnake.tools.sharing import index_format
from glowsnake.tools.sharing.breakage import reaches_others
from glowsnake.tools.sharing.index_format import Index, IndexedFile, IndexedMod, Release
from glowsnake.tools.sharing.needs import needs_of
from glowsnake.tools.sharing.packing import mods_in_zip

_OF_REQUIREMENTS = (("mod", "requires"), ("mod", "api"))
_PICTURE_SIDE = 192
_BATCH = 200


@dataclass(frozen=True)
class _Zip:
    mod: FoundMod
    release: Release


def write_index(folder: Path) -> Report:
    """Write `index.json` for the zips in a folder. One with errors is reported and left out."""
    if not folder.is_dir():
        raise GlowsnakeError(f"there is no folder {folder}.")
    problems: list[Problem] = []
    zips = _read_zips(folder, problems)
    known = _already_indexed(folder)
    unchecked = [
        each
        for versions in zips.values()
        for each in versions
        if each.release.sha256 not in known or each.mod.has_code
    ]
    found = _check(unchecked, zips)
    problems += [problem for each in found.values() for problem in each]
    mods = {}
    for mod_id, versions in sorted(zips.items()):
        sound = [each for each in versions if not _has_errors(found.get(each.mod, []))]
        if sound:
            mods[mod_id] = _entry(sound, folder)
    index = Index(format=index_format.FORMAT.newest, mods=mods)
    data = index.model_dump_json(exclude_none=True, indent=1).encode() + b"\n"
    if len(data) > limits.INDEX_BYTES:
        raise GlowsnakeError(
            f"the index would be over the limit of {size(limits.INDEX_BYTES)}. Split the folder."
        )
    write_atomically(folder / index_format.FILE, data)
    return Report(tuple(mods), tuple(dict.fromkeys(problems)))


def _read_zips(folder: Path, problems: list[Problem]) -> dict[str, list[_Zip]]:
    """By id, the newest first."""
    zips: defaultdict[str, list[_Zip]] = defaultdict(list)
    for path in sorted(folder.rglob("*.[zZ][iI][pP]")):
        if not path.is_file() or any(map(is_stray, path.relative_to(folder).parts)):
            continue
        try:
            found = _read_zip(path, folder)
        except InputError as error:
            problems += error.problems
            continue
        others, version = zips[found.mod.id], parse_version(found.release.version)
        twin = next((z for z in others if parse_version(z.release.version) == version), None)
        if not twin:
            others.append(found)
        elif twin.release.sha256 != found.release.sha256:
            words = f"{twin.release.url} has this version of the mod too. Raise it under [mod]."
            problems.append(Problem(str(path), 0, words))
    for versions in zips.values():
        versions.sort(key=lambda each: parse_version(each.release.version), reverse=True)
    return dict(zips)


def _read_zip(path: Path, folder: Path) -> _Zip:
    data = read_bytes(path, str(path), limits.ZIP_BYTES)
    mod, *more = mods_in_zip(data, str(path), path.stem)
    if errors := [problem for problem in mod.problems if not problem.warning]:
        raise InputError(*errors)
    if more:
        raise InputError(Problem(str(path), 0, "an index takes one mod in each zip."))
    mod.withheld = "has code, which is never run from a zip"
    try:
        release = Release(
            url=path.relative_to(folder).as_posix(),
            size=len(data),
            sha256=hashlib.sha256(data).hexdigest(),
            version=mod.header.version.strip(),
            requires=list(map(str, mod.header.requires)),
            api=mod.header.api,
            has_code=mod.has_code,
        )
    except ValueError:
        raise InputError(Problem(str(path), 0, "an address cannot hold this name.")) from None
    return _Zip(mod, release)


def _already_indexed(folder: Path) -> set[str]:
    """The hashes of the zips that an earlier run has checked, since checking is slow."""
    with suppress(GlowsnakeError):
        data = read_bytes(folder / index_format.FILE, "", limits.INDEX_BYTES)
        mods = index_format.parse_index(data).mods.values()
        return {release.sha256 for mod in mods for release in mod.releases}
    return set()


def _check(unchecked: list[_Zip], zips: dict[str, list[_Zip]]) -> dict[FoundMod, list[Problem]]:
    """Each load of the game's content is slow, so mods that cannot affect each other share one."""
    shipped = discover([], player=False)[0]
    newest = {mod_id: versions[0].mod for mod_id, versions in zips.items()}
    needs = {each.mod: _with_needs(each.mod, zips, newest) for each in unchecked}
    batches: list[_Batch] = []
    for mod, needed in needs.items():
        if not (batch := next((each for each in batches if each.has_room_for(needed)), None)):
            batches.append(batch := _Batch())
        batch.checked.append(mod)
        batch.present.update(needed)
    found: dict[FoundMod, list[Problem]] = {}
    for batch in batches:
        found |= batch.problems(shipped)
        for mod in batch.checked if len(batch.checked) > 1 else ():
            if _has_errors(found[mod]):  # make sure that it is not another's fault
                found |= _Batch([mod], needs[mod]).problems(shipped)
    return found


@dataclass
class _Batch:
    checked: list[FoundMod] = field(default_factory=list)
    present: dict[str, FoundMod] = field(default_factory=dict)
    """The checked mods, and those that they need."""

    def has_room_for(self, mods: dict[str, FoundMod]) -> bool:
        return (
            len(self.checked) < _BATCH
            and all(self.present.get(mod_id, mod) is mod for mod_id, mod in mods.items())
            and not any(map(reaches_others, [*self.present.values(), *mods.values()]))
        )

    def problems(self, shipped: Installed) -> dict[FoundMod, list[Problem]]:
        """A requirement that is not met only warns: another source, or game, may meet it."""
        report = check_found(shipped.with_mods(self.present.values()), self.checked, safe=False)
        problems = [
            replace(each, warning=True) if each._keys in _OF_REQUIREMENTS else each
            for each in report.problems
        ]
        return {
            mod: [each for each in problems if each.file.startswith(mod.folder.shown)]
            for mod in self.checked
        }


def _has_errors(problems: list[Problem]) -> bool:
    return not all(problem.warning for problem in problems)


def _with_needs(
    first: FoundMod, zips: dict[str, list[_Zip]], newest: dict[str, FoundMod]
) -> dict[str, FoundMod]:
    mods, waiting = {first.id: first}, [first]
    for mod in waiting:
        for needed in (each for each in needs_of(mod, newest) if each not in mods):
            allowed = mod.requires.get(needed, "")
            fitting = (z.mod for z in zips.get(needed, ()) if allows(allowed, z.release.version))
            if other := next(fitting, None):
                mods[needed] = other
                waiting.append(other)
    return mods


def _entry(versions: list[_Zip], folder: Path) -> IndexedMod:
    mod = versions[0].mod
    installed = Installed({mod.id: mod})
    info = mod_infos(installed, select(installed.mods, Choices(), ()), {})[mod.id]
    key, picture = info.icon, None
    is_lucide = key in installed.assets.icon_names
    if key and not is_lucide:
        picture = _write_picture(installed.assets.read(key), key, folder)
    return IndexedMod(
        name=mod.header.name,
        description=mod.header.description,
        authors=list(info.authors),
        icon=(key if is_lucide else info.content_icon) or "",
        picture=picture,
        releases=[each.release for each in versions],
    )


def _write_picture(data: bytes, key: str, folder: Path) -> IndexedFile | None:
    """The mod's icon, so that it can be shown before the zip is fetched."""
    is_svg = key.lower().endswith(".svg")
    data = data if is_svg else _shrunk(data)
    if len(data) > limits.INDEX_PICTURE_BYTES:
        return None
    sha256 = hashlib.sha256(data).hexdigest()
    # Named by its content, so that a host's cache cannot serve an old one.
    url = f"pictures/{sha256[:16]}.{'svg' if is_svg else 'png'}"
    write_atomically(folder / url, data)
    return IndexedFile(url=url, size=len(data), sha256=sha256)


def _shrunk(png: bytes) -> bytes:
    from PIL import Image

    with Image.open(io.BytesIO(png)) as picture:
        picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
        picture.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()
