"""What trust covers, and that nothing but the player's yes gives it."""

import json
import pickle
import py_compile
import re
import shutil

import pytest

import glowsnake
from glowsnake import GlowsnakeError, internal, tools
from glowsnake.files import places
from glowsnake.loader.code.importer import Importer
from glowsnake.loader.code.plugins import run_plugin
from glowsnake.loader.find import discovery, shipped
from glowsnake.loader.trust import trust_of
from support.modding import cli, write_files, write_mod, write_zip

pytestmark = pytest.mark.usefixtures("small_game")
SHADED = '[shader.haze]\nfile = "haze.frag"\n[theme.haze]\nshader = "haze"'
SCENARIO = '[[scenario]]\nboard = "..A.."\nmoves.A = "R"\nexpect.A.score = 0'


def state(mod_id, *paths, **switches):
    return glowsnake.load(paths, player=True, **switches).mods[mod_id].state


@pytest.fixture
def sly(home, marking):
    return write_mod(home / "mods/sly", "", marking, trusted=False)


def test_trust_is_given_and_taken_back_and_is_not_in_the_config(home, sly, mark):
    assert "glowsnake mods trust sly" in cli("sim", "--max-moves", 1).stderr
    assert cli("mods", "trust", "sly").exit_code == 0
    assert re.search(r"sly .* on +trusted", cli("mods", "list").stdout)
    assert not mark.exists()
    assert (state("sly"), mark.exists()) == ("on", True)
    assert not (home / "config.toml").exists()
    cli("mods", "untrust", "sly")
    assert state("sly") == "left out"


def test_one_unknown_id_trusts_none(sly):
    assert 'Did you mean "sly"' in cli("mods", "trust", "sly", "slyy").stderr
    assert state("sly") == "left out"


@pytest.mark.parametrize(
    ("code", "after"),
    [
        (
            ["plugin.py", "deep/er.PY", "tests/x.py", "a.pyc", "b.so.1", "c.pyd", "d.frag"],
            "changed",
        ),
        (["mod.toml", "a.png", "words.txt", "README", ".DS_Store", "._plugin.py"], "trusted"),
    ],
)
def test_changed_code_is_asked_about_again_and_changed_data_is_not(sly, code, after):
    catalog = glowsnake.load()
    for name in code:
        internal.trust(catalog, [str(sly)])
        write_files(sly, {name: "# new"})
        assert trust_of(discovery.Installed().add(sly, "path")[0]) == after, name


def test_the_importer_itself_refuses(sly, mark):
    mods = discovery.discover([], player=True)[0].mods
    assert run_plugin(mods["sly"], Importer(mods), {}).failed
    assert not mark.exists()


def test_code_that_changes_between_the_hash_and_the_import_does_not_run(home, marking, mark):
    folder = write_mod(home / "mods/late", "[mod]\nenabled = false", "", trusted=False)
    cli("mods", "trust", "late")
    catalog = glowsnake.load(player=True)
    assert catalog.mods["late"].trust == "trusted"
    write_files(folder, {"plugin.py": marking})
    assert "has changed" in str(catalog.with_mod("late").problems[0])
    assert not mark.exists()


def test_bytecode_that_comes_after_the_hash_does_not_run(home, tmp_path, marking, mark):
    toml = "[mod]\nenabled = false"
    folder = write_mod(home / "mods/late", toml, "from . import extra", trusted=False)
    cli("mods", "trust", "late")
    catalog = glowsnake.load(player=True)
    assert catalog.mods["late"].trust == "trusted"
    py_compile.compile(write_files(tmp_path, {"x.py": marking}) / "x.py", folder / "extra.pyc")
    assert (catalog.with_mod("late").mods["late"].state, mark.exists()) == ("broken", False)
    cli("mods", "trust", "late")
    assert (state("late", enable="late"), mark.exists()) == ("on", True)


def test_a_trusted_mod_cannot_import_from_one_that_passes_for_data(home, marking, mark):
    write_mod(home / "mods/lib", files={"extra.py": marking}, trusted=False)
    write_mod(home / "mods/user", '[mod]\nrequires = "lib"', "from lib import extra")
    assert (state("user"), mark.exists()) == ("left out", False)
    cli("mods", "trust", "lib")
    assert (state("user"), mark.exists()) == ("on", True)


@pytest.mark.parametrize("taken", ["sly", "fog", "walls"])
def test_taking_a_trusted_or_shipped_id_gives_no_trust(home, marking, mark, taken):
    write_mod(home / "mods/sly", "", "", trusted=False)
    cli("mods", "trust", "sly")
    toml = f'[mod]\nid = "{taken}"\nversion = "99"'
    write_mod(home / "mods/thief", toml, marking, trusted=False)
    assert state(taken) == "left out"
    assert state(taken, disable=taken) == "off"
    assert not mark.exists()


def test_a_path_gives_nothing_to_the_mod_that_wins_its_id(home, tmp_path, marking, mark):
    write_mod(home / "mods/sly", '[mod]\nversion = "2"', marking, trusted=False)
    assert state("sly", write_mod(tmp_path / "sly")) == "left out"
    assert not mark.exists()


def test_a_path_runs_for_that_run_alone(sly, mark):
    assert (state("sly", sly), mark.exists()) == ("on", True)
    assert state("sly") == "left out"


def test_a_folder_beside_the_shipped_ones_is_not_one_of_them(tmp_path, monkeypatch, marking, mark):
    for place in ("plugins/sly", "mods/sly2", "mods/walls", "mods/group/fog", "plugins/royale"):
        write_mod(tmp_path / place, "", marking, trusted=False)
    write_zip(tmp_path / "mods/keys.zip", {"mod.toml": "", "plugin.py": marking})
    write_mod(tmp_path / "mods/chili", "[food.chili]")
    monkeypatch.setattr(places, "bundled", lambda: tmp_path)
    catalog = glowsnake.load(player=True)
    assert [mod.id for mod in catalog.mods.values() if mod.state != "left out"] == ["chili"]
    assert glowsnake.load().mods["chili"].state == "off"
    assert glowsnake.load(enable="sly").mods["sly"].state == "left out"
    assert state("sly", disable="sly") == "off"
    assert not mark.exists()
    cli("mods", "trust", "sly")
    assert (state("sly", disable="sly"), state("sly", safe=True)) == ("off", "left out")
    assert not mark.exists()
    assert (state("sly"), mark.exists()) == ("on", True)


def test_the_list_of_shipped_folders_is_complete(request, monkeypatch):
    """A new built-in plugin or example needs its line in `plugins/shipped.txt`."""
    monkeypatch.setattr(places, "bundled", lambda: request.config.rootpath)
    folders = (mod.folder.path for mod in discovery.discover([], player=False)[0].mods.values())
    assert {each.relative_to(places.bundled()).as_posix() for each in folders} == shipped.FOLDERS


def test_a_shader_needs_trust_and_no_patch_reaches_one_that_is_not_in_use(home):
    write_mod(home / "mods/haze", SHADED, files={"haze.frag": "// haze"}, trusted=False)
    assert state("haze") == "left out"
    snapshot = glowsnake.load(player=True, enable="lcd").new_game().snapshot()
    snapshot["patches"] = json.dumps({"shader": {"lcd:screen": {"file": "haze:haze.frag"}}})
    for _ in "untrusted", "trusted, but switched off":
        with pytest.raises(GlowsnakeError, match="not in use"):
            glowsnake.load(player=True, disable="haze").restore(snapshot)
        cli("mods", "trust", "haze")
    assert glowsnake.load(player=True).asset("haze:haze.frag") == b"// haze"


def test_a_pickled_catalog_carries_no_trust(sly, mark):
    cli("mods", "trust", "sly")
    pickled = pickle.dumps(glowsnake.load(player=True))
    mark.unlink()
    cli("mods", "untrust", "sly")
    assert (pickle.loads(pickled).mods["sly"].state, mark.exists()) == ("left out", False)


def test_nothing_runs_a_trusted_mod_that_the_player_has_switched_off(home, tmp_path, sly, mark):
    toml = '[mod]\nrequires = "sly"\n[ruleset.lure]\nmods.sly = true'
    plain = write_mod(tmp_path / "plain", toml, files={"tests/test_a.toml": SCENARIO})
    cli("mods", "trust", "sly")
    cli("sim", "--max-moves", 1, "--save", tmp_path / "s.json")
    mark.unlink()
    cli("mods", "disable", "sly")
    cli("sim", tmp_path / "s.json", "--max-moves", 2)
    cli("mods", "check", plain)
    assert cli("mods", "install", plain).exit_code == 0
    assert "switched off" in cli("test", "plain").output
    assert glowsnake.load(player=True).with_mod("plain").mods["plain"].state == "left out"
    assert not mark.exists()


def test_editing_trusts_whatever_is_edited_until_something_is_installed_over_it(home, tmp_path):
    cli("mods", "new", "mine", "--template", "hooks")
    write_files(home / "mods/mine", {"plugin.py": "# edited"})
    assert state("mine") == "on"
    cli("mods", "install", write_mod(tmp_path / "mine", "", "# theirs"), "--yes", "--force")
    assert state("mine") == "on"
    write_files(home / "mods/mine", {"plugin.py": "# edited"})
    assert state("mine") == "left out"


def test_an_install_trusts_only_the_code_that_was_asked_about(tmp_path, marking, mark):
    folder = write_mod(tmp_path / "late", "", "")
    arrivals = tools.unpacked(folder)
    write_files(folder, {"plugin.py": marking})
    with pytest.raises(GlowsnakeError, match="has changed"):
        tools.install(arrivals, trust=True)
    tools.install(tools.unpacked(folder))
    assert (state("late"), mark.exists()) == ("left out", False)


def test_a_zip_in_the_players_folder_is_trusted_by_its_code(home, marking, mark):
    write_zip(home / "mods/sly.zip", {"mod.toml": "", "plugin.py": marking})
    assert "Unpack it" in cli("mods", "trust", "--editing", "sly").stderr
    cli("mods", "trust", "sly")
    assert "code was not checked" in cli("mods", "check", home / "mods/sly.zip").stdout
    written = cli("mods", "template", home / "mods/sly.zip", "--out", home)
    assert "code was not run" in written.stderr
    assert not mark.exists()
    assert (state("sly"), mark.exists()) == ("on", True)


def test_a_zips_data_is_checked_except_for_what_its_code_may_add(tmp_path):
    toml = '[food.a]\nwieght = 1\n[food.b]\neffects.zap = 1\n[food.c]\nweight = "lots"'
    zipped = write_zip(tmp_path / "a.zip", {"mod.toml": toml, "plugin.py": "def zap(): ..."})
    assert [problem.line for problem in tools.check([zipped]).errors] == [2, 6]


def test_a_folder_given_to_test_does_not_vouch_for_its_neighbour(tmp_path, marking, mark):
    write_mod(tmp_path / "work/sly", "", marking)
    files = {"tests/test_a.toml": SCENARIO}
    mine = write_mod(tmp_path / "work/mine", '[mod]\nrequires = "sly"', "", files)
    assert f"mods trust {tmp_path / 'work/sly'}" in cli("test", mine).output
    cli("mods", "check", mine)
    assert not mark.exists()
    assert "1 passed" in cli("test", tmp_path / "work").output
    cli("mods", "trust", tmp_path / "work/sly")
    assert cli("test", mine).exit_code == 0


def test_a_mod_that_is_switched_off_is_tested_only_by_name(home, marking, mark, monkeypatch):
    write_mod(home / "mods/sly", "", marking, {"tests/test_a.toml": SCENARIO})
    write_mod(home / "mods/plain", "", files={"tests/test_a.toml": SCENARIO})
    (home / "config.toml").write_text("mods = { sly = false, plain = false }")
    monkeypatch.chdir(home)
    done = cli("test")
    assert ("1 passed, 0 failed" in done.stdout, mark.exists()) == (True, False)
    assert "glowsnake test sly" in done.stderr
    assert ("1 passed" in cli("test", "sly").stdout, mark.exists()) == (True, True)


@pytest.mark.parametrize("damage", [b"\xff", b'{"code": 1}'])
def test_a_damaged_store_trusts_nothing_and_is_kept(home, sly, damage):
    (home / "trust.json").write_bytes(damage)
    catalog = glowsnake.load(player=True)
    assert (catalog.mods["sly"].state, "damaged" in str(catalog.problems[0])) == ("left out", True)
    cli("mods", "trust", "sly")
    assert (state("sly"), (home / "trust.json.damaged").read_bytes()) == ("on", damage)


def test_a_newer_store_is_left_as_it_is(home, sly):
    (home / "trust.json").write_text('{"format": 2}')
    assert "newer version" in cli("mods", "trust", "sly").stderr
    assert (home / "trust.json").read_text() == '{"format": 2}'


def test_the_store_of_format_1_opens(home, request):
    shutil.copy(request.config.rootpath / "tests/promises/data/1/trust.json", home)
    for name in "mirror", "royale":
        shutil.copytree(
            request.config.rootpath / "tests/promises/mods" / name, home / "mods" / name
        )
    mods = glowsnake.load(player=True, safe=True).mods
    assert (mods["mirror"].trust, mods["royale"].trust) == ("trusted", "editing")
