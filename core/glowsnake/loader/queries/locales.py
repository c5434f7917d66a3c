"""Finding the mods' `locale/LANG.po` files, and putting one language together from them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from glowsnake import limits
from glowsnake.files.folder import Folder, fold
from glowsnake.files.reading import read_bytes, size
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.found_mod import FoundMod
from glowsnake.locales.translation import WINDOW, Entry, Translation
from glowsnake.problems import InputError, Problem

FOLDER = "locale"
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:[.@].*)?", re.I)


def language_code(written: str) -> str | None:
    """`pt-br` and `pt_BR.UTF-8` as `pt_BR`. None for what is no code."""
    if not (found := _CODE.fullmatch(written.strip())):
        return None
    language, script, territory = found.groups("")
    return "_".join(filter(None, [language.lower(), script.title(), territory.upper()]))


def files_of(mod: FoundMod, problems: list[Problem]) -> Iterator[tuple[str, Folder]]:
    """A mod's translations with their languages. Files that only look like one get a warning."""

    def warn(place: Folder, words: str) -> None:
        problems.append(Problem(place.shown, 1, words, mod.id, warning=True))

    try:
        folder = mod.folder.find(FOLDER)
        for name in folder.names() if folder else ():
            stem, _, suffix = fold(name).partition(".")
            code, file = language_code(stem), mod.folder.need(f"{FOLDER}/{name}")
            if code and suffix == "po":
                yield code, file
            elif re.fullmatch(r"(.*\.)?po(\.txt)?", suffix) or (code and file.path.is_dir()):
                better = f"{FOLDER}/{code}.po" if code else f"{FOLDER}/de.po or {FOLDER}/pt_BR.po"
                warn(file, f"this is never read. A translation is a file such as {better}.")
    except ValueError as error:
        warn(mod.folder / FOLDER, str(error))


def entries_in(file: Folder, mod: str, problems: list[Problem]) -> list[Entry]:
    from glowsnake.locales.po_files import read_entries  # imports Babel, which English never needs

    try:
        data = read_bytes(file.path, file.shown, limits.TRANSLATION_BYTES, mod)
        return read_entries(data, file.shown, mod, problems)
    except InputError as error:
        problems += [Problem(p.file, p.line, p.message, mod, True) for p in error.problems]
        return []


def translating_mods(mods: Mapping[str, FoundMod], infos: Mapping[str, ModInfo]) -> list[FoundMod]:
    """The mods whose translations are used. A later one overrides an earlier one.

    One that is off still has a name, and a mode of it can be played, so its content is translated.
    Shipped mods' files are used only with the game's own, or the window would be half English.
    """
    off = [mods[i] for i, info in infos.items() if info.state != "on" and info.parts]
    on = [mods[i] for i, info in infos.items() if info.state == "on"]
    game_is_translated = any(mod.shipped and mod.only_translates for mod in on)
    return [mod for mod in (*off, *on) if game_is_translated or not mod.shipped]


def translation(
    mods: Mapping[str, FoundMod],
    infos: Mapping[str, ModInfo],
    wanted: Iterable[str],
    borrowed: Sequence[bytes] = (),
) -> Translation | None:
    """For the first wanted language that any mod has. None means the texts as they are written."""
    for code in filter(None, map(language_code, wanted)):
        problems, is_english = list[Problem](), code.partition("_")[0] == "en"
        # No shipped mod has an English file, and English should not wait for the search.
        askable = [mod for mod in translating_mods(mods, infos) if not (is_english and mod.shipped)]
        if (files := _files_for(code, askable, problems)) or borrowed:
            entries = [*_entries(files, infos, problems), *_borrowed(borrowed)]
            return Translation(code, entries, problems)
        if is_english:
            break
    return None


def files_for_guest(
    mods: Mapping[str, FoundMod], infos: Mapping[str, ModInfo], wanted: str
) -> list[bytes]:
    added = [mod for mod in translating_mods(mods, infos) if not mod.shipped]
    room, lent = limits.LENT_TRANSLATION_BYTES, list[bytes]()
    for _, file in reversed(_files_for(language_code(wanted) or "", added, [])):
        with suppress(InputError):  # one that is too big for the room that is left
            lent.insert(0, read_bytes(file.path, file.shown, room))
            room -= len(lent[0])
    return lent


def _files_for(
    code: str, mods: list[FoundMod], problems: list[Problem]
) -> list[tuple[FoundMod, Folder]]:
    """The strongest last. For `pt_PT`: all `pt_BR`, and then each mod's `pt` and `pt_PT`."""
    ranked = [
        (f"{code}_".startswith(f"{offered}_"), place, len(offered), mod, file)
        for place, mod in enumerate(mods)
        for offered, file in files_of(mod, problems)
        if offered.partition("_")[0] == code.partition("_")[0]
    ]
    return [(mod, file) for *_, mod, file in sorted(ranked, key=lambda each: each[:3])]


def _entries(
    files: list[tuple[FoundMod, Folder]], infos: Mapping[str, ModInfo], problems: list[Problem]
) -> Iterator[Entry]:
    room = limits.LANGUAGE_BYTES
    for mod, file in files:
        weight = file.path.stat().st_size if file.path.is_file() else 0
        if weight <= limits.TRANSLATION_BYTES and not mod.shipped and (room := room - weight) < 0:
            words = f"this takes the language over the limit of {size(limits.LANGUAGE_BYTES)}."
            problems.append(Problem(file.shown, 1, words, mod.id, warning=True))
        else:
            entries = entries_in(file, mod.id, problems)
            yield from entries if infos[mod.id].state == "on" else _content_only(entries)


def _borrowed(files: Sequence[bytes]) -> Iterator[Entry]:
    """A host's files. The player cannot mend their mistakes, so those are not reported."""
    room = limits.LENT_TRANSLATION_BYTES
    for data in files:
        from glowsnake.locales.po_files import read_entries

        if (room := room - len(data)) >= 0:
            with suppress(InputError):
                yield from _content_only(read_entries(data, "", "", []))


def _content_only(entries: list[Entry]) -> Iterator[Entry]:
    return (each._replace(context="content") for each in entries if each.context != WINDOW)
