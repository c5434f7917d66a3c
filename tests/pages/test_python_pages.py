"""Pages and the window's hooks in Python, and the guard round them."""

import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay, mod_watchdog, tools
from glowsnake.api.memory_profiles import MemoryProfiles
from glowsnake.blocks import Open, Start, Text
from glowsnake.internal import Window
from support.modding import cli, write_mod

SHOP = """
    @hookimpl
    def register(registry):
        registry.page(shop, menu="extras")
        registry.page(item)

    def shop(player):
        yield f"{player.profile.get('coins', 0)} coins"
        yield Chooser("Shelf", ["hats", "shoes"], player.state.get("shelf", 0), choose)
        yield Button("Buy", buy, icon="apple", color="red")
        yield Button("Look", Open("item", {"name": "Hat"}))

    def item(player):
        return Page(["a\\x1b[0m <b>{profile.coins}</b>"], title=player.state["name"])

    def choose(player, value):
        player.state["shelf"] = value

    def buy(player, mod):
        mod.profile["coins"] -= 1
        player.notify("Bought")
        return Start("classic")
    """


def window_of(harness):
    return Window(glowsnake.load([harness.folder]), MemoryProfiles({"shop": {"coins": 3}}))


def test_a_page_is_made_again_after_each_press(shop):
    window = shop("append.page.shop.blocks = [{ button = 'Too', call = 'buy' }]", SHOP).page(
        "shop", profile={"coins": 3}
    )
    window.press("Shelf", "shoes")
    window.press("Buy")
    window.press("Too")
    assert (window.texts[:2], window.page.blocks[1].value) == (["Shop", "1 coins"], 1)
    assert (window.page.blocks[2].color, window.notices) == ("#ff0000", ["Bought"] * 2)
    assert window.requests == [Start("classic:classic")] * 2
    window.press("Look")
    assert window.texts == ["Hat", "a [0m <b>{profile.coins}</b>"]


def test_an_unchanged_page_is_equal(shop):
    visit = window_of(shop("", SHOP)).open("shop")
    before = visit.page
    visit.refresh()
    assert visit.page == before


FAULTS = {
    "return 1 / 0": "division by zero",
    "raise SystemExit": "SystemExit",
    "while True: pass": "limit of 0.2 seconds",
    "return (Text('x') for _ in iter(int, 1))": "limit of 500 entries",
    "return [5]": "must be one of Text, ",
    "return [Text('x' * 2001)]": "Text.text is over the limit of 2,000 characters",
    "return ['x' * 2000] * 26": "limit of 50,000 characters in all",
    "return [Bar('x', float('nan'))]": "Bar.value must be from",
    "return [Text('x', color='reed')]": 'Did you mean "red"? The mod',
    "return [Button('x', 'shop')]": "must be a function, or one of Open, ",
    "return Page(corner='3 coins')": "Page.corner must be a Text, not '3 coins'",
    "return [Picture('../x.png')]": "Picture.picture",
    "return [Button('x', Open('nowhere'))]": 'there is no page "nowhere"',
    "return [Button('x', Back)]": "write Back(), with brackets",
    "return [Button('x', lambda snake: 0)]": 'has no argument "snake"',
    "return [Button('x', Run({'scor': 1}))]": 'Did you mean "score"?',
    "return [Chooser('x', ['a'], 1)]": "the index of one of its options",
    "return [Cards([Card('x')] * 1000)] * 11": "limit of 10,000 blocks and items",
    "player.profile['x'] = {1}": "may hold only",
    "player.game.end()": "cannot change the game",
}


def test_a_page_that_fails_names_its_mod_and_changes_nothing(shop, monkeypatch):
    pages = "".join(
        f"def p{n}(player):\n player.profile['coins'] = 0\n {line}\n"
        for n, line in enumerate(FAULTS)
    )
    listed = f"for n in range({len(FAULTS)}): registry.page(globals()[f'p{{n}}'])"
    harness = shop("", f"{pages}@hookimpl\ndef register(registry):\n {listed}")
    window, game = window_of(harness), harness.game("A .")
    monkeypatch.setattr(mod_watchdog, "limit_s", 0.2)
    monkeypatch.setattr("glowsnake.engine.hooks.watchdog._TICK_S", 0.02)
    for n, words in enumerate(FAULTS.values()):
        visit = window.open(f"p{n}", game)
        problem = visit.problem
        assert words in problem.message
        assert problem.message.endswith('The mod "shop" has failed.')
        assert (problem.mod, problem.file.endswith("plugin.py")) == ("shop", True)
        assert problem.line in range(3 + 3 * n, 6 + 3 * n)
        assert (visit.page.title, visit.page.blocks) == (f"P{n}", ())
    assert (window.profiles.read(), game.over, game.problems) == ({"shop": {"coins": 3}}, False, ())


def test_an_effect_that_fails_is_the_buttons_fault_and_spares_the_game(shop):
    harness = shop('#\npage.a.blocks = [{ button = "B", effects.score = "1 / profile.none" }]')
    window, game = window_of(harness), harness.game("A .")
    visit = window.open("a", game)
    visit.press(visit.page.blocks[0].action)
    assert (visit.problem.line, visit.problem.mod) == (2, "shop")
    assert "silenced" not in visit.problem.message
    assert (game.problems, game.altered) == ((), set())


def test_a_hook_that_fails_is_told_once_and_the_others_are_heard(shop):
    code = """
        @hookimpl
        def menu_entries(menu):
            return ["Shop"]
        @hookimpl(specname="menu_entries")
        def more(menu):
            return [MenuEntry(menu, Back())]
        """
    window = window_of(shop("", code))
    for _ in range(2):
        assert "settings" in [entry.label for entry in window.menu("settings")]
    (problem,) = window.problems
    assert "must be a MenuEntry, not 'Shop'" in problem.message


DIARY = """
    import glowsnake
    @hookimpl
    def snake_moved(mod):
        mod.store["moved"] = True
    @hookimpl
    def game_recorded(game, mod):
        mod.profile["games"] = mod.profile.get("games", 0) + 1
        glowsnake.write_atomically(glowsnake.home() / "diary", b"%d" % mod.store["moved"])
    @hookimpl
    def result_blocks(player):
        return [f"Game {player.profile.get('games')}"]
    """


def test_a_game_is_recorded_once_and_only_by_the_window(shop, home):
    harness = shop("", DIARY)
    window, game = window_of(harness), harness.game("A .", moves={"A": "R"})
    window.record(game)
    game.fork().end()
    game.end()
    Replay(game.catalog, game.replay()).advance(10_000)
    assert tools.check([harness.folder]).problems == ()
    assert cli("sim", "--mods", harness.folder, "--max-moves", 5).exit_code == 0
    assert not (home / "diary").exists()
    digest = game.digest()
    window.record(game)
    window.record(game)
    assert (window.result_blocks(game), window.problems) == ((Text("Game 1"),), [])
    assert ((home / "diary").read_text(), game.digest()) == ("1", digest)


def test_a_mod_that_is_on_for_one_game_is_heard_and_its_links_switch_it_on(home):
    toml = """
        mod.enabled = false
        ruleset.quest = {}
        page.map = { menu = "result", blocks = [{ button = "Again", start = "quest" }] }
        """
    write_mod(home / "mods/quest", toml)
    catalog = glowsnake.load(player=True)
    window, game = Window(catalog, MemoryProfiles({})), catalog.with_mod("quest").new_game("quest")
    game.end()
    (button,) = [each for each in window.result_blocks(game) if hasattr(each, "action")]
    assert window.press(button.action, game=game) == Start("quest:quest", mod="quest")
    assert window.open(Open("quest:map", mod="quest")).page.title == "Map"
    with pytest.raises(GlowsnakeError, match="quest"):
        window.open("quest:map")


def test_check_opens_pages_and_follows_their_links(shop):
    broken = SHOP.replace('player.state["name"]', 'player.state["nmae"]')
    (problem,) = tools.check([shop("", broken).folder]).problems
    assert (problem.line, "nmae" in problem.message, problem.warning) == (15, True, False)


def test_a_call_of_no_function_is_named_with_its_line(shop):
    with pytest.raises(GlowsnakeError, match=r'mod.toml:2: .*"bye". Did you mean "buy"'):
        shop('[page.a]\nblocks = [{ button = "B", call = "bye" }]', SHOP).load()


def test_the_template_has_the_texts_of_blocks_and_plurals(shop, home, tmp_path):
    code = SHOP + "def days(p, n): return p.translate('{count} day', '{count} days', count=n)"
    written = tools.write_template([shop("", code).folder], out=tmp_path / "t.pot").read_text()
    for text in ('msgid "hats"', 'msgid "Bought"', 'msgid_plural "{count} days"'):
        assert text in written
    assert '"item"' not in written
