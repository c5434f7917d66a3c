"""`glowsnake mods new`. Each template is a working mod whose id is `my_mod`."""

import json
import re
import shutil
from pathlib import Path

import click

import glowsnake
from glowsnake import GlowsnakeError
from glowsnake_frontend.cli.flags import Flags
from glowsnake_frontend.cli.output import say

TEMPLATES = ("food", "trigger", "ruleset", "hooks", "ai", "walls", "theme", "page", "command")
SCHEMA = "mod.schema.json"
_PLACEHOLDER = "my_mod"
_LONGEST_NAME = 60


@click.command()
@click.argument("name")
@click.option(
    "-t",
    "--template",
    type=click.Choice(TEMPLATES, case_sensitive=False),
    default=TEMPLATES[0],
    help="What to start from. Default: food.",
)
def new(name: str, template: str) -> None:
    """Write a working mod, with a test, into your mods folder. It is trusted as you edit it."""
    from glowsnake import internal, tools

    mod_id = tools.id_from(name.strip())
    if not mod_id.strip("_") or len(mod_id) > _LONGEST_NAME:
        raise GlowsnakeError(f"a mod's name needs 1 to {_LONGEST_NAME} letters or digits.")
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d|human|__macosx|__pycache__", mod_id):
        raise GlowsnakeError(f'the name "{mod_id}" is reserved. Choose another.')
    catalog = Flags().load()
    folder = glowsnake.home() / "mods" / mod_id
    rival = catalog.mods.get(mod_id)
    if rival and rival.shipped:
        rival = None  # it will load beside the new one
    if rival or folder.exists():
        place = rival.folder if rival else folder
        raise GlowsnakeError(f'"{mod_id}" is already there, in {place}. Choose another name.')
    files = _filled(template, mod_id) | {SCHEMA: json.dumps(tools.mod_schema(catalog)) + "\n"}
    tables = (
        files["mod.toml"] if "[mod]\n" in files["mod.toml"] else f"[mod]\n\n{files['mod.toml']}"
    )
    tables = tables.replace("[mod]\n", f'[mod]\nid = "{mod_id}"\n', 1)
    files["mod.toml"] = f"#:schema ./{SCHEMA}\n\n{tables}"
    try:
        for file in sorted(files, key=lambda file: file == "mod.toml"):  # a game may be watching
            glowsnake.write_atomically(folder / file, files[file].encode())
        internal.trust(catalog, [str(folder)], editing=True)
    except GlowsnakeError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    flags = {
        "ruleset": f" --ruleset {mod_id}:{mod_id}",
        "ai": f" --seats human,{mod_id}:{mod_id}",
        "walls": f" --set walls={mod_id}:{mod_id}",
        "theme": f" --set theme={mod_id}:{mod_id}",
    }
    say(f"Made {folder}")
    say(f"  Edit it:  {folder / ('plugin.py' if 'plugin.py' in files else 'mod.toml')}")
    say(f"  Test it:  glowsnake test {mod_id}")
    if template == "command":
        say(f"  Run it:   glowsnake {_command_name(mod_id)}")
    else:
        say(f"  Play it:  glowsnake play{flags.get(template, '')}")


def _command_name(mod_id: str) -> str:
    """The short name of a new mod's command, unless one of the game's own has it."""
    program = click.get_current_context().find_root().command
    taken = isinstance(program, click.Group) and mod_id in program.commands
    return f"{mod_id}:{mod_id}" if taken else mod_id


def _filled(template: str, mod_id: str) -> dict[str, str]:
    source = Path(__file__).with_name("templates") / template
    key = mod_id if mod_id.isascii() else f'"{mod_id}"'
    return {
        path.relative_to(source).as_posix().replace(_PLACEHOLDER, mod_id): re.sub(
            rf"(\.?){_PLACEHOLDER}",
            lambda found: f".{key}" if found[1] else mod_id,
            path.read_text("utf-8"),
        )
        for path in source.rglob("*")
        if path.suffix in (".toml", ".py")
    }
