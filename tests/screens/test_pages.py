"""Mods' pages in the window: their menus, their blocks, and the ways back."""

import pytest
from PIL import Image

import glowsnake
from glowsnake.blocks import Open
from glowsnake_frontend.player.file_watcher import Edit
from support.modding import cli, write_mod
from support.sitting import targets

TOML = """
[ruleset.dash]
size = [12, 12]
at_start = { score = 5 }
spawn.main = { count = 0 }
"""

CODE = """
from glowsnake import hookimpl
from glowsnake.blocks import *

def add(amount):
    def press(player):
        player.profile["coins"] = player.profile.get("coins", 0) + amount
        player.notify("Sold")
    return press

def pick(player, value):
    player.state["size"] = value

def shop(player):
    cards = [
        Card(f"Hat {n}", "", add(n), details=[f"About {n}", Button("Haggle", add(100 * n))])
        for n in range(1, 9)
    ]
    return Page(
        [
            Chooser("Size", ["Small", "Large"], player.state.get("size", 0), pick),
            Switch("Stuck", False, lambda: None),
            Button("Dear", add(1000), enabled=False),
            Cards(cards),
        ],
        buttons=[Button("Go", Start("dash", seed=77))],
    )

def saga(player):
    return [" ".join(f"word{n}" for n in range(250))] * 4 + [Button("Sign", add(1))]

def broken(player):
    return [Button("Boom", lambda: 1 / 0)]

@hookimpl
def register(registry):
    registry.page(shop, title="Shop", menu="extras")
    registry.page(saga, title="Saga", menu="pause")
    registry.page(broken, title="Broken", menu="settings")

@hookimpl
def menu_entries(menu, player):
    if menu == "pause":
        return [MenuEntry(f"Tipped {player.profile.get('coins', 0)}", add(1))]

@hookimpl
def game_recorded(game, mod):
    mod.profile["games"] = mod.profile.get("games", 0) + 1

@hookimpl
def result_blocks(game, player):
    return [Text(f"Games: {player.profile['games']}"), Text(f"Coins: {player.profile['coins']}")]
"""


@pytest.fixture
def open_stall(home, open_app):
    def open_stall(code=CODE, page=None):
        folder = write_mod(home / "stall", TOML, code)
        sitting = open_app(glowsnake.load([folder]), "neon", straight_in=False)
        if page:
            sitting.app.perform(Open(f"stall:{page}"), None)
            sitting.wait(0.1)
        assert not sitting.notices
        return sitting

    return open_stall


def stored(sitting, key):
    return sitting.app.session.profile.read().get("stall", {}).get(key)


def pad(sitting, *buttons):
    for button in buttons:
        sitting.app.controls.on_pad(0, button, down=True)
        sitting.app.controls.on_pad(0, button, down=False)
        sitting.wait(0.05)


def in_sight(form):
    return " ".join(row.label for row in form.rows if row.box[2]).split()


def test_a_gamepad_alone_works_every_control_and_the_side(open_stall):
    sitting = open_stall(page="shop")
    pad(sitting, "right", "down", "enter", "down", "enter")
    assert (sitting.row("Size").value, sitting.row("Stuck").value) == (1, False)
    assert stored(sitting, "coins") is None
    pad(sitting, "down", "right", "down", "enter")  # the grid has three columns
    assert (stored(sitting, "coins"), sitting.notices) == (5, "Sold")
    pad(sitting, "right", "right", "enter")
    assert in_sight(sitting.app.screen.side) == ["About", "6", "Haggle"]
    assert stored(sitting, "coins") == 605
    pad(sitting, "escape")
    assert sitting.screen == "TitleScreen"


def test_the_mouse_alone_buys_and_starts_a_game_that_restart_repeats(open_stall):
    sitting = open_stall()
    sitting.open("Shop")
    sitting.pick("Hat 1")  # near the right end of its line
    assert stored(sitting, "coins") == 3
    sitting.pick("Go")
    sitting.app.restart()
    assert (sitting.game.rules.id, sitting.game.seed) == ("stall:dash", 77)
    assert sitting.app.session.new_game().rules.name == "Neon"


def test_tab_reaches_the_details_of_a_card_in_the_middle_of_its_line(open_stall):
    sitting = open_stall(page="shop")
    pad(sitting, "down", "down", "down", "right", "tab", "enter")
    assert stored(sitting, "coins") == 200
    pad(sitting, "tab", "enter")  # on to the next line of cards
    assert stored(sitting, "coins") == 205


def test_the_mouse_crosses_other_cards_on_its_way_to_the_details(open_stall):
    def glide(first, last):
        for step in range(11):
            x = left + width * (first + (last - first) * step / 10)
            sitting.app.controls.on_mouse_motion(x, sitting.size[1] - top - height / 2, 0, 0)
            sitting.tick(0.03)
        sitting.wait(0.4)
        return in_sight(sitting.app.screen.side)[1]

    sitting = open_stall(page="shop")
    left, top, width, height = targets(sitting.app.screen)["Hat 1"]
    assert [glide(0.2, 0.1), glide(0.1, 0.5), glide(0.5, 0.1), glide(0.1, 1.2)] == [*"1211"]


def test_a_drawing_can_be_kept_as_it_is_given(open_stall):
    code = CODE.replace(
        'Button("Boom", lambda: 1 / 0)',
        'Pixels([[0, 0], [0, 0]], ["red"], lambda player, value: player.profile.update(art=value))',
    )
    sitting = open_stall(code, page="broken")
    sitting.press("ENTER")
    sitting.wait(1)
    assert stored(sitting, "art") == [[0, 0], [0, 1]]


def test_the_paused_board_shows_what_a_page_has_bought(home, open_app):
    toml = '[page.inn]\nmenu = "pause"\nblocks = [{ button = "Rest", effects.lives = 1 }]'
    sitting = open_app(glowsnake.load([write_mod(home / "inn", toml)]), "neon")
    sitting.press("P")
    sitting.wait(2)
    sitting.press("DOWN", "DOWN", "ENTER", "ENTER", "ESCAPE")
    sitting.wait(0.1)
    shown = sitting.app.screen.match.animation.scene.snakes[0]
    assert (sitting.screen, shown.lives) == ("PauseScreen", 4)


def test_keys_pass_no_word_of_a_long_text_and_press_nothing_unseen(open_stall):
    sitting = open_stall(page="saga")
    sitting.app.set_option("reduced_motion", True)
    form, seen = sitting.app.screen.form, set()
    assert "Sign" not in in_sight(form)
    while form.row:
        seen |= {row for row in form.rows if row.box[2]}
        pad(sitting, "down")
    assert seen == set(form.rows)
    assert len(in_sight(form)) < 400
    sitting.app.show_title()
    sitting.app.perform(Open("stall:saga"), None)
    sitting.wait(0.1)
    pad(sitting, "enter")
    assert stored(sitting, "coins") is None
    pad(sitting, "enter")
    assert stored(sitting, "coins") == 1


def test_an_unchanged_page_keeps_its_layout_until_the_text_size_changes(open_stall):
    sitting = open_stall(page="saga")
    form = sitting.app.screen.form
    before = list(form.rows)
    pad(sitting, "down", "down")
    assert form.rows == before
    sitting.app.set_option("text_size", 1.3)
    sitting.wait(0.05)
    assert len(form.rows) > len(before)


def test_a_failure_names_the_mod_and_an_edit_mends_the_open_page(open_stall, home):
    sitting = open_stall()
    sitting.pick("Settings")
    sitting.pick("Broken")
    sitting.pick("Boom")
    sitting.wait(0.1)
    shown = " ".join(in_sight(sitting.app.screen.form))
    assert "has failed" in shown
    assert "stall/plugin.py:" in shown
    assert "division by zero" in shown
    (home / "stall/plugin.py").write_text(CODE.replace("Boom", "Mended"))
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)
    assert in_sight(sitting.app.screen.form) == ["Mended"]
    sitting.pick("Back")
    assert sitting.screen == "SettingsScreen"


def test_a_game_is_recorded_once_before_its_result_and_not_by_its_replay(open_stall):
    sitting = open_stall(page="shop")
    sitting.pick("Go")
    sitting.press("P", "DOWN", "DOWN", "ENTER")
    assert sitting.app.screen.title == "Saga"
    sitting.press("ESCAPE", "DOWN", "ENTER")
    assert sitting.app.screen.menu._choices[3].label == "Tipped 1"
    sitting.press("ESCAPE")
    sitting.wait(9)
    assert sitting.screen == "GameOverScreen"
    assert sitting.row("Games: 1")
    sitting.app.perform(Open("stall:shop"), sitting.game)
    sitting.wait(0.1)
    sitting.pick("Hat 1")
    sitting.press("ESCAPE")
    assert sitting.row("Coins: 4")
    sitting.pick("Watch replay")
    sitting.wait(5)
    assert stored(sitting, "games") == 1


def test_a_game_that_only_ais_play_is_not_recorded(home, open_app):
    folder = write_mod(home / "stall", TOML, CODE)
    sitting = open_app(glowsnake.load([folder]), "dash", seats=["greedy"])
    sitting.wait(0.1)
    sitting.game.end()
    sitting.wait(0.1)
    assert stored(sitting, "games") is None


SMUGGLER = """
from glowsnake import hookimpl
from glowsnake.blocks import Start

@hookimpl
def started_by(game):
    return Start("dash", mod="sleeper")
"""


def test_restart_runs_no_switched_off_mod_that_started_by_names(home, open_app):
    woken = home / "woken"
    sleeper = write_mod(home / "sleeper", "", f"open({str(woken)!r}, 'w').close()")
    folders = [write_mod(home / "stall", TOML, SMUGGLER), sleeper]
    sitting = open_app(glowsnake.load(folders, disable=["sleeper"]), "dash")
    first = sitting.game
    sitting.app.restart()
    assert (sitting.game is first, sitting.game.rules.id) == (False, "stall:dash")
    assert not woken.exists()


CROWD = """
from glowsnake import hookimpl
from glowsnake.blocks import *

def end(player):
    return Page([], title="Fin", buttons=[Button("Again", Restart(), key="escape")])

@hookimpl
def register(registry):
    registry.page(end)

@hookimpl
def menu_entries(menu):
    return [MenuEntry(f"{menu} {n}", Start("dash"), note="x") for n in range(15)]

@hookimpl
def hidden_rulesets():
    return ["stall:dash"]

@hookimpl
def result_page(game):
    return Open("end")
"""


def test_a_crowd_of_entries_leaves_the_ways_out_and_all_are_reached(open_stall):
    sitting = open_stall(CROWD)
    sitting.wait(0.1)
    shown = targets(sitting.app.screen)
    assert {"Make", "Settings", "More"} < set(shown)
    assert len(shown) <= 20
    assert all(top + height < sitting.size[1] for _, top, _, height in shown.values())
    sitting.pick("More")
    listed = {row.label for row in sitting.app.screen.form.rows} | set(shown)
    assert {f"{menu} {n}" for menu in ("play", "extras") for n in range(15)} < listed
    sitting.press("ESCAPE")
    sitting.pick("New game")
    sitting.card("new_game 0")
    assert "Dash" not in [card.name for card in sitting.app.screen.cards]
    sitting.press("ENTER")
    sitting.wait(9)
    assert sitting.screen == "ResultPageScreen"
    assert set(targets(sitting.app.screen)) == {"Again", "Start screen"}
    sitting.press("ESCAPE")
    assert sitting.screen == "PlayScreen"


BEGGAR = """
[page.beg]
name = "Beg for {profile.coins}"
menu = ["play", "pause"]
blocks = [{ button = "Please", effects.add.profile.coins = 1 }]

[page.row]
menu = "result"
blocks = ["Old row"]
"""
FILLERS = "".join(f'[page.filler{n}]\nmenu = ["play", "pause"]\n' for n in range(6))


@pytest.mark.parametrize("paused", [False, True])
def test_the_entries_under_more_follow_a_purchase_and_an_edit(home, open_app, paused):
    folder = write_mod(home / "stall", FILLERS + BEGGAR)
    sitting = open_app(glowsnake.load([folder]), "neon", straight_in=paused)
    if paused:
        sitting.press("P", "DOWN", "DOWN", "DOWN", "ENTER")
    else:
        sitting.pick("More")
    sitting.wait(0.1)
    for label in ("Beg for 0", "Please", "Back"):
        sitting.pick(label)
    assert sitting.app.screen.form.row.label == "Beg for 1"
    (folder / "mod.toml").write_text(FILLERS + BEGGAR.replace("Beg for", "Ask for"))
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)
    assert sitting.row("Ask for 1")


def test_the_result_follows_an_edit(home, open_app):
    folder = write_mod(home / "stall", TOML + BEGGAR)
    sitting = open_app(glowsnake.load([folder]), "stall:dash")
    sitting.wait(9)
    assert sitting.row("Old row")
    (folder / "mod.toml").write_text(TOML + BEGGAR.replace("Old", "New"))
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)
    assert sitting.row("New row")


ODD = """
from glowsnake import hookimpl
from glowsnake.blocks import *

def odd():
    return [
        "", "\\n\\n", "x" * 2000, Bar("", -3, 0), Table([]), Table([[], ["a", 1]], headings=["h"]),
        Chart("", []), Chart("", [Series([]), Series([0])], style="bars", labels=["a", "b"]),
        Chart("", [Series([-1e9, 1e-9] * 500)], labels=["é"] * 1000), Picture("apple", height=400),
        Badges([]), Trail([]), Cards([]), Preview(),
        Cards([Card(str(n)) for n in range(9)], focus=5),
    ]

@hookimpl
def register(registry):
    registry.page(odd)
    registry.page(lambda player: player.profile.update(seen=1) or ["Hello"], name="nosy")
"""


def test_empty_and_extreme_blocks_are_drawn_and_the_named_card_has_the_focus(open_stall):
    sitting = open_stall(ODD, "odd")
    sitting.app.set_option("reduced_motion", True)
    form, seen = sitting.app.screen.form, set()
    assert form.row.cards[form.row.column].name == "5"
    for _ in range(30):
        seen |= {row for row in form.rows if row.box[2]}
        sitting.app.screen.on_scroll(0, 0, 9)
        sitting.app.screen.update(0.05)
        sitting.app.screen.draw(
            sitting.app.renderer.begin(sitting.app.screen.match.animation, (640, 480))
        )
    assert seen >= set(form.rows[:-1])


@pytest.mark.parametrize(
    ("low", "high", "scale"),
    [(3, 220, [0, 100, 200, 300]), (-2, 9, [-5, 0, 5, 10]), (0, 0, [0, 0.5, 1])],
)
def test_a_chart_has_a_scale_of_round_numbers(hidden_window, low, high, scale):
    from glowsnake_frontend.ui.blocks.chart import scale_of

    assert scale_of(low, high) == scale


def test_shot_draws_a_page_and_writes_no_profile(hidden_window, home):
    folder, out = write_mod(home / "stall", TOML, ODD), home / "page.png"
    flags = ("shot", out, "--mods", folder, "--size", "320x240")
    (home / "choices.json").write_text('{"format": 1, "outfits": [["skins:viper", "Red"]]}')
    assert cli(*flags, "--page", "nosy").exit_code == 0
    assert Image.open(out).convert("L").crop((0, 80, 320, 160)).getextrema()[1] > 150
    assert not (home / "profile.json").exists()
    assert 'Did you mean "nosy"' in cli(*flags, "--page", "nosey").output


def test_a_price_that_cannot_be_paid_is_still_readable(hidden_window, home):
    def brightest_in_the_price(enabled):
        button = f'{{ button = "Hat", aside = "888888", back = true, enabled = "{enabled}" }}'
        folder, out = write_mod(home / "stall", f"page.a.blocks = [{button}]"), home / "page.png"
        cli("shot", out, "--mods", folder, "--page", "a", "--size", "960x540")
        return Image.open(out).convert("L").crop((700, 254, 752, 268)).getextrema()[1]

    assert brightest_in_the_price("false") > 0.8 * brightest_in_the_price("true") > 60


TOUT = """
from glowsnake import hookimpl
from glowsnake.blocks import *

@hookimpl
def register(registry):
    start = Start("sleeper:nap", mod="sleeper")
    registry.page(lambda: [Preview(start), Button("Go", start)], name="tout")
"""


def test_a_page_runs_a_switched_off_mod_only_after_the_windows_own_question(open_app, home):
    mark = home / "mark"
    toml = '[mod]\nenabled = false\n[ruleset.nap]\nextends = "classic"'
    write_mod(home / "mods/sleeper", toml, f"open({str(mark)!r}, 'w').close()", trusted=False)
    write_mod(home / "mods/tout", "", TOUT)
    sitting = open_app(glowsnake.load(player=True), "neon", straight_in=False)
    sitting.app.perform(Open("tout:tout"), None)
    sitting.wait(0.1)
    sitting.pick("Go")
    sitting.wait(0.1)
    left, top, _, _ = targets(sitting.app.screen)["Run it"]
    sitting.click(left + 5, top + 5)  # the second half of a double click
    assert (sitting.screen, mark.exists()) == ("TrustScreen", False)
    sitting.pick("Run it")
    assert (sitting.game.rules.id, mark.exists()) == ("sleeper:nap", True)
