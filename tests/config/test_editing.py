"""`edit_config` changes what it is asked to, and nothing else."""

import codecs
import tomllib

import pytest

import glowsnake
from glowsnake import GlowsnakeError, edit_config
from support.system import make_link

BEFORE = '# mine, für mich\nruleset = "classic"  # old\n\n[mods]  # these\nfruit = true   # yum\n'
AFTER = BEFORE.replace("true", "false") + "boosts = false\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_comments_encoding_and_line_ends_are_kept(home, mark, encoding, end):
    (home / "Config.TOML").write_bytes(mark + BEFORE.replace("\n", end).encode(encoding))
    edit_config({("mods", "fruit"): False, ("mods", "boosts"): False})
    assert [path.name for path in home.iterdir()] == ["Config.TOML"]
    assert (home / "Config.TOML").read_bytes() == mark + AFTER.replace("\n", end).encode(encoding)


def test_each_line_of_a_mixed_file_keeps_its_end(home):
    (home / "config.toml").write_bytes(b"# a\n# b\r\n[mods]\r\n")
    edit_config({("mods", "fruit"): False})
    assert (home / "config.toml").read_bytes() == b"# a\n# b\r\n[mods]\r\nfruit = false\r\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "[mods]\nai = true",
        "mods.ai = true\ntheme = 'glow'\n",
        "mods = { ai = true }\n",
        "settings = { x = { y = 1 } }\npatch = { food = {} }\n",
        "patch.food.pear.weight = 1\ntheme = 'glow'\n[options]\nmuted = true\n",
        "[patch.food.pear]\nweight = 1\n[mods]\nai = true\n[patch.ruleset.neon]\nlives = 1\n",
        "[patch]\nfood.pear.weight = 1\nruleset.neon.lives = 2\nfood.grape.weight = 3\n",
    ],
)
def test_any_way_of_writing_tables_can_be_edited(home, text):
    (home / "config.toml").write_text(text)
    changes = {
        ("mods", "épée"): False,
        ("patch", "food", "fruit:apple", "enabled"): False,
        ("patch", "ruleset", "classic", "size"): (9, 9),
        ("settings", "z", "radius"): 2.5,
        ("ruleset",): "classic",
    }
    edit_config(changes)
    catalog = glowsnake.load(player=True)
    assert "fruit:apple" not in catalog.content("food")
    assert catalog.new_game().size == (9, 9)
    edit_config(dict.fromkeys(changes))
    assert _leaves(tomllib.loads((home / "config.toml").read_text())) == _leaves(
        tomllib.loads(text)
    )


def _leaves(table, path=()):
    if not isinstance(table, dict):
        return {path: table}
    return {k: v for key in table for k, v in _leaves(table[key], (*path, key)).items()}


def test_a_mod_is_changed_under_the_name_that_the_player_gave_it(home):
    (home / "config.toml").write_text('[mods]\n"My Mod" = true\n')
    edit_config({("mods", "my_mod"): False})
    assert (home / "config.toml").read_text() == '[mods]\n"My Mod" = false\n'


@pytest.mark.parametrize(
    ("text", "changes", "cause"),
    [
        ("[mods\n", {("mods", "ai"): False}, "config.toml:1: this heading needs its closing ]"),
        ("", {("rulset",): "x"}, 'Did you mean "ruleset"'),
        ("options.volume = 9\n", {("options", "volume"): 7}, "volume must be at most 1"),
        ("format = 99\n", {("mods", "ai"): False}, "a newer version"),
        ("", {("mods", "ai"): False, ("options", "volume"): 7}, "volume must be at most 1"),
        ("", {("ruleset",): object()}, "change ruleset in it by hand"),
    ],
)
def test_a_file_that_is_broken_or_would_be_is_left_alone(home, text, changes, cause):
    (home / "config.toml").write_text(text)
    with pytest.raises(GlowsnakeError, match=cause):
        edit_config(changes)
    assert (home / "config.toml").read_text() == text


def test_a_missing_folder_is_made_and_an_unwritable_one_is_named(home, monkeypatch):
    monkeypatch.setenv("GLOWSNAKE_HOME", str(home / "new"))
    edit_config({("mods", "ai"): False})
    assert (home / "new/config.toml").read_text() == "[mods]\nai = false\n"
    monkeypatch.setenv("GLOWSNAKE_HOME", str(home / "new/config.toml/under"))
    with pytest.raises(GlowsnakeError, match="under"):
        edit_config({("mods", "ai"): False})


def test_a_linked_config_stays_a_link(home, tmp_path):
    (tmp_path / "dotfile").write_text("")
    make_link(home / "config.toml", tmp_path / "dotfile")
    edit_config({("ruleset",): "classic"})
    assert (tmp_path / "dotfile").read_text() == 'ruleset = "classic"\n'
