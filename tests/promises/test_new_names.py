"""A mod written for 1.0.0 that has taken a newer name for itself goes on meaning what it meant.

The mod is written from the API as it is today, so it takes every name that is ever added.
"""

from pathlib import Path

import pytest

import glowsnake
from glowsnake import hookspecs, released
from glowsnake.content.raw_tables import TOML_KINDS
from support.modding import write_mod

CATALOG = glowsnake.load()
BUILD = CATALOG._build
KEYS_IN_1_0 = {
    "food": 13,
    "tile": 16,
    "status": 13,
    "action": 10,
    "level": 5,
    "sound": 9,
    "shader": 4,
    "theme": 19,
    "ruleset": 29,
}
ENTRIES_IN_1_0 = 92
NEWER = {mod.id for mod in BUILD.installed.mods.values() if mod.newer}
HOOKS = [name for name in vars(hookspecs) if name in BUILD.contents.hooks.specs]
KEYS = [
    *(
        (kind, name)
        for kind, fields in BUILD.kinds.newer_fields.items()
        for name in fields.values()
    ),
    ("food", "renamed_from"),
]


def newer(kind):
    ids = (full_id.partition(":") for full_id in CATALOG.content(kind))
    return [name for mod, _, name in ids if mod in NEWER]


def plugin(*lines):
    return "from glowsnake import hookimpl\n" + "\n".join(lines)


def test_the_frozen_mod_that_takes_the_first_new_names_plays_as_it_did():
    """pytest runs its scenarios too, which pass on 1.0.0."""
    catalog = glowsnake.load([Path(__file__).parent / "mods/squatter"])
    assert (catalog.problems, catalog.get("food", "squat")["renamed_from"]) == ((), 4)


@pytest.mark.parametrize("name", newer("effect"))
def test_an_effect(tmp_path, home, name):
    python = plugin(
        "def mine(game, snake, value: int): game.adjust(snake, score=value)",
        f"@hookimpl\ndef register(registry): registry.effect(mine, name={name!r})",
    )
    (home / "config.toml").write_text(f"[patch.ruleset.classic]\nat_start.{name} = 20")
    mod = write_mod(tmp_path / "m", f"[food.x]\neffects.{name} = 1", python)
    game = glowsnake.load([mod], player=True).new_game("classic", strict=True)
    game.apply(game.catalog.get("food", "x").effects, game.snakes[0])
    game.apply({name: 300}, game.snakes[0])
    assert game.snakes[0].score == 321


def test_content_by_its_bare_name(tmp_path):
    names = [(kind, name) for kind in ("food", "tile", "status", "ruleset") for name in newer(kind)]
    toml = "\n".join(f"[{kind}.{name}]" for kind, name in names)
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml)])
    assert catalog.problems == ()
    assert [catalog.get(kind, name).id for kind, name in names] == [
        f"m:{name}" for _, name in names
    ]


@pytest.mark.parametrize(
    ("kind", "name"), [key for key in KEYS if key[0] in ("food", "ruleset", "tile")]
)
def test_a_field(tmp_path, name, kind):
    python = plugin(
        f"@hookimpl\ndef register(registry): registry.field({kind!r}, {name!r}, bytes | str, '')"
    )
    catalog = glowsnake.load([write_mod(tmp_path / "m", f"[{kind}.x]\n{name} = 'mine'", python)])
    assert (catalog.problems, catalog.get(kind, "x")[name]) == ((), "mine")
    for ruleset in catalog.content("ruleset"):
        rules = {name: "set"} if kind == "ruleset" else {}
        game = catalog.new_game(ruleset, seed=1, rules=rules, strict=True)
        game.advance(400)
        restored = catalog.restore(game.snapshot(), strict=True)
        assert restored.digest() == game.digest()
        assert kind != "ruleset" or restored.rules[name] == "set"


def test_a_function_with_the_name_of_a_hook(tmp_path):
    python = plugin(*(f"def {name}(other): ..." for name in HOOKS if name not in released.HOOKS))
    assert glowsnake.load([write_mod(tmp_path / "m", "", python)]).problems == ()


@pytest.mark.parametrize("name", [name for name in HOOKS if name not in released.HOOKS])
def test_a_hook_of_its_own(tmp_path, name):
    python = plugin(
        f"def {name}(loud): ...",
        f"@hookimpl\ndef register(registry): registry.hook({name})",
        f"@hookimpl(specname={name!r})\ndef heard(game, loud): game.snakes[0].score += loud",
    )
    catalog = glowsnake.load([write_mod(tmp_path / name.partition("_")[0], "", python)])
    game = catalog.new_game("neon", seed=1, strict=True)
    game.emit(name, loud=1000)
    game = catalog.restore(game.snapshot(), strict=True)
    game.advance(1000)
    assert (catalog.problems, game.snakes[0].score // 1000) == ((), 1)


def test_new_keys_and_content_come_from_newer_plugins():
    """A core model's key cannot yield to a mod's field, nor can a 1.0.0 plugin's content."""
    keys = {kind: len(TOML_KINDS[kind].model_fields) for kind in KEYS_IN_1_0}
    assert keys == KEYS_IN_1_0
    ids = [full_id for kind in BUILD.contents.kinds for full_id in CATALOG.content(kind)]
    assert sum(full_id.partition(":")[0] in released.MODS for full_id in ids) == ENTRIES_IN_1_0
