"""The `[mod]` table, and the names of folders."""

import itertools

import pytest

import glowsnake
from glowsnake import limits, tools
from glowsnake.content.versions import allows, parse_version
from support.modding import cli, errors, write_mod


@pytest.fixture
def load(tmp_path):
    def load(mods):
        for name, toml in mods.items():
            write_mod(tmp_path / name, toml)
        return glowsnake.load(tmp_path)

    return load


@pytest.mark.parametrize(
    "keys",
    ['author = "Me"\nurl = "u"', 'authors = ["Me"]\nhomepage = "u"', 'authors="Me"\nurl="u"'],
)
def test_credits(load, keys):
    mod = load({"m": f'[mod]\nlicense = "MIT"\nicon = "cherry"\n{keys}'}).mods["m"]
    assert (mod.authors, mod.license, mod.homepage, mod.icon) == (("Me",), "MIT", "u", "cherry")


def test_a_bad_icon_only_warns(load):
    catalog = load({"m": '[mod]\nicon = "../out.png"'})
    assert [(p.line, p.warning) for p in catalog.problems] == [(2, True)]
    assert (catalog.mods["m"].state, catalog.mods["m"].icon) == ("on", None)


def test_versions_have_one_order():
    labels = ["-dev", "-build", "-fix", "-fix.2", "-fix.10", "-x-y.z", "-alpha", "b2", "-rc.1"]
    order = ["1.9", *(f"2.0.0{label}" for label in labels), "2.0.0+a--b", "2.0.1-hotfix", "2.1"]
    for old, new in itertools.combinations(order, 2):
        assert parse_version(old) < parse_version(new)
        assert allows(f">={old}", new), (old, new)
        assert not allows(f">={new}", old), (old, new)
    assert allows("==1.0.1-hotfix", "1.0.1-hotfix")
    assert allows("~=1.0.0,==1.*", "1.0.1-hotfix")
    assert not allows("~=1.0.1-hotfix", "1.1.0")


def test_a_requirement_that_fails_says_what_to_do(load):
    lib = '[mod]\nversion = "1.0.1-hotfix"\nurl = "example.org"'
    old, gone = errors(load({"lib": lib, "a": 'mod.requires="lib>=2"', "b": 'mod.requires="x"'}))
    assert "Update " in old.message
    assert "from example.org" in old.message
    assert "put it in your mods folder" in gone.message


def test_a_circle_with_an_after_in_it_loads(load):
    catalog = load(
        {"a": 'mod.requires = "b"', "b": 'mod.after = "c"', "c": 'mod.after = ["a", "c"]'}
    )
    assert catalog.problems == ()
    assert [id_ for id_ in catalog.mods if len(id_) == 1] == ["b", "a", "c"]


def test_included_files_are_part_of_the_mod(tmp_path):
    files = {"Foods.toml": "[food.fig]\nweight = 3", "more/a.toml": "[food.date]\nextends = 'fig'"}
    write_mod(tmp_path, 'mod.include = ["foods.toml", "more/*.toml"]\n[food.nut]', files=files)
    catalog = glowsnake.load(tmp_path)
    assert catalog.problems == ()
    assert catalog.get("food", "date").weight == 3
    save = catalog.new_game().snapshot()
    (tmp_path / "more/a.toml").write_text("[food.date]")
    assert "has changed" in catalog.reload().restore(save).problems[0].message


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        ("a.toml", "[food.fig]\nwieght = 1", "a.toml:2", 'Did you mean "weight"'),
        ("a.toml", "#\n[food.nut]", "a.toml:2", "food.nut is given twice"),
        ("a.toml", "[mod]", "a.toml:1", "belongs in mod.toml"),
        ("a.toml", "#\n[food", "a.toml:2", "closing ]"),
        ("aa.toml", "", "mod.toml:1", 'Did you mean "a.toml"'),
        ("../a.toml", "", "mod.toml:1", "outside"),
        ("mod.toml", "", "mod.toml:1", "other .toml files"),
        ("b*.toml", "", "mod.toml:1", "matches"),
    ],
)
def test_a_mistake_in_an_include_names_its_place(tmp_path, name, text, place, words):
    write_mod(tmp_path, f'mod.include = "{name}"\n[food.nut]', files={"a.toml": text})
    (problem,) = glowsnake.load(tmp_path).problems
    assert place in str(problem)
    assert words in problem.message


def test_too_many_included_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "INCLUDED_FILES", 1)
    write_mod(tmp_path, 'mod.include = "*.toml"', files={"a.toml": "", "b.toml": ""})
    assert "over the limit of 1 files" in errors(glowsnake.load(tmp_path))[0].message


def test_a_toml_that_nothing_reads_gets_a_warning(tmp_path):
    files = dict.fromkeys(["data/foods.toml", "tests/a.toml", "pyproject.toml"], "")
    (problem,) = glowsnake.load(write_mod(tmp_path, files=files)).problems
    assert problem.warning
    assert 'include = ["data/foods.toml"]' in problem.message


@pytest.mark.parametrize("folder", ["plum-main", "Plum-1.2", "plum_v2", "plum-master (1)"])
def test_a_downloaded_folder_meets_a_requirement(load, tmp_path, folder):
    catalog = load(
        {folder: "food.plum.weight = 3", "jam": 'mod.requires="plum"\nfood.jam.extends="plum:plum"'}
    )
    assert catalog.problems == ()
    assert catalog.get("food", "jam").weight == 3
    assert catalog.get("food", "plum").id == f"{tools.id_from(folder)}:plum"
    assert cli("mods", "check", tmp_path / "jam").exit_code == 0


def test_a_folder_does_not_meet_its_own_requirement(load):
    assert "not installed" in errors(load({"plum-2": 'mod.requires = "plum"'}))[0].message


@pytest.mark.parametrize("copy", ["plum (1)", "plum - Copy (2)", "plum copy 2", "plum-main"])
def test_a_second_copy_gets_a_warning(load, copy):
    (problem,) = load({"plum": "[food.plum]", copy: "[food.plum]", "plum-2": ""}).problems
    assert (problem.warning, "second copy" in problem.message) == (True, True)
    assert copy in problem.file


def test_a_new_mod_keeps_its_id_in_any_folder(home):
    cli("mods", "new", "plum")
    (home / "mods/plum").rename(home / "mods/download")
    assert glowsnake.load(player=True).mods["plum"].state == "on"
