"""A data-only mod runs no code, reads nothing outside its folder, and its text stays text."""

import os
import stat
import zipfile

import pytest

import glowsnake
from support.modding import GOLDEN, cli, errors, write_files, write_mod, write_zip
from support.oversized import SVG, with_icon
from support.system import make_link

OUTSIDE = SVG.format("<title>private</title>")


def refusal(path):
    catalog = glowsnake.load([path])
    (problem,) = errors(catalog)
    assert not [mod for mod in catalog.mods.values() if (mod.origin, mod.state) == ("path", "on")]
    return problem.message


@pytest.mark.parametrize(
    "name",
    ["../out.svg", "..\\out.svg", "art/../../out.svg", "{}/out.svg", "C:/out.svg", "a:../out.svg"],
)
def test_no_path_leads_outside(tmp_path, name):
    write_files(tmp_path, {"out.svg": OUTSIDE, "a/art/in.svg": OUTSIDE})
    folder = write_mod(tmp_path / "a", f"food.a.icon = '{name.format(tmp_path)}'")
    assert "outside the mod's folder" in refusal(folder)


def test_another_mods_files_are_its_own_unless_it_uses_them(tmp_path):
    write_mod(tmp_path / "b", files={"private.svg": OUTSIDE})
    write_mod(tmp_path / "c", "food.a.icon = ['fruit:pear.svg', 'b:private.svg']")
    (problem,) = errors(glowsnake.load([tmp_path]))
    assert '"b:private.svg" is outside' in problem.message


@pytest.mark.parametrize(
    ("link", "target", "icon"),
    [
        ("in.svg", "out.svg", "in.svg"),
        ("art", ".", "art/out.svg"),
        ("mod.toml", "out.svg", ""),
        ("plugin.py", "out.svg", "apple"),
    ],
)
def test_no_link_leads_outside(tmp_path, link, target, icon):
    write_files(tmp_path, {"out.svg": OUTSIDE})
    folder = write_mod(tmp_path / "a", f"food.a.icon = '{icon}'")
    (folder / link).unlink(missing_ok=True)
    make_link(folder / link, tmp_path / target)
    assert "a link to a place outside" in refusal(folder)


@pytest.mark.skipif(os.name == "nt", reason="no pipe lies in a folder there")
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(write_mod(tmp_path, "food.a.icon = 'in.svg'") / "in.svg")
    assert "not a file" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["../out", "a/../../out", "..\\out", "{}/out", "C:out"])
def test_no_zip_entry_leads_outside(tmp_path, name):
    path = write_zip(tmp_path / "a.zip", {"mod.toml": "", name.format(tmp_path): "x"})
    assert "leads outside" in refusal(path)
    assert list(tmp_path.iterdir()) == [path]


def test_no_zip_entry_is_a_link(tmp_path):
    link = zipfile.ZipInfo("in.svg")
    link.external_attr = stat.S_IFLNK << 16
    assert "is a link" in refusal(write_zip(tmp_path / "a.zip", {"mod.toml": "", link: "out"}))


@pytest.mark.parametrize(
    ("svg", "cause"),
    [
        (SVG.format('<image href="../out.svg"/>'), "image element"),
        (SVG.format('<filter><feImage x:href="#a"/></filter>'), "feImage element"),
        (SVG.format('<s:image xmlns:s="http://www.w3.org/2000/svg"/>'), "image element"),
        (SVG.format('<use href="../out.svg#a"/>'), "href"),
        (SVG.format('<use x:href="&#46;./out.svg"/>'), "href"),
        (SVG.format('<g id="a"><use href="#a"/></g>'), "64 deep"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "../out.svg">]>' + SVG.format("&a;"), "DOCTYPE"),
        (SVG.format('<image href="../out.svg"/>').encode("utf-16"), "image element"),
    ],
)
def test_no_svg_leads_outside(tmp_path, svg, cause):
    assert cause in refusal(with_icon(tmp_path, "a.svg", svg))


def test_an_icon_is_served_as_it_was_checked(tmp_path):
    catalog = glowsnake.load([with_icon(tmp_path / "a", "a.svg", SVG.format(""))])
    (tmp_path / "a/a.svg").write_text(OUTSIDE)
    assert catalog.asset("a:a.svg").decode() == SVG.format("")


def test_python_runs_only_from_plugin_py_and_never_when_safe_or_off(tmp_path, home):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    strays = dict.fromkeys(["__init__.py", "conftest.py", "tests/test_a.py"], code)
    write_mod(home / "mods/data", GOLDEN, files=strays)
    write_mod(home / "mods/code", python=code)
    write_mod(home / "mods/binary", python=code)  # in the place of a built-in
    for command in ("sim --safe --max-moves 9", "mods list --safe", "mods check --safe"):
        assert cli(*command.split()).exit_code == 0
    cli("mods", "disable", "code", "binary")
    cli("sim", "--max-moves", 9)
    cli("test", "data")
    assert not (tmp_path / "ran").exists()
    cli("sim", "--max-moves", 9, "--with", "code")
    assert (tmp_path / "ran").exists()


def test_a_shader_counts_as_code(tmp_path):
    folder = write_mod(tmp_path / "a", "shader.a.file = 'a.frag'", files={"a.frag": ""})
    mod = glowsnake.load([folder], safe=True).mods["a"]
    assert (mod.has_code, mod.state) == (True, "left out")


@pytest.mark.parametrize(
    "command",
    ["mods list", "mods check", "mods explain a", "mods schema", "test", "sim --max-moves 3"],
)
def test_a_mods_text_reaches_the_terminal_as_plain_text(home, monkeypatch, command):
    text = r"\u001b[2J\u009b\u0007\u202e[bold]x[/nothing]"
    scenario = f'[[scenario]]\nname = "{text}"\nboard = "A ."\nexpect.ended = "{text}"'
    scenario += f'\n[[scenario]]\nboard = "A ."\nexpect.items."{text}" = 1'
    toml = f'mod.name = "{text}"\nfood.a.name = "{text}"\npatch.food."{text}".weight = 1'
    folder = "a\x9b31m" if os.name == "nt" else "a\x1b[31m"  # Windows allows no escape
    write_mod(home / "mods" / folder, toml, files={"tests/test_a.toml": scenario})
    write_mod(home / "mods/b", f'mod.requires = ["{text}"]\n"{text}" = 1')
    write_mod(home / "mods/c", python=f'raise ValueError("{text}")')
    monkeypatch.chdir(home)
    output = cli(*command.split()).output
    assert r"\x1b[2J" in output
    assert "[bold]x[/nothing]" in output
    assert not set(output) & set("\x1b\x9b\x07\u202e")
