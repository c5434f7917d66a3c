"""What a mod says under `[mod]` about other mods, the game, and its own files."""

import json
import zipfile

import pytest

import glowsnake
from glowsnake import GlowsnakeError, tools
from glowsnake.content.header import Header
from glowsnake.content.requirements import game_version
from support.modding import cli, write_mod


def test_requirements_name_the_game_and_say_which_way_to_go(tmp_path):
    requires = {
        "fine": [f"glowsnake>={game_version()}", "lib>=1", "lib<3"],
        "future": ["glowsnake>=999"],
        "past": ["Glowsnake<1"],
        "old": ["lib<2", "lib>=1"],
        "pinned": ["lib==1.*"],
        "new": ["lib~=2.5"],
    }
    write_mod(tmp_path / "lib", "mod.version = '2.0'")
    for name, listed in requires.items():
        write_mod(tmp_path / name, f"mod.requires = {listed}")
    said = {problem.mod: problem.message for problem in glowsnake.load(tmp_path).problems}
    assert said.keys() == requires.keys() - {"fine"}
    assert f"this is Glowsnake {game_version()}. Update Glowsnake" in said["future"]
    assert {name for name, words in said.items() if "older" in words} == {"past", "old", "pinned"}


def test_before_mirrors_after(tmp_path):
    for name, toml in {"a": "", "m": "mod.before = ['a', 'gone']", "z": "mod.before = 'm'"}.items():
        write_mod(tmp_path / name, toml)
    catalog = glowsnake.load(tmp_path)
    assert [mod.id for mod in catalog.mods.values() if mod.origin == "path"] == ["z", "m", "a"]
    assert catalog.problems == ()


@pytest.mark.parametrize(
    ("written", "remedy"),
    [
        ("lib^1.0", '"lib>=1.0,<2"'),
        ("lib ^0.3.1", '"lib>=0.3.1,<0.4"'),
        ("lib~1.2", '"lib>=1.2,<1.3"'),
        ("lib@1.2", '"lib>=1.2"'),
        ("lib 1.2", '"lib>=1.2"'),
        ("lib = 1.2", '"lib==1.2"'),
        ("? lib", "under after"),
        ("(?) lib >= 1", "under after"),
        ("! lib", "under conflicts"),
        *((text, "") for text in ("lib>=1.*", "lib *", "lib@[1,2)", "a, b", "~ lib", "", ">=1")),
    ],
)
def test_other_games_syntax_is_refused_as_syntax(written, remedy):
    with pytest.raises(ValueError, match="is not a requirement") as refusal:
        Header(requires=(written,))
    assert remedy in str(refusal.value)


def test_a_folders_name_is_still_a_requirement():
    assert len(Header(requires=("My Mod 2", "plum-1.2", "Äpfel >= 1", "lib (1)")).requires) == 4


def test_pack_leaves_out_what_is_not_for_players_and_takes_many_mods(tmp_path):
    names = "mod.toml.bak mod.schema.json art/a.XCF art/a.txt drafts/b.txt art/drafts/c.txt"
    toml, files = "mod.exclude = ['*.xcf', '/drafts/', '*.toml']", dict.fromkeys(names.split(), "")
    write_mod(tmp_path / "both/a", toml, files=files)
    write_mod(tmp_path / "both/b")
    with zipfile.ZipFile(tools.pack(tmp_path / "both", tmp_path)) as zipped:
        assert zipped.filename.endswith("both.zip")
        assert zipped.namelist() == [
            "a/mod.toml",
            "a/art/a.txt",
            "a/art/drafts/c.txt",
            "b/mod.toml",
        ]
    write_mod(tmp_path / "c", "mod = { include = 'x.toml', exclude = 'x.*' }", files={"x.toml": ""})
    with pytest.raises(GlowsnakeError, match="leaves out a file that the mod needs"):
        tools.pack(tmp_path / "c", tmp_path)


def test_the_list_as_json(home):
    write_mod(home / "mods/spy", "mod.version = '1.5'", "1 / 0", trusted=False)
    mods = {mod["id"]: mod for mod in json.loads(cli("mods", "list", "--json").stdout)["mods"]}
    assert "is not trusted" in mods["spy"].pop("reason")
    facts = {"version": "1.5", "state": "left out", "has_code": True, "origin": "player"}
    assert mods["spy"] == {"id": "spy", **facts}
