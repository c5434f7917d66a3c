"""Checking a mod's translations and their fonts, and finding those that no player would get."""

from collections.abc import Iterator

from glowsnake.files.folder import Folder, fold, is_stray
from glowsnake.loader.found_mod import FoundMod
from glowsnake.loader.queries import locales
from glowsnake.loader.queries.locales import FOLDER
from glowsnake.locales.codes import is_known, language_code, language_of, probably_meant
from glowsnake.locales.translation import Translation
from glowsnake.problems import Problem, quoted

_LOOKS_LIKE_A_FONT = (".ttf", ".otf", ".ttc", ".woff", ".woff2")


def checked_translations(mod: FoundMod, problems: list[Problem]) -> list[Translation]:
    """Each of a mod's files on its own. `problems` is told all that is wrong with them."""
    files, translations = list(locales.files_of(mod, problems)), []
    problems += [*locales.misnamed(mod), *_misplaced(mod, files)]
    for code, file in files:
        if not is_known(code):
            problems.append(Problem(file.shown, 1, unknown_language(code), mod.id, warning=True))
        entries = locales.entries_in(file, mod.id, problems)
        translations.append(
            Translation(code, entries, (), locales.fonts_for([(mod, file)], problems))
        )
    return translations


def unknown_language(code: str) -> str:
    remedy = "Name the file as de.po is named, or give a made-up language a code from qaa to qtz."
    if meant := probably_meant(code):
        remedy = f"Did you mean {meant}.po?"
    name = quoted(language_of(code))
    return f"{name} is not a known language, so a player must choose it in Settings. {remedy}"


def _misplaced(mod: FoundMod, files: list[tuple[str, Folder]]) -> Iterator[Problem]:
    """Translations that are not directly in `locale`, and fonts in it that go with none."""
    used_fonts = {(name,) for _, file in files for name in locales.fonts_beside(mod, file)}
    for path in sorted(mod.folder.path.rglob("*.*")):
        parts = path.relative_to(mod.folder.path).parts
        if any(map(is_stray, parts)) or fold(parts[0]) == "tests" or not path.is_file():
            continue
        name, is_inside = fold(path.name), fold(parts[0]) == FOLDER
        is_in_place = is_inside and len(parts) == 2
        if locales.LOOKS_LIKE_A_TRANSLATION.fullmatch(name) and not is_in_place:
            yield locales.never_read(mod, parts)
        elif is_inside and name.endswith(_LOOKS_LIKE_A_FONT) and parts[1:] not in used_fonts:
            words = _unused_font(name, [code for code, _ in files])
            yield Problem((mod.folder / "/".join(parts)).shown, 1, words, mod.id, warning=True)


def _unused_font(name: str, codes: list[str]) -> str:
    language = language_of(language_code(name.partition(".")[0]) or "")
    alike = [code for code in codes if language_of(code) == language]
    return (
        "no translation uses this font. It must be a .ttf or .otf with the name of "
        f"its .po file, such as {FOLDER}/{min(alike or codes, default='hi')}.ttf."
    )
