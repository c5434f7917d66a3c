"""`make clean-data`, and the parts of `make publish` that need no PyInstaller."""

import runpy
import shutil
import sysconfig
from importlib import metadata
from pathlib import Path

import bidi
import pytest

import glowsnake
from glowsnake_frontend.player.games import game_files, kept_game
from support.modding import write_files

SCRIPTS = Path(__file__).parents[2] / "scripts"


def script(name):
    return runpy.run_path(str(SCRIPTS / f"{name}.py"))


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("config", ["[mods]\njson = false\nbinary = false\n", "not = [toml"])
def test_clean_data_deletes_and_lists_only_what_the_game_wrote(home, capsys, config):
    own = {
        "config.toml": config,
        "mods/level_mine/mod.toml": '[level.mine]\nboard = "....."\n',
        "mods/mine/saves/neon-2026-01-01-120000.json": "{}",
        "saves/notes.txt": "mine",
        "saves/shopping.json": "[]",
        "continue.txt": "mine",
    }
    write_files(home, own)
    catalog = glowsnake.load()
    game = catalog.new_game()
    game_files.save(catalog, game)
    game_files.keep_replay(catalog, game)
    kept_game.keep(catalog, game)
    catalog.save(game, home / "saves" / "my best.json")
    write_files(home, {game_files.SCORES: "", "scores-damaged-1.db": ""})
    written = files(home) - {home / name for name in own}
    assert len(written) == 7

    main = script("clean_data")["main"]
    assert main() == 0
    assert files(home) == {home / name for name in own}
    assert set(capsys.readouterr().out.splitlines()) == {f"Deleted {path}" for path in written}
    assert main() == 0
    assert capsys.readouterr().out.startswith("There are no scores")


def test_publish_takes_along_the_bundled_mods_and_whatever_mods_import(tmp_path):
    publish = script("publish")
    publish["copy_bundled"](tmp_path)
    assert {path.parent.name for path in tmp_path.glob("*/*/*/mod.toml")} == set(
        glowsnake.load().mods
    )
    hidden = {word.removeprefix("--hidden-import=") for word in publish["arguments"](tmp_path)}
    assert {"msgpack", "tomli_w", "fractions", "xml.etree.ElementTree"} <= hidden
    assert not {"pytest", "tkinter"} & hidden
    for package in "openskill", "tomli":
        compiled = (file.name for file in metadata.files(package) if "__mypyc" in file.name)
        assert {name.partition(".")[0] for name in compiled} <= hidden


def test_the_library_under_the_lgpl_is_published_as_files_that_can_be_replaced(tmp_path):
    arguments = script("publish")["arguments"](tmp_path)
    assert "--exclude-module=bidi" in arguments
    assert f"--add-data={Path(bidi.__file__).parent}:bidi" in arguments


def test_publishing_again_keeps_the_mods_beside_the_executable(tmp_path):
    built, folder = tmp_path / "built", tmp_path / "published"
    write_files(built, {"glowsnake": "new", "_internal/new": ""})
    write_files(folder, {"glowsnake": "old", "_internal/old": "", "mods/mine/mod.toml": ""})
    script("publish")["replace_folder"](built, folder)
    names = {path.relative_to(folder).as_posix() for path in files(folder)}
    assert names == {"glowsnake", "_internal/new", "mods/mine/mod.toml", "mods/README.txt"}
    assert (folder / "glowsnake").read_text() == "new"


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="it reads Debian's notices")
def test_the_published_folder_carries_notices_and_names_what_has_none(tmp_path):
    header = "Name: {}\nVersion: 1.0\n"
    write_files(
        tmp_path,
        {
            "_internal/kind-1.0.dist-info/METADATA": header.format("kind"),
            "_internal/kind-1.0.dist-info/licenses/LICENCE": "Use it kindly.",
            "_internal/kind-1.0.dist-info/RECORD": "kind/data/LICENSE.data,,\nkind/NOTICE,,\n",
            "_internal/kind/data/LICENSE.data": "The data is lent.",
            "_internal/bare-1.0.dist-info/METADATA": header.format("bare"),
            "_internal/python_bidi-1.0.dist-info/METADATA": header.format("python-bidi"),
            "_internal/python_bidi-1.0.dist-info/COPYING.LESSER": "The LGPL.",
            "opt/lib/libstray.so": "",
        },
    )
    system = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
    libraries = [next(system.glob(f"{name}.so.*")) for name in ("libssl", "libffi")]
    write_notices = script("gather_notices")["write_notices"]
    lacking = write_notices(tmp_path, [*libraries, tmp_path / "opt/lib/libstray.so"])
    assert lacking == ["bare 1.0", "libstray.so"]
    text = (tmp_path / "NOTICES.txt").read_text("utf-8")
    for words in "Python Software Foundation", "OpenSSL", "Anthony Green", "Use it kindly.":
        assert words in text
    assert "Use it kindly.\n\nThe data is lent." in text
    assert "The LGPL.\n\nIts source is at https://" in text
    assert "Grant of Patent License" in text  # of Apache's, which OpenSSL's notice only cites
