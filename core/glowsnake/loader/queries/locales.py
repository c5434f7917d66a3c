"""Finding the mods' `locale/LANG.po` files, and putting a reader's translation together."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from glowsnake import limits
from glowsnake.assets.fonts import as_font
from glowsnake.files.folder import Folder, fold
from glowsnake.files.reading import read_bytes, size
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.found_mod import FoundMod
from glowsnake.locales.codes import (
    is_known,
    is_meant_for,
    language_among,
    language_code,
    language_of,
    nearness,
    script_of,
)
from glowsnake.locales.translation import WINDOW, Entry, Translation
from glowsnake.problems import InputError, Problem

FOLDER = "locale"
LOOKS_LIKE_A_TRANSLATION = re.compile(r".*\.(po(\.txt)?|mo)")
_FONT_SUFFIXES = ("ttf", "otf")
_MOST_FONTS = 4
_NEXT_LANGUAGE = b""
"""Among the files that a host sends, it parts one language's from the next one's."""

_Files = list[tuple[FoundMod, Folder]]


def _names(mod: FoundMod) -> list[str]:
    folder = mod.folder.find(FOLDER)
    return folder.names() if folder else []


def _code_and_suffix(name: str) -> tuple[str | None, str]:
    stem, _, suffix = fold(name).partition(".")
    return language_code(stem), suffix


def files_of(mod: FoundMod, problems: list[Problem]) -> Iterator[tuple[str, Folder]]:
    """A mod's translations with their languages."""
    try:
        for name in _names(mod):
            code, suffix = _code_and_suffix(name)
            if code and suffix == "po":
                yield code, mod.folder.need(f"{FOLDER}/{name}")
    except ValueError as error:
        problems.append(Problem((mod.folder / FOLDER).shown, 1, str(error), mod.id, warning=True))


def misnamed(mod: FoundMod) -> Iterator[Problem]:
    """The files directly in `locale` that only look like translations."""
    with suppress(ValueError):  # `files_of` reports it
        names = {fold(name): name for name in _names(mod)}
        for folded, name in names.items():
            code, suffix = _code_and_suffix(name)
            is_read = code and suffix == "po"
            # Poedit writes one beside each file that it saves.
            is_compiled = suffix == "mo" and f"{folded.removesuffix('.mo')}.po" in names
            is_renamed_template = code and suffix == "pot" and is_known(code)
            looks_so = LOOKS_LIKE_A_TRANSLATION.fullmatch(folded) or is_renamed_template
            if looks_so and not (is_read or is_compiled):
                yield never_read(mod, (FOLDER, name))


def never_read(mod: FoundMod, path: Sequence[str]) -> Problem:
    code = language_among([*path[:-1], path[-1].partition(".")[0]])
    better = f"{FOLDER}/{code}.po" if code else f"{FOLDER}/de.po or {FOLDER}/pt_BR.po"
    words = f"this is never read. A translation is a file such as {better}."
    return Problem((mod.folder / "/".join(path)).shown, 1, words, mod.id, warning=True)


def fonts_beside(mod: FoundMod, translation: Folder) -> list[str]:
    """The names of a file's fonts: `hi.ttf` for `hi.po`, and `zh-tw.otf` for `zh_TW.po`."""
    code = language_code(translation.path.stem)
    fitting = [(code, suffix) for suffix in _FONT_SUFFIXES]
    return [name for each in fitting for name in _names(mod) if _code_and_suffix(name) == each]


def fonts_for(files: _Files, problems: list[Problem]) -> dict[str, bytes]:
    """The fonts beside one language's translations, the strongest first."""
    fonts: dict[str, bytes] = {}
    for mod, file in reversed(files):
        for name in () if mod.shipped else fonts_beside(mod, file):
            font = mod.folder / FOLDER / name
            try:
                font = mod.folder.need(f"{FOLDER}/{name}")
                if len(fonts) == _MOST_FONTS and font.shown not in fonts:
                    raise ValueError(f"is over the limit of {_MOST_FONTS} for one language")
                data = read_bytes(font.path, font.shown, limits.FONT_BYTES, mod.id)
                fonts[font.shown] = as_font(data)[0]
            except InputError as error:
                problems += [
                    Problem(p.file, p.line, p.message, mod.id, True) for p in error.problems
                ]
            except ValueError as error:
                problems.append(Problem(font.shown, 1, f"the font {error}.", mod.id, warning=True))
    return fonts


def entries_in(file: Folder, mod: str, problems: list[Problem]) -> list[Entry]:
    from glowsnake.locales.po_files import read_entries  # imports Babel, which English never needs

    try:
        data = read_bytes(file.path, file.shown, limits.TRANSLATION_BYTES, mod)
        language = language_code(file.path.stem) or ""
        return read_entries(data, file.shown, mod, problems, language)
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
    """In the first wanted language that any mod has, with the later ones filling its gaps.

    None means the texts as they are written.
    """
    askable, problems = translating_mods(mods, infos), list[Problem]()
    languages, entries, fonts = list[str](), list[Entry](), dict[str, bytes]()
    from_host, game_is_translated = _by_language(borrowed), False
    for code, found in _files_by_language(wanted, askable, problems):
        hosts_files = from_host.pop() if from_host else []
        if not (found or hosts_files):
            continue
        # The game's own files are complete, so a second set would only slow the start.
        files = [(mod, file) for mod, file in found if not (mod.shipped and game_is_translated)]
        game_is_translated |= any(mod.shipped for mod, _ in files)
        own = [*_entries(files, infos, problems), *_borrowed(hosts_files, code)]
        entries[:0] = (entry._replace(language=code) for entry in own)
        fonts |= fonts_for(files, problems)
        languages.append(code)
    if not languages:
        return None
    problems += [problem for mod in askable if not mod.shipped for problem in misnamed(mod)]
    return Translation(languages[0], entries, dict.fromkeys(problems), fonts, languages[1:])


def files_for_guest(
    mods: Mapping[str, FoundMod], infos: Mapping[str, ModInfo], wanted: str
) -> list[bytes]:
    """The strongest last. `wanted` is a language, or several as in `ca:es`."""
    added = [mod for mod in translating_mods(mods, infos) if not mod.shipped]
    room, sent = limits.LENT_TRANSLATION_BYTES, list[bytes]()
    for _, files in _files_by_language(wanted.split(":"), added, []):
        for _, file in reversed(files):
            with suppress(InputError):  # one that is too big for the room that is left
                if data := read_bytes(file.path, file.shown, room):
                    sent.append(data)
                    room -= len(data)
        sent.append(_NEXT_LANGUAGE)
    return list(dropwhile(lambda data: data == _NEXT_LANGUAGE, reversed(sent)))


def _by_language(borrowed: Sequence[bytes]) -> list[list[bytes]]:
    """Those of a host's files that are within the limit. The first language's come last."""
    room, groups = limits.LENT_TRANSLATION_BYTES, [list[bytes]()]
    for data in borrowed:
        if data == _NEXT_LANGUAGE:
            groups.append([])
        elif (room := room - len(data)) >= 0:
            groups[-1].append(data)
    return groups


def _files_by_language(
    wanted: Iterable[str], mods: list[FoundMod], problems: list[Problem]
) -> Iterator[tuple[str, _Files]]:
    """Each wanted language up to English, with the files that no earlier one has taken."""
    taken: set[Path] = set()
    for code in filter(None, map(language_code, wanted)):
        is_english = language_of(code) == "en"
        # No shipped mod has an English file, and English should not wait for the search.
        askable = [mod for mod in mods if not (is_english and mod.shipped)]
        files = [
            (m, file) for m, file in _files_for(code, askable, problems) if file.path not in taken
        ]
        taken.update(file.path for _, file in files)
        yield code, files
        if is_english:
            return


def _files_for(code: str, mods: list[FoundMod], problems: list[Problem]) -> _Files:
    """The strongest last. For `pt_AO`: all `pt_BR`, and then each mod's `pt`, `pt_PT` and `pt_AO`.

    Files in another script count only if there is none in the reader's.
    """
    found = [
        (offered, place, mod, file)
        for place, mod in enumerate(mods)
        for offered, file in files_of(mod, problems)
        if language_of(offered) == language_of(code)
    ]
    if len({offered for offered, *_ in found}) > 1:  # one code leaves nothing to look up
        found = [each for each in found if script_of(each[0]) == script_of(code)] or found
        found.sort(key=lambda each: (is_meant_for(code, each[0]), each[1], nearness(code, each[0])))
    return [(mod, file) for *_, mod, file in found]


def _entries(
    files: _Files, infos: Mapping[str, ModInfo], problems: list[Problem]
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


def _borrowed(files: Sequence[bytes], language: str) -> Iterator[Entry]:
    """A host's files. The player cannot mend their mistakes, so those are not reported."""
    for data in files:
        from glowsnake.locales.po_files import read_entries

        with suppress(InputError):
            yield from _content_only(read_entries(data, "", "", [], language))


def _content_only(entries: list[Entry]) -> Iterator[Entry]:
    return (each._replace(context="content") for each in entries if each.context != WINDOW)
