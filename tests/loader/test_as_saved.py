"""Mods, configs and scenarios as people really save them give what clean ones give."""

import codecs
import shutil
import sys
import unicodedata
import zipfile

import pytest

import glowsnake
from glowsnake import internal
from glowsnake.testing import run_scenario_file
from support.modding import GOLDEN, errors, write_files, write_mod, write_zip

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>é</title></svg>\n'
linux_names = pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps such names")
FILES = {
    "mod.toml": '[food.plum]\nname = "Prüne"\nicon = "art/plüm.svg"\neffects.score = 7\n',
    "plugin.py": (
        "from glowsnake import hookimpl\nfrom . import words\n@hookimpl\n"
        "def food_eaten(mod):\n    mod.store['said'] = words.SAID\n"
    ),
    "words.py": "SAID = 'süß'\n",
    "art/plüm.svg": SVG,
    "tests/test_plum.toml": (
        '[[scenario]]\nlegend = { "é" = "plum" }\nboard = """\n> A é\n. . .\n"""\n'
        'moves.A = "R"\nexpect = { A.score = 7, store.said = "süß" }\n'
    ),
}
SAVERS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "dos end mark": lambda text: text.encode() + b"\x1a",
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
}
STRAYS = {
    ".DS_Store": b"\0",
    "._mod.toml": b"\0",
    "Thumbs.db": b"\0",
    "desktop.ini": "",
    "mod.toml~": "[",
    "__MACOSX/._plugin.py": b"\0",
    "__MACOSX/plum/mod.toml": b"\0",
}


def assert_whole(mod_id="plum"):
    internal.trust(glowsnake.load(player=True, safe=True), [mod_id])
    catalog = glowsnake.load(player=True)
    assert errors(catalog) == []
    plum = catalog.get("food", f"{mod_id}:plum")
    assert plum.name == "Prüne"
    assert "<title>é</title>" in catalog.asset(plum.icon[0]).decode()
    assert catalog.mods[mod_id].has_code
    return catalog


@pytest.mark.parametrize("saver", SAVERS)
def test_any_encoding_and_line_end(home, saver):
    write_files(home / "mods/plum", {name: SAVERS[saver](text) for name, text in FILES.items()})
    write_files(home, {"config.toml": SAVERS[saver]('[patch.food.pear]\nname = "Poiré"\n')})
    catalog = assert_whole()
    assert catalog.get("food", "pear").name == "Poiré"
    assert catalog.problems == ()
    (result,) = run_scenario_file(home / "mods/plum/tests/test_plum.toml")
    assert result.failure == ""


@pytest.mark.parametrize(
    "rename", [str.upper, str.title, lambda name: unicodedata.normalize("NFD", name)]
)
def test_any_spelling_of_file_names(home, rename):
    write_files(home / "mods/plum", {rename(name): text for name, text in FILES.items()} | STRAYS)
    write_files(home / "mods", STRAYS)
    assert assert_whole().problems == ()


def test_a_mods_folder_in_another_letter_case(home):
    write_files(home / "Mods/plum", FILES)
    assert_whole()


@pytest.mark.parametrize(
    ("folder", "mod_id"),
    [
        ("My Plum!", "my_plum_"),
        ("слива", "слива"),
        ("आलूबुखारा", "आलूबुखारा"),
        (unicodedata.normalize("NFD", "Prüne"), "prüne"),
        ("plum-1.0", "plum_1_0"),
        ("2048", "2048"),
        ("plum/plum", "plum"),
        ("Downloads/plum (1)/plum", "plum"),
        pytest.param("pl\udcfcm", "pl_m", marks=linux_names),
    ],
)
def test_any_folder_name_and_depth(home, folder, mod_id):
    write_files(home / "mods" / folder, FILES)
    game = assert_whole(mod_id).new_game(seed=1, strict=True)
    assert game.catalog.restore(game.snapshot()).digest() == game.digest()


@pytest.mark.parametrize("above", ["", "plum/", "plum/plum/", "./", "plum\\"])
def test_a_zip_counts_as_a_folder(home, above):
    slash = "\\" if "\\" in above else "/"
    entries = {above + name.replace("/", slash): text for name, text in FILES.items()}
    write_zip(home / "mods/plum.ZIP", entries | STRAYS)
    assert assert_whole().problems == ()


def zip_with_names_in(home, encoding):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    write_zip(home / "mods/plum.zip", {Unflagged(name): text for name, text in FILES.items()})


def test_a_zip_with_names_in_the_formats_own_code_page(home):
    zip_with_names_in(home, "cp437")
    assert_whole()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_name_that_a_zip_has_garbled_is_explained(home, encoding):
    zip_with_names_in(home, encoding)
    internal.trust(glowsnake.load(player=True, safe=True), ["plum"])
    (problem,) = glowsnake.load(player=True).problems
    assert 'no file "art/plüm.svg"' in problem.message
    assert "plain letters (a to z), or a zip with UTF-8 names" in problem.message


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("word", "encoding"), [("Prüne", "cp1252"), ("Śliwka", "cp1250"), ("Слива", "cp1251")]
)
def test_no_encoding_is_guessed(home, word, encoding, end):
    data = f"# first{end}# second{end}# {word}{end}".encode(encoding)
    write_files(home / "mods/plum", {"mod.toml": data})
    (problem,) = glowsnake.load(player=True).problems
    assert (problem.line, problem.message) == (3, "this is not UTF-8. Save it as UTF-8.")
    write_files(home, {"config.toml": data})
    with pytest.raises(glowsnake.GlowsnakeError, match=r"config\.toml:3: this is not UTF-8"):
        glowsnake.edit_config({("mods", "fruit"): False})
    assert (home / "config.toml").read_bytes() == data


def test_a_picture_that_is_not_utf_8_is_named_with_its_line(home):
    data = f"<!-- -->\n{SVG}".encode("cp1252")
    write_mod(home / "mods/plum", 'food.plum.icon = "a.svg"', files={"a.svg": data})
    (problem,) = glowsnake.load(player=True).problems
    assert problem.message.endswith("at line 2: this is not UTF-8. Save it as UTF-8.")


def test_toml_1_1_loads_and_is_edited_on_every_python(home):
    write_mod(home / "mods/plum", "[food.plum]\neffects = {\n  score = 7, # sweet\n}\n")
    write_files(home, {"config.toml": "mods = {\n  plum = false,\n}\n"})
    glowsnake.edit_config({("mods", "plum"): True})
    catalog = glowsnake.load(player=True)
    assert (catalog.problems, catalog.get("food", "plum:plum").name) == ((), "Plum")


def test_a_mod_nested_past_all_reason_is_not_passed_over_in_silence(home):
    write_mod(home / "mods/a/b/c/d/e/golden", GOLDEN)
    (problem,) = glowsnake.load(player=True).problems
    assert "too deep" in problem.message


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        pytest.param(
            {"mods/a/mod.toml": "", "mods/a/Mod.toml": ""},
            "differ only in letter case",
            marks=linux_names,
        ),
        ({"mods/a/mod.toml": rb"{\rtf1\ansi [food.a]}"}, "a word processor"),
        ({"mods/a/mod.toml/x": ""}, "not a file"),
        ({"mods/a.zip": b"PK\3\4 cut short"}, "not a whole zip"),
        ({"config.toml.txt": ""}, 'must be named "config.toml"'),
    ],
)
def test_what_cannot_be_read_names_the_cause(home, files, cause):
    write_files(home, files)
    (problem,) = glowsnake.load(player=True).problems
    assert cause in problem.message


def test_a_zip_whose_packed_data_is_damaged_is_told_so_in_plain_words(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("mod.toml", "# some words\n" * 9)
    data = bytearray(path.read_bytes())
    data[data.index(b"mod.toml") + 8] = 0xFF
    path.write_bytes(data)
    (problem,) = glowsnake.load([path]).problems
    assert problem.message == "this is not a whole zip file: it is damaged."


def test_of_two_copies_the_higher_version_wins_and_both_are_named(home):
    write_mod(home / "mods/new", '[mod]\nid = "a"\nversion = "1.10"')
    write_mod(home / "mods/old", '[mod]\nid = "a"\nversion = "1.9"')
    catalog = glowsnake.load(player=True)
    assert catalog.mods["a"].version == "1.10"
    (problem,) = catalog.problems
    assert f"Using {home / 'mods/new'}, not {home / 'mods/old'}" in problem.message


def test_a_mod_from_pip_is_found_by_its_entry_point(tmp_path, monkeypatch):
    write_files(tmp_path / "plum", FILES | {"__init__.py": "raise SystemExit"})
    metadata = {
        "METADATA": "Name: plum\nVersion: 1",
        "entry_points.txt": "[glowsnake]\nplum = plum\n",
    }
    write_files(tmp_path / "plum-1.dist-info", metadata)
    monkeypatch.syspath_prepend(tmp_path)
    assert assert_whole().mods["plum"].origin == "pip"
    shutil.rmtree(tmp_path / "plum")
    (problem,) = glowsnake.load(player=True).problems
    assert 'the entry point "plum" must name a package' in problem.message


def test_a_patch_of_a_field_whose_mod_is_off_only_warns(home):
    adds = "@hookimpl\ndef register(registry):\n    registry.field('food', 'taste', int, 0)"
    write_mod(home / "mods/tasty", python=f"from glowsnake import hookimpl\n{adds}")
    (home / "config.toml").write_text("[patch.food.pear]\ntaste = 2\nweight = 1")
    assert glowsnake.load(player=True).get("food", "pear")["taste"] == 2
    for without in ({"disable": ["tasty"]}, {"safe": True}):
        catalog = glowsnake.load(player=True, **without)
        assert catalog.get("food", "pear").weight == 1
        assert [(problem.line, problem.warning) for problem in catalog.problems] == [(2, True)]
