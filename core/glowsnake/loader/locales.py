"""Finding the mods' `locale/LANG.po` files, and putting one language together from them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from glowsnake import limits
from glowsnake.loader.files import read_bytes, size
from glowsnake.loader.folder import Folder, fold
from glowsnake.loader.manifest import FoundMod
from glowsnake.loader.mod_info import ModInfo
from glowsnake.loader.translation import WINDOW, Entry, Translation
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
    from glowsnake.loader.po_files import read_entries  # imports Babel, which English never needs

    try:
        data = read_bytes(file.path, file.shown, limits.TRANSLATION_BYTES, mod)
        return read_entries(data, file.shown, mod, problems)
    except InputError as error:
        problems += [Problem(p.file, p.line, p.message, mod, True) for p in error.problems]
        return []


def speaking(mods: Mapping[str, FoundMod], infos: Mapping[str, ModInfo]) -> list[FoundMod]:
    """The mods whose files count, the strongest last.

    One that is off still has a name, and a mode of it can be played, so its content is translated.
    """
    off = [mods[i] for i, info in infos.items() if info.state != "on" and info.parts]
    return [*off, *(mods[i] for i, info in infos.items() if info.state == "on")]


def translation(
    mods: Mapping[str, FoundMod], infos: Mapping[str, ModInfo], wanted: Iterable[str]
) -> Translation | None:
    """For the first wanted language that any mod has. None means the texts as they are written."""
    for code in filter(None, map(language_code, wanted)):
        language, problems = code.partition("_")[0], list[Problem]()
        # No shipped mod has an English file, and English should not wait for the search.
        askable = [mod for mod in speaking(mods, infos) if not (language == "en" and mod.shipped)]
        files = [
            (_nearness(each, code), mod, file)
            for mod in askable
            for each, file in files_of(mod, problems)
            if each.partition("_")[0] == language
        ]
        if files:
            return Translation(code, _entries(files, infos, problems), problems)
        if language == "en":
            break
    return None


def _nearness(offered: str, wanted: str) -> int:
    """For `pt_PT`: `pt_BR` is better than nothing, `pt` better still, and `pt_PT` best."""
    return len(offered) if f"{wanted}_".startswith(f"{offered}_") else 0


def _entries(
    files: list[tuple[int, FoundMod, Folder]],
    infos: Mapping[str, ModInfo],
    problems: list[Problem],
) -> list[Entry]:
    places = {mod: place for place, (_, mod, _) in enumerate(files)}
    # Another country's files come first, and so are the weakest; then mod by mod.
    order = sorted(files, key=lambda each: (each[0] > 0, places[each[1]], each[0]))
    room, entries = limits.LANGUAGE_BYTES, list[Entry]()
    for _, mod, file in order:
        weight = file.path.stat().st_size if file.path.is_file() else 0
        if weight <= limits.TRANSLATION_BYTES and not mod.shipped and (room := room - weight) < 0:
            words = f"this takes the language over the limit of {size(limits.LANGUAGE_BYTES)}."
            problems.append(Problem(file.shown, 1, words, mod.id, warning=True))
            continue
        read = entries_in(file, mod.id, problems)
        if infos[mod.id].state != "on":
            read = [each._replace(context="content") for each in read if each.context != WINDOW]
        entries += read
    return entries
