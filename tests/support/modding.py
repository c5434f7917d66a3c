"""Writing mods to disk, and running the command line in this process."""

import textwrap
import zipfile

import pytest
from click.testing import CliRunner

from glowsnake.loader.consent import trust_store
from glowsnake_frontend.cli import glowsnake

GOLDEN = """\
[food.golden_apple]
name = "Golden apple"   # optional on every kind of content, as is description
icon = "apple"          # a Lucide name, or an .svg or .png in the folder, or a list of variants
color = "#ffd700"       # or a CSS colour name
weight = 10             # how often it spawns; the default is 10, and 0 means only when named
lifetime_s = 8

[food.golden_apple.effects]   # run in this order; a list of such tables lets one repeat
score = 50
grow = 3
speed = { factor = 1.5, seconds = 5 }
"""


def write_files(folder, files):
    """Bytes are written as they are. Text loses its indentation and a first blank line."""
    for name, content in files.items():
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_mod(folder, toml="", python=None, files=None, *, trusted=True):
    """Code in a player's `mods` is trusted as its author's, unless the test is about that."""
    code = {} if python is None else {"plugin.py": python}
    write_files(folder, {"mod.toml": toml, **code, **(files or {})})
    has_code = any(name.endswith((".py", ".frag")) for name in [*code, *(files or ())])
    if trusted and has_code and folder.parent.name == "mods":
        trust_as_author(folder)
    return folder


def trust_as_author(folder):
    """For the player whose `mods` it is in, who may be another process's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOWSNAKE_HOME", str(folder.parent.parent))
        with trust_store.changing() as store:
            store.editing.add(trust_store.folder_key(folder))


def write_zip(path, entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in entries.items():
            zipped.writestr(name, content)
    return path


def errors(catalog):
    return [problem for problem in catalog.problems if not problem.warning]


def cli(*arguments, typed=None):
    """An exception that a user would see as a traceback is raised."""
    arguments = [str(argument) for argument in arguments]
    return CliRunner().invoke(glowsnake, arguments, input=typed, catch_exceptions=False)
