import pytest

from glowsnake.blocks import Look


def test_each_player_has_their_own_and_no_game_gets_the_choice(glowsnake):
    window = glowsnake.page("skins")
    window.press("Skin", "Viper")
    window.press("For", "Player 2")
    window.press("Colour", "Orange")
    assert (window.look(0).skin.pattern, window.look(0).color) == ("zigzag", None)
    assert (window.look(1), window.look(2)) == (Look(None, "#ff7a1f"), Look())
    assert glowsnake.load().new_game(seed=1, profiles=window.profiles).profiles == {}


@pytest.mark.parametrize("won", [[], ["achievements:long_snake"]])
def test_a_locked_skin_is_shown_but_worn_only_once_it_is_won(glowsnake, won):
    window = glowsnake.window(profiles={"[achievement]": {"won": won}})
    window.open("skins")
    window.press("Skin", "Viper")
    window.press("Skin", "Prism")
    assert window.page.blocks[0].skin.pattern == "rainbow"
    assert window.look().skin.pattern == ("rainbow" if won else "zigzag")
    locked = 'Locked until you win "Long snake". Grow to 50 segments.'
    assert (locked in window.texts) == (not won)


@pytest.mark.parametrize(
    "stored",
    [7, {"skin": []}, {"skin": "gone:skin", "color": "Puce"}, {"skin": "skins:prism", "color": ""}],
)
def test_a_damaged_or_locked_choice_gives_the_plain_look(glowsnake, stored):
    window = glowsnake.window(profiles={"[skins]": {"player 1": stored}})
    window.open("skins")
    assert window.look() == Look()
