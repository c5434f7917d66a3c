"""Programs keep working: nothing that the docs have shown is removed or changed."""

import runpy
from pathlib import Path

import pytest

import glowsnake
from glowsnake import tools

HERE = Path(__file__).parent
FROZEN = ["keys", "mines", "mirror", "mystery_box", "rogue", "royale"]


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(HERE.parents[1] / "scripts/pin_api.py"))


@pytest.fixture(scope="module")
def api(script):
    return script["pinned"](), script["facts"](script["users_docs"]())


def test_nothing_pinned_is_removed_or_changed(api):
    pinned, now = api
    assert len(pinned) > 500
    assert sorted(pinned - now) == [], "It has changed, or no page shows it any more."


def test_everything_that_is_shown_is_pinned(api):
    pinned, now = api
    assert sorted(now - pinned) == [], "If this is meant to be public, run scripts/pin_api.py."


def test_only_what_a_page_shows_as_code_is_pinned(script):
    page = "## Snake\n\n| `score` | Not its length. |\n\n## Other names\n\nSee `lives`.\n"
    facts = script["facts"](script["Docs"]([page]))
    python = {fact for fact in facts if fact.startswith("python")}
    assert python == {"python Snake", "python Snake.score"}
    assert "toml ruleset.lives" in facts
    assert "toml ruleset.length" not in facts


@pytest.mark.parametrize("mod", FROZEN)
def test_a_frozen_mod_still_checks_and_plays(mod):
    """pytest runs their own scenarios too."""
    folder = HERE / "mods" / mod
    assert tools.check([folder]).problems == ()
    catalog = glowsnake.load([folder])
    assert Path(catalog.mods[mod].folder) == folder
    game = catalog.new_game(seed=1, strict=True)
    game.autopilot()
    game.advance(15_000)
    assert max(snake.score for snake in game.snakes) > 0
