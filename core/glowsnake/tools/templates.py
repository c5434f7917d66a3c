"""Writing the gettext template of a mod, or bringing a translation of it up to date."""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from glowsnake import limits
from glowsnake.api.catalog import Catalog
from glowsnake.files import places
from glowsnake.files.reading import read_bytes
from glowsnake.files.writing import write_atomically
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.loader.queries.locales import FOLDER
from glowsnake.loader.trust import refusal
from glowsnake.locales.codes import is_known, language_code
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted
from glowsnake.tools.checking import catalog_with, find_mods
from glowsnake.tools.texts import texts_of
from glowsnake.tools.translation_files import unknown_language
from glowsnake.tools.without_code import data_only

if TYPE_CHECKING:
    from babel.messages import Message

GAME = "glowsnake"
"""In place of a mod, stands for the window and all that comes with the game."""
_ALL_GAME_TEXTS = "plugins/*/*/locale/de.po"
"""A built game has no source to take its texts from. A test keeps these files complete."""


def write_template(
    targets: Sequence[Path],
    language: str | None = None,
    out: Path | None = None,
    *,
    warnings: list[Problem] | None = None,
) -> Path:
    """Write the texts of the mods at some paths or with some ids, and return where.

    `glowsnake` means the game itself. With a `language`, the file is that language's `.po`, and
    what is translated there already is kept. By default it goes into the first mod's `locale`.
    Code that is not trusted is only read, so texts may be missed, as `warnings` are then told.
    """
    code = language and language_code(language)
    if language is not None and not code:
        raise GlowsnakeError(f"{quoted(language)} is not a language code such as de or pt_BR.")
    named = [each for each in targets if str(each) != GAME or (each / "mod.toml").exists()]
    installed, mods = find_mods(named)
    if installed.problems:
        raise InputError(*installed.problems)
    messages = [message for mod in mods for message in messages_of(installed, mod)]
    for mod in mods:
        if warnings is not None and mod.has_code and (reason := refusal(mod)):
            words = f"some texts may be missing, as its code was not run: it {reason}."
            warnings.append(mod.problem((), words, warning=True))
    if len(named) < len(targets):
        for file in sorted(places.bundled().glob(_ALL_GAME_TEXTS)):
            messages += _read(file)
    name = f"{code}.po" if code else "template.pot"
    if out is None:
        own = mods and targets[0] in named and _is_writable(mods[0])
        out = mods[0].folder.path / FOLDER / name if own else Path(name)
    elif out.is_dir():
        out /= name
    write_catalog(out, messages, code or None)
    if warnings is not None and code and not is_known(code):
        warnings.append(Problem(str(out), 1, unknown_language(code), warning=True))
    return out


def _is_writable(mod: FoundMod) -> bool:
    """A zip's folder is temporary, and the game's own mods are replaced by each update."""
    return mod.folder.keeps is None and mod.origin in ("path", "player")


def messages_of(installed: Installed, mod: FoundMod) -> list["Message"]:
    from babel.messages import Message

    catalog = catalog_with(installed, [mod], safe=False)
    if catalog.mods[mod.id].state == "broken":
        raise InputError(*(p for p in (*mod.problems, *catalog.problems) if not p.warning))
    if catalog.mods[mod.id].state == "left out":
        catalog = Catalog(data_only(installed, mod))
    return [Message(text, auto_comments=[mod.id]) for text in texts_of(catalog, mod)]


def _read(path: Path) -> list["Message"]:
    """Raises if an entry cannot be read, since writing the file again would lose it."""
    from glowsnake.locales.po_files import read_messages

    return read_messages(read_bytes(path, str(path), limits.TRANSLATION_BYTES), str(path), "")


def write_catalog(
    path: Path, wanted: Iterable["Message"], language: str | None, *, prune: bool = False
) -> None:
    """Add the wanted texts to a file. Its other entries stay, unless `prune`."""
    from babel.messages import Catalog, Message
    from babel.messages.pofile import write_po

    from glowsnake.locales.plurals import plural_forms

    old = {(m.context, _singular(m)): m for m in (_read(path) if path.exists() else ())}
    header, catalog = old.pop((None, ""), None), Catalog(fuzzy=False)
    for message in filter(_singular, wanted):
        new = Message(message.id, None, (), (), message.auto_comments, context=message.context)
        if known := old.get((message.context, _singular(message))):
            new.id, new.string = known.id if known.pluralizable else new.id, known.string
            new.flags, new.user_comments = known.flags, known.user_comments
        catalog[new.id] = new
    for message in () if prune else old.values():
        if catalog.get(message.id, message.context) is None:
            catalog[message.id] = message
    head = _header(header, language, plural_forms(language or "en"))
    with suppress(ValueError, IndexError):
        count = min(int(head.partition("nplurals=")[2][:1]), 6)
        catalog.mime_headers = [("Plural-Forms", f"nplurals={count}")]
    most = catalog.num_plurals
    for message in catalog:
        message.flags -= {"python-format"}  # Babel sees one in "50% of"
        if message.pluralizable:
            forms = [message.string] if isinstance(message.string, str) else message.string or ()
            message.string = (*forms, *[""] * 6)
            most = max([most, *(number + 1 for number, form in enumerate(forms) if form)])
    # Babel writes as many forms as the header says, and would drop a translator's further ones.
    catalog.mime_headers = [("Plural-Forms", f"nplurals={most}")]
    body = io.BytesIO()
    write_po(body, catalog, width=None, omit_header=True)  # type: ignore[arg-type]
    write_atomically(path, head.encode() + body.getvalue().rstrip() + b"\n")


def _singular(message: "Message") -> str:
    return message.id if isinstance(message.id, str) else message.id[0]


def _header(old: "Message | None", language: str | None, plural_forms: str) -> str:
    """An old one stays as it is. A new one has no date, so the same texts give the same file."""
    from babel.messages.pofile import escape

    fields = ["Content-Type: text/plain; charset=UTF-8"]
    fields += [f"Language: {language}", f"Plural-Forms: {plural_forms}"] if language else []
    comments = [f"# {each}" for each in old.user_comments] if old else []
    lines = [escape(f"{each}\n") for each in (str(old.string).splitlines() if old else fields)]
    return "\n".join([*comments, 'msgid ""', 'msgstr ""', *lines, "", ""])
