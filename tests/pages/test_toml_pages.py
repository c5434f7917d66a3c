"""`[page.NAME]`: its blocks, its buttons and its mistakes."""

import tomllib

import jsonschema
import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay, blocks, tools
from glowsnake.blocks import Badge, Bar, Series, Start, Text
from support.modding import write_mod

EVERY_BLOCK = """
[page.all]
name = "All of {profile.coins}"
menu = ["extras", "pause"]
note = "{profile.coins} coins"
corner = "{profile.coins}"
side = ["beside"]
buttons = [{ button = "done", back = true }]
blocks = [
  "plain",
  { text = "rich", if = "profile.coins > 100" },
  { picture = "apple", color = "red", caption = "fruit" },
  { bar = "saved", value = "profile.coins", max = 10 },
  { button = "more", open = "other", effects.add.profile.coins = 1 },
  { switch = "loud", profile = "loud" },
  { chooser = "hat", options = ["cap", "crown"], profile = "hat" },
  { preview = "classic" },
  { chart = "growth", values = [1, "profile.coins * 2"], labels = ["then", "now"] },
  { table = [["coins", "{profile.coins}"], ["legs", 0]], headings = ["what", "many"] },
  { badges = [{ name = "saver", value = "profile.coins", max = 4 }, { name = "sir", won = 0 }] },
  { cards = [{ name = "hunt", start = "classic", details = ["a hunt"] }] },
  { trail = [{ name = "one", marks = [true] }, { name = "two", enabled = "profile.coins > 9" }] },
]

[page.other]
blocks = ["{profile.coins} now"]
"""


def test_every_block_is_filled_from_the_profile(shop):
    window = shop(EVERY_BLOCK).page("all", profile={"coins": 4})
    made = {type(block): block for block in window.page.blocks}
    for_python = {blocks.TextField, blocks.Number, blocks.ColorChooser}
    for_python |= {blocks.IconChooser, blocks.Pixels}  # each needs a function to take its value
    assert set(made) == set(blocks.Block.__args__) - for_python
    assert (window.page.title, window.page.corner) == ("All of 4", Text("4"))
    assert "rich" not in window.texts
    assert made[Bar] == Bar("saved", 4, 10)
    assert made[blocks.Chart].series == (Series((1, 8)),)
    assert made[blocks.Table].rows == (("coins", "4"), ("legs", "0"))
    assert made[blocks.Badges].items == (Badge("saver", won=True, value=4, max=4), Badge("sir"))
    assert [stop.enabled for stop in made[blocks.Trail].stretches[0].stops] == [True, False]
    assert ("All of 4", "4 coins") in [(each.label, each.note) for each in window.menu("extras")]
    assert "All of 4" not in [each.label for each in window.menu("play")]


def test_its_controls_do_what_they_say(shop):
    window = shop(EVERY_BLOCK).page("all", profile={"coins": 4})
    window.press("loud")
    window.press("hat", "crown")
    window.press("hunt")
    window.press("more")
    assert window.texts == ["Other", "5 now"]
    window.back()
    assert window.profile == {"coins": 5, "loud": 1, "hat": 1}
    assert (window.page.title, window.requests) == ("All of 5", [Start("classic:classic")])
    with pytest.raises(GlowsnakeError, match='"two" is not enabled'):
        window.press("two")
    window.press("done")
    with pytest.raises(GlowsnakeError, match="no page is open"):
        window.back()


def test_the_schema_the_check_and_the_template_know_pages(shop, tmp_path):
    harness = shop(EVERY_BLOCK)
    schema = tools.mod_schema(harness.load())
    jsonschema.validate(tomllib.loads(EVERY_BLOCK), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"page": {"a": {"blocks": [{"buton": "x"}]}}}, schema)
    assert tools.check([harness.folder]).problems == ()
    written = tools.write_template([harness.folder], out=tmp_path / "t.pot").read_text()
    shown = [
        "plain",
        "rich",
        "fruit",
        "more",
        "loud",
        "crown",
        "then",
        "legs",
        "many",
        "saver",
        "hunt",
        "two",
        "beside",
        "done",
    ]
    assert [word for word in [*shown, "a hunt"] if f'msgid "{word}"' not in written] == []
    assert [
        word for word in ("other", "classic", "apple", "{profile.coins}") if f'"{word}"' in written
    ] == []


PAUSE_SHOP = """
[page.shop]
menu = "pause"
blocks = [
  "{snake.lives} lives",
  { button = "Life", effects = { lives = 1, add.profile.coins = -2, show = "Thanks" } },
  { button = "Donate", effects.add.profile.coins = -1 },
]
"""


def test_effects_change_a_paused_game_and_its_replay_follows(shop):
    harness = shop(PAUSE_SHOP)
    game = harness.game("> A . . . .", moves={"A": "R"})
    window = harness.page("shop", profile={"coins": 5}, game=game)
    window.press("Donate")
    assert (window.profile, game.profiles["shop"], game.altered) == (*[{"coins": 4}] * 2, set())
    window.press("Life")
    assert (window.texts[1], window.profile, window.notices) == (
        "2 lives",
        {"coins": 2},
        ["Thanks"],
    )
    assert game.altered == {"edited"}
    game.step()
    replay = Replay(game.catalog, game.replay())
    replay.advance(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())


def test_a_gamble_in_a_paused_game_pays_exactly_when_it_says_so(shop):
    bet = '{ if = "snake.human", chance = 0.5, then = { score = 1, show = "Won" } }'
    harness = shop(f'page.a.blocks = [{{ button = "Bet", effects.when = {bet} }}]')
    game = harness.game("> A .")
    window = harness.page("a", game=game)
    for _ in range(12):
        window.press("Bet")
    assert 0 < game.snakes[0].score == len(window.notices) < 12


def test_a_result_has_the_blocks_of_its_pages(shop):
    harness = shop("""
        page.always = { menu = "result", blocks = ["{snake.length} long"] }
        page.never = { menu = "result", if = "snake.length > 9", blocks = ["Huge"] }
        page.elsewhere = { menu = "result", ruleset = "classic", blocks = ["Classic"] }
        """)
    game = harness.game("> A .")
    game.end()
    assert harness.window().result(game) == (Text("2 long"),)


def test_a_block_that_needs_switched_off_content_drops_out(tmp_path):
    toml = 'page.a.blocks = ["Stays", { button = "Goes", start = "classic" }]'
    catalog = glowsnake.load([write_mod(tmp_path / "a", toml)], disable=["classic"])
    assert [each.text for each in catalog.get("page", "a:a").blocks] == ["Stays"]


MISTAKES = {
    '{ buton = "Go" }': 'there is no block "buton". Did you mean "button"?',
    '{ slider = "Go" }': "A block has one of the keys: text, picture",
    "{}": "this block is empty",
    "5": "a block is a text, or a table",
    '{ button = "Go", open = "shoq" }': 'there is no page "shoq". Did you mean "shop"?',
    '{ button = "Go", start = "nope" }': 'there is no ruleset "nope"',
    '{ button = "Go" }': "it does nothing",
    '{ button = "Go", open = "shop", back = true }': "it has both open and back",
    '{ button = "Go", call = "buy" }': "the mod has no plugin.py",
    '{ button = "Go", effects.scor = 1 }': 'Did you mean "score"?',
    '"You have {profile.coins +}"': "in {profile.coins +}",
    '{ bar = "B", value = "snake.lenth" }': "length",
    '{ bar = "B", value = "{profile.coins}" }': 'in a text. Write "profile.coins".',
    '{ bar = "B", value = "coins" }': "write snake.vars.coins or profile.coins.",
    '{ bar = "B", value = "lenth" }': 'Did you mean "snake.length"?',
    '{ switch = "S", profile = "profile.hard" }': 'name here: "hard".',
    '{ text = "T", colour = "red" }': 'has no key "colour"',
    '{ picture = "nothing.png" }': "nothing.png",
    '{ picture = "apple", height = 9000 }': "at most 400",
    '{ button = "%s", back = true }' % ("x" * 201): "at most 200",
    '{ table = [["a", "b", "c", "d", "e", "f", "g", "h", "i"]] }': "at most 8",
    '{ cards = [{ name = "C", details = [{ cards = [] }] }] }': "cannot be at the side",
}


def test_a_mistake_is_named_with_its_line(tmp_path):
    toml = "[page.shop]\nblocks = [\n" + "".join(f"  {each},\n" for each in MISTAKES) + "]\n"
    problems = glowsnake.load([write_mod(tmp_path / "shop", toml)]).problems
    said = {each.line: each.message for each in problems if each.file.endswith("mod.toml")}
    for line, (block, words) in enumerate(MISTAKES.items(), 3):
        assert words in said.get(line, ""), (block, said)


def test_too_many_blocks_are_refused(tmp_path):
    toml = "[page.a]\nblocks = [\n" + '"x",\n' * 501 + "]"
    (problem,) = glowsnake.load([write_mod(tmp_path / "a", toml)]).problems
    assert (problem.line, "limit of 500 blocks" in problem.message) == (2, True)


def test_check_warns_of_a_page_or_an_effect_that_is_of_no_use(shop):
    toml = '[page.lost]\n[page.b]\nmenu = "extras"\nblocks = [{ button = "B", effects.lives = 1 }]'
    lost, effect = tools.check([shop(toml).folder]).problems
    assert (lost.line, 'nothing opens the page "lost"' in lost.message) == (1, True)
    assert (effect.line, "it needs a snake" in effect.message) == (4, True)


@pytest.mark.parametrize(("menu", "lines"), [("extras", [1]), ("pause", [])])
def test_check_warns_of_a_price_that_is_not_taken_from_the_profile(shop, menu, lines):
    button = '{ button = "Buy", effects.add = { coins = -3, profile.hats = 1 } }'
    toml = f'[page.shop]\nmenu = "{menu}"\nblocks = [{button}]'
    problems = tools.check([shop(toml).folder]).problems
    assert [each.line for each in problems if "write profile.coins" in each.message] == lines


def test_a_mod_keeps_its_own_kind_called_page(tmp_path):
    code = """
        from glowsnake import Table, hookimpl
        class Leaf(Table):
            words: int
        @hookimpl
        def register(registry):
            registry.kind("page", Leaf)
        @hookimpl
        def game_started(game):
            game.set_counter("words", game.catalog.get("page", "first").words)
        """
    book = write_mod(tmp_path / "book", "page.first.words = 7", code)
    catalog = glowsnake.load([book, write_mod(tmp_path / "b", 'page.b.blocks = ["Hi"]')])
    assert (catalog.problems, catalog.new_game().counter("book:words")) == ((), 7)
    assert catalog.get("page", "b:b").blocks[0].text == "Hi"


@pytest.mark.parametrize(("guard", "lines"), [("", [3]), (', enabled = "snake.alive"', [])])
def test_check_warns_of_an_effect_that_works_from_only_one_of_its_menus(shop, guard, lines):
    button = f'{{ button = "Life", effects.lives = 1{guard} }}'
    toml = f'[page.shop]\nmenu = ["play", "pause"]\nblocks = [{button}]'
    problems = tools.check([shop(toml).folder]).problems
    assert [(each.line, "has no snake" in each.message) for each in problems] == [
        (line, True) for line in lines
    ]


@pytest.mark.parametrize("condition", ["snake.alive", "game.seconds > 0"])
def test_check_sees_that_a_whole_block_waits_for_a_game(shop, condition):
    cards = f'{{ cards = [{{ name = "Life", effects.lives = 1 }}], if = "{condition}" }}'
    toml = f'[page.shop]\nmenu = ["play", "pause"]\nblocks = [{cards}]'
    assert not tools.check([shop(toml).folder]).problems


def test_check_warns_of_what_the_result_leaves_out(shop):
    toml = '[page.sum]\nmenu = "result"\nblocks = ["A"]\nside = ["B"]'
    (problem,) = tools.check([shop(toml).folder]).problems
    assert (problem.line, "shows only the page's blocks" in problem.message) == (4, True)
