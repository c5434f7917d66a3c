"""Brings the shipped translations up to date: adds new texts, and drops those that are gone.

A feature with a `locale` folder has its texts there, and the rest are in the plugin `languages`.
A new text has an empty `msgstr`, and a test fails until all four languages have it.
"""

import ast
import shutil
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message

from glowsnake.config.options import Options
from glowsnake.loader.find.discovery import discover
from glowsnake.locales.translation import WINDOW
from glowsnake.tools.checking import catalog_with
from glowsnake.tools.templates import write_catalog
from glowsnake.tools.texts import texts_of

ROOT = Path(__file__).resolve().parent.parent
FRONTEND = ROOT / "frontend" / "glowsnake_frontend"
LOCALE = ROOT / "plugins/content/languages/locale"
FEATURES = ROOT / "plugins/features"
LANGUAGES = ("de", "es", "fr", "pt_BR")
CORE_TEXTS = Path(__file__).with_name("core_texts.txt")
_LITERALS = {"tr": 1, "tr_later": 1, "in_english": 1, "tr_count": 2}
"""How many of each function's first arguments are texts."""


def window_messages() -> Iterator[Message]:
    for path in sorted(FRONTEND.rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
            name = getattr(call.func, "id", "")
            given = call.args[: _LITERALS.get(name, 0)]
            if any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in given):
                raise ValueError(f"{path}:{call.lineno}: give {name} one whole, plain literal.")
            texts = [str(each.value) for each in given if isinstance(each, ast.Constant)]
            if texts:
                yield Message(
                    texts[0] if len(texts) == 1 else tuple(texts),
                    auto_comments=[path.stem],
                    context=None if name == "in_english" else WINDOW,
                )


def content_messages() -> Iterator[Message]:
    lines = CORE_TEXTS.read_text("utf-8").splitlines()
    texts = [line for line in lines if line and not line.startswith("#")]
    texts += [f.description or "" for f in Options.model_fields.values() if f.annotation is bool]
    yield from (Message(text, auto_comments=["core"]) for text in texts)
    installed = discover([], player=False)[0]
    mods = [mod for _, mod in sorted(installed.mods.items())]
    # With a mod that switches others off, what needs those would be left out.
    together = catalog_with(installed, [m for m in mods if not m.header.disables], safe=False)
    for mod in mods:
        on = together.mods[mod.id].state == "on"
        catalog = together if on else catalog_with(installed, [mod], safe=False)
        yield from (Message(text, auto_comments=[mod.id]) for text in texts_of(catalog, mod))


def all_messages() -> list[Message]:
    return [*window_messages(), *content_messages()]


def by_folder(messages: list[Message]) -> dict[Path, list[Message]]:
    """The messages that belong in each `locale` folder."""
    own = {folder.parent.name: folder for folder in FEATURES.glob("*/locale")}
    found: dict[Path, list[Message]] = {folder: [] for folder in (*own.values(), LOCALE)}
    for message in messages:
        is_a_mods = message.context != WINDOW
        found[own.get(message.auto_comments[0], LOCALE) if is_a_mods else LOCALE].append(message)
    return found


if __name__ == "__main__":
    for folder, messages in by_folder(all_messages()).items():
        for name, language in ((f"{each}.po", each) for each in LANGUAGES):
            if not (folder / name).exists():  # so that it takes over what is translated already
                shutil.copy(LOCALE / name, folder / name)
            write_catalog(folder / name, messages, language, prune=True)
