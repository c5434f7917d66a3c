"""Mods name Lucide's icons, so every name that a release has had must stay."""

import tomllib
import zipfile
from importlib import metadata, resources
from pathlib import Path

import glowsnake

HERE = Path(__file__).parent


def test_every_listed_icon_is_there():
    catalog, names = glowsnake.load(), (HERE / "icons.txt").read_text("utf-8").split()
    assert len(names) > 1500
    assert [name for name in names if b"<svg" not in catalog.asset(name)] == []


def test_the_loaders_list_is_that_of_lucides_archive():
    names = (resources.files("glowsnake.assets") / "icon_names.txt").read_text("utf-8").split()
    with zipfile.ZipFile(resources.files("lucide") / "lucide.zip") as archive:
        assert {f"{name}.svg" for name in names} == set(archive.namelist())


def test_lucide_is_pinned_to_the_version_that_is_tested():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"lucide=={metadata.version('lucide')}" in project["dependencies"]
