"""From the first page to a game and a code."""

import random
import tomllib

import pytest

import glowsnake
from glowsnake import tools
from glowsnake.blocks import Button, Open, Pixels, Preview, Start
from glowsnake.drawing.block_checks import BlockChecker
from glowsnake.drawing.controls import controls_in
from glowsnake.testing.pages import HarnessWindow


def saved(home):
    [file] = home.glob("mods/*/mod.toml")
    return tomllib.loads(file.read_text())


def tried(window):
    window.press("Try it")
    start = window.requests.pop()
    assert start.trial
    return start.catalog.new_game(start.ruleset, seed=1, strict=True)


def test_a_food_is_met_at_once_and_a_friend_eats_it_from_the_code(
    workshop, home, tmp_path, monkeypatch
):
    window = workshop()
    window.press("Food")
    window.enter("Name", "Zoë's Plum")
    window.enter("Points", 40)
    window.enter("Colour", "#ffd700")
    window.press("Sound", "Boing")
    window.press("Picture")
    window.enter("Search", "dog")
    window.enter("", "dog")
    game = tried(window)
    game.advance(5 * 170)
    assert game.snakes[0].score == 40
    assert not (home / "mods").exists()

    window.press("Copy code")
    assert (home / "mods/zoe_s_plum/mod.toml").read_text() == (
        '[mod]\nid = "zoe_s_plum"\nname = "Zoë\'s Plum"\n\n'
        '[food.zoe_s_plum]\nname = "Zoë\'s Plum"\nicon = "dog"\ncolor = "gold"\nsound = "boing"\n\n'
        "[food.zoe_s_plum.effects]\nscore = 40\ngrow = 1\n"
    )
    monkeypatch.setenv("GLOWSNAKE_HOME", str(tmp_path))
    tools.carry_out(tools.plan_install(window.requests.pop().text))
    game = glowsnake.load(player=True).new_game("classic")
    game.place("zoe_s_plum", game.snakes[0].heading.beyond(game.snakes[0].head))
    game.step()
    assert game.snakes[0].score == 40


def test_a_drawing_in_four_colours_comes_back_and_fits_in_500_characters(workshop, home):
    chance = random.Random(1)
    inside = [[(x - 5.5) ** 2 + (y - 5.5) ** 2 < 30 for x in range(12)] for y in range(12)]
    rows = tuple(tuple(chance.choice((2, 4, 7, 9)) * dot for dot in row) for row in inside)
    window = workshop()
    window.press("Food")
    window.enter("Name", "Grumpy Lollipop")
    window.press("Draw your own")
    window.enter("", rows)
    assert [each.rows for each in window.page.blocks if isinstance(each, Pixels)] == [rows]
    window.press("Copy code")
    assert len(window.requests.pop().text) < 500
    food = saved(home)["food"]["grumpy_lollipop"]
    assert (food["icon"], food["color"]) == ("icon.png", "white")
    window.press("Undo")
    window.press("Save")
    assert [each.name for each in home.glob("mods/*/*")] == ["mod.toml"]


@pytest.mark.parametrize("kind", ["Tile", "Creature", "Skin", "Mode"])
def test_each_kind_starts_whole_and_each_of_its_pages_opens(workshop, home, kind):
    window = workshop()
    window.press(kind)
    window.enter("Name", "Mine")
    assert isinstance(window.page.side[0], Preview), window.texts
    game = tried(window)
    game.advance(1000)
    met = {"Tile": game.snakes[0].score, "Creature": game.scene().marks}
    met |= {"Skin": game.scene().snakes[0].skin, "Mode": game.rules.id == "mine:mine"}
    assert met[kind]
    window.press("Save")
    assert saved(home)["mod"]["id"] == "mine"
    links = [each.action for each in controls_in(window.page) if isinstance(each.action, Open)]
    for link in links:
        inner = (each.action for each in controls_in(window.open(link)))
        if link.state.get("view") == "rest":
            links += [each for each in inner if isinstance(each, Open) and "view" in each.state]


def test_a_copy_extends_its_original_and_writes_only_what_differs(workshop, home):
    window = workshop()
    window.press("A copy")
    window.press("Apple")
    window.enter("Name", "Apple")
    window.press("Add or take away effects")
    window.press("Longer")
    window.press("Speed")
    window.back()
    window.press("Speed")
    window.enter("Seconds", 9)
    window.press("Save")
    assert saved(home)["food"]["apple"] == {
        "name": "Apple",
        "extends": "fruit:apple",
        "effects": {"grow": False, "speed": {"factor": 1.5, "seconds": 9}},
    }


def test_another_mods_effect_has_a_form_and_is_required_while_it_is_used(unneeded, home, tmp_path):
    (tmp_path / "thief").mkdir()
    (tmp_path / "thief/mod.toml").write_text("")
    (tmp_path / "thief/plugin.py").write_text(
        "from glowsnake import Table, hookimpl\n"
        "class Loot(Table):\n    coins: int\n"
        "def steal(game, snake, value: Loot):\n    game.adjust(snake, score=value.coins)\n"
        "@hookimpl\ndef register(registry):\n    registry.effect(steal)\n"
    )
    window = HarnessWindow(glowsnake.load(tmp_path / "thief", disable=unneeded), "workshop", {})
    window.open("workshop")
    window.press("Food")
    window.press("Add or take away effects")
    window.press("Steal")
    window.back()
    window.press("Steal")
    window.enter("Coins", 100)
    game = tried(window)
    game.advance(5 * 170)
    assert game.snakes[0].score == 125
    window.press("Save")
    assert saved(home)["mod"]["requires"] == ["thief"]
    window.press("Take this away")
    window.press("Save")
    assert "requires" not in saved(home)["mod"]


def test_a_mistake_is_named_and_is_not_saved(workshop, home):
    window = workshop()
    window.press("Food")
    window.press("Everything else")
    window.enter("Worth", "lots")
    assert "It has a mistake" in window.texts
    window.press("Copy code")
    assert window.notices[-1].startswith("mod.toml:")
    assert not window.requests
    assert not (home / "mods").exists()
    window.press("Undo")
    assert "It has a mistake" not in window.texts
    window.press("Redo")
    assert "It has a mistake" in window.texts


@pytest.mark.parametrize(
    ("block", "said"),
    [
        (Pixels([[0, 1], [0]], ["red"]), "one length"),
        (Pixels([[2]], ["red"]), "from 0 to 1"),
        (Button("Go", key="F13"), "a letter or a digit"),
        (Button("Go", Start("classic", catalog="mine")), "a Catalog"),
    ],
)
def test_a_wrong_block_is_refused(plain_catalog, block, said):
    checker = BlockChecker(plain_catalog._build.contents, "workshop", plain_catalog)
    with pytest.raises(glowsnake.GlowsnakeError, match=said):
        checker.check(block, type(block), "the block")


def test_a_folders_code_is_never_run(plain_catalog, tmp_path):
    (tmp_path / "coded").mkdir()
    (tmp_path / "coded/mod.toml").write_text("[food.fig]\n")
    (tmp_path / "coded/plugin.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n")
    assert plain_catalog.with_folder(tmp_path).mods["coded"].state != "on"
    assert not (tmp_path / "ran").exists()


def test_a_food_is_described_on_its_first_page(workshop, home):
    window = workshop()
    window.press("Food")
    window.enter("Description", "25 points.")
    window.press("Save")
    [food] = saved(home)["food"].values()
    assert food["description"] == "25 points."
