"""Finding the mods' `locale/LANG.po` files, and putting one language together from them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from glowsnake import limits
from glowsnake.assets.fonts import as_font
from glowsnake.files.folder import Folder, fold, is_stray
from glowsnake.files.reading import read_bytes, size
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.found_mod import FoundMod
from glowsnake.locales.codes import language_code, language_of, nearness, refines, script_of
from glowsnake.locales.translation import WINDOW, Entry, Translation
from glowsnake.problems import InputError, Problem

FOLDER = "locale"
_FONT_SUFFIXES = ("ttf", "otf")
_MOST_FONTS = 4
_LOOKS_LIKE_ONE = re.compile(r".*\.(po(\.txt)?|mo)")


def files_of(mod: FoundMod, problems: list[Problem]) -> Iterator[tuple[str, Folder]]:
    """A mod's translations with their languages. Files that only look like one get a warning."""

    def warn(place: Folder, words: str) -> None:
        problems.append(Problem(place.shown, 1, words, mod.id, warning=True))

    try:
        folder = mod.folder.find(FOLDER)
        names = folder.names() if folder else []
        for name in names:
            stem, _, suffix = fold(name).partition(".")
            code, file = language_code(stem), mod.folder.need(f"{FOLDER}/{name}")
            if code and suffix == "po":
                yield code, file
            elif suffix == "mo" and f"{stem}.po" in map(fold, names):
                continue  # Poedit writes one beside each file that it saves
            elif _LOOKS_LIKE_ONE.fullmatch(fold(name)) or (code and file.path.is_dir()):
                warn(file, _never_read(code))
    except ValueError as error:
        warn(mod.folder / FOLDER, str(error))


def checked_translations(mod: FoundMod, problems: list[Problem]) -> list[Translation]:
    """Each of a mod's files on its own. `problems` is told all that is wrong with them."""
    problems += _misplaced(mod)
    return [
        Translation(
            code, entries_in(file, mod.id, problems), (), fonts_for([(mod, file)], problems)
        )
        for code, file in files_of(mod, problems)
    ]


def _misplaced(mod: FoundMod) -> Iterator[Problem]:
    """Translations outside `locale`, and fonts in it that go with no translation."""
    codes = {code for code, _ in files_of(mod, [])}
    for path in sorted(mod.folder.path.rglob("*.*")):
        parts = path.relative_to(mod.folder.path).parts
        if any(map(is_stray, parts)) or fold(parts[0]) == "tests" or not path.is_file():
            continue
        name, shown = fold(path.name), (mod.folder / "/".join(parts)).shown
        stem, suffix = name.partition(".")[0], name.rpartition(".")[2]
        is_inside = fold(parts[0]) == FOLDER
        in_a_language = is_inside and (len(parts) == 2 or language_code(parts[1]))
        if _LOOKS_LIKE_ONE.fullmatch(name) and not in_a_language:  # `files_of` names those
            code = next(filter(None, map(language_code, [stem, *parts[1:-1]])), None)
            yield Problem(shown, 1, _never_read(code), mod.id, warning=True)
        elif is_inside and suffix in (*_FONT_SUFFIXES, "ttc", "woff", "woff2"):
            is_used = len(parts) == 2 and suffix in _FONT_SUFFIXES and language_code(stem) in codes
            if not is_used:
                words = (
                    "no translation uses this font. It must be a .ttf or .otf with the name of "
                    f"its .po file, such as {FOLDER}/{min(codes, default='hi')}.ttf."
                )
                yield Problem(shown, 1, words, mod.id, warning=True)


def _never_read(code: str | None) -> str:
    better = f"{FOLDER}/{code}.po" if code else f"{FOLDER}/de.po or {FOLDER}/pt_BR.po"
    return f"this is never read. A translation is a file such as {better}."


def fonts_for(
    files: Sequence[tuple[FoundMod, Folder]], problems: list[Problem]
) -> dict[str, bytes]:
    """The font beside each translation, as `hi.ttf` is beside `hi.po`. The strongest first."""
    fonts: dict[str, bytes] = {}
    for mod, file in reversed(files):
        for suffix in () if mod.shipped else _FONT_SUFFIXES:
            font = file
            try:
                if found := mod.folder.find(f"{FOLDER}/{file.path.stem}.{suffix}"):
                    font = found
                    if len(fonts) == _MOST_FONTS:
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
    """For the first wanted language that any mod has. None means the texts as they are written."""
    for code in filter(None, map(language_code, wanted)):
        problems, is_english = list[Problem](), code.partition("_")[0] == "en"
        # No shipped mod has an English file, and English should not wait for the search.
        askable = [mod for mod in translating_mods(mods, infos) if not (is_english and mod.shipped)]
        if (files := _files_for(code, askable, problems)) or borrowed:
            entries = [*_entries(files, infos, problems), *_borrowed(borrowed, code)]
            return Translation(code, entries, problems, fonts_for(files, problems))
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
    """The strongest last. For `pt_PT`: all `pt_BR`, and then each mod's `pt` and `pt_PT`.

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
        found.sort(key=lambda each: (refines(code, each[0]), each[1], nearness(code, each[0])))
    return [(mod, file) for *_, mod, file in found]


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


def _borrowed(files: Sequence[bytes], language: str) -> Iterator[Entry]:
    """A host's files. The player cannot mend their mistakes, so those are not reported."""
    room = limits.LENT_TRANSLATION_BYTES
    for data in files:
        from glowsnake.locales.po_files import read_entries

        if (room := room - len(data)) >= 0:
            with suppress(InputError):
                yield from _content_only(read_entries(data, "", "", [], language))


def _content_only(entries: list[Entry]) -> Iterator[Entry]:
    return (each._replace(context="content") for each in entries if each.context != WINDOW)
