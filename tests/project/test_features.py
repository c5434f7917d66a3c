"""A feature is one folder: delete it and the feature is gone, and nothing else knows its name."""

import json
import re
import shutil
from pathlib import Path

import pytest

import glowsnake
from glowsnake.files import places
from support.proofreading import Proofreader

ROOT = Path(__file__).parents[2]
FEATURES = sorted(each.parent.name for each in ROOT.glob("plugins/features/*/mod.toml"))
PLAYED = json.loads((ROOT / "tests/promises/data/1/profile_played.json").read_text("utf-8"))
PLAYED["mods"]["[skins]"] = {"player 1": {"skin": "skins:viper", "color": "Orange"}}
FEATURE_NAMES = re.compile("achievement|medal|campaign|daily|(?<![a-z])mission", re.IGNORECASE)
ON_THE_TOUR = {
    "achievements": r"achievement|of \d+ won",
    "campaigns": "campaign",
    "daily": "daily|streak",
    "medals": "medal|bronze|silver|gold",
    "skins": "skin",
}
"""What each writes on the screens of the tour. The other features show only through other mods."""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("game")
    for name in "plugins", "mods":
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("tests"))
    return root


def tour(launch):
    """All that is written on the start screen, in the settings, in a game and on its result."""
    sitting = launch()
    with pytest.MonkeyPatch.context() as patch:
        reader = Proofreader(patch, sitting.app.renderer)
        sitting.pick("More")
        sitting.wait(0.6)
        sitting.press("ESCAPE")
        sitting.pick("Settings")
        sitting.wait(0.6)
        sitting.press("ESCAPE", "HOME")
        sitting.app.play()
        sitting.wait(0.1)
        sitting.game.advance(10_000)
        sitting.wait(0.1)
        sitting.press("ENTER")
        sitting.wait(1)
    assert (sitting.screen, sitting.game.problems) == ("GameOverScreen", ())
    assert sitting.app.session.catalog.problems == ()
    assert "has failed" not in sitting.notices
    return "\n".join(reader.texts), sitting.app.screen.match.scene.snakes[0].skin


def holds(now, before):
    """Whether nothing has been lost. Counts may have risen, and lists grown."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], before[key]) for key in before)
    if isinstance(before, list):
        return all(each in now for each in before)
    return now == before or (isinstance(before, int | float) and now > before)


@pytest.mark.parametrize("feature", FEATURES)
def test_without_its_folder_a_feature_is_gone_and_its_data_is_kept(
    feature, installed, launch, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(places, "bundled", lambda: installed)
    (home / "config.toml").write_text('ruleset = "classic"')
    (home / "profile.json").write_text(json.dumps(PLAYED))
    folder, words = installed / "plugins/features" / feature, ON_THE_TOUR.get(feature)

    folder.rename(tmp_path / "away")
    try:
        assert feature not in glowsnake.load().mods
        texts, skin = tour(launch)
    finally:
        (tmp_path / "away").rename(folder)
    assert not (words and re.findall(words, texts, re.IGNORECASE))
    assert (skin is None) == (feature == "skins")
    assert holds(json.loads((home / "profile.json").read_text()), PLAYED)

    if words:
        texts, skin = tour(launch)
        assert re.search(words, texts, re.IGNORECASE)
        assert skin.pattern == "zigzag"


def test_the_core_and_the_frontend_name_no_feature():
    files = [
        file
        for folder in ("core", "frontend")
        for file in (ROOT / folder).rglob("*.*")
        if file.is_file() and file.suffix != ".pyc" and "migrations" not in file.name
    ]
    found = {
        (file.name, line.strip())
        for file in files
        for line in [file.name, *file.read_text("utf-8", "replace").splitlines()]
        if FEATURE_NAMES.search(line)
    }
    # Mods of 1.1.0 may use both: the name of a Lucide icon, and a value of a sound's `cue`.
    assert found == {("icon_names.txt", "medal"), ("kinds.py", '"achievement",')}
