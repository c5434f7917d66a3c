"""A mod's own kind of content gets all that a built-in kind has."""

import jsonschema
import pytest

from glowsnake import GlowsnakeError, load, tools
from support.modding import errors, write_mod

MAGIC = """
from typing import Annotated
from glowsnake import Effects, Ref, Table, hookimpl

class Spell(Table):
    cost: int = 1
    effects: Effects = ()
    counter: Annotated[str | None, Ref("spell")] = None

@hookimpl
def register(registry):
    registry.kind("spell", Spell)
    registry.content("spell", "spark", {"cost": 2})
"""
NEEDS = '[mod]\nrequires = "magic"\n'


@pytest.fixture
def with_magic(tmp_path):
    def make(toml, **options):
        write_mod(tmp_path / "magic", "[spell.fire]\ncost = 5\neffects.score = 1", MAGIC)
        write_mod(tmp_path / "more", toml)
        return load([tmp_path], **options)

    return make


def test_entries_extend_patch_append_and_switch_off(with_magic):
    toml = """
[spell.blaze]
extends = "magic:fire"
counter = "magic:fire"
[patch.spell."magic:fire"]
cost = 6
[append.spell.blaze]
effects.grow = 1
[patch.spell."magic:spark"]
enabled = false
"""
    catalog = with_magic(NEEDS + toml)
    blaze = catalog.get("spell", "blaze")
    assert (catalog.problems, list(catalog.content("spell"))) == ((), ["magic:fire", "more:blaze"])
    assert (blaze.name, blaze.cost, len(blaze.effects), blaze.counter) == (
        "Blaze",
        6,
        2,
        "magic:fire",
    )
    assert [word.value for word in tools.explain(catalog, "spell.blaze")[0].fields["cost"]] == [
        6,
        5,
    ]
    schema = jsonschema.Draft7Validator(tools.mod_schema(catalog))
    assert schema.is_valid({"spell": {"x": {"cost": 1, "effects": {"score": "1 + 1"}}}})
    assert schema.is_valid({"trigger": {"x": {"every_s": 1, "if": "1"}}, "append": {"food": {}}})
    assert not schema.is_valid({"spell": {"x": {"cots": 1}}})


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        (NEEDS + "[spell.ice]\ncots = 1", 4, 'Did you mean "cost"?'),
        (NEEDS + "[spel.ice]", 3, 'Did you mean "spell"?'),
        (NEEDS + "[spell]\ncost = 1", 4, "under a heading with a name"),
        ("[spell.ice]", 1, 'Add requires = ["magic"]'),
    ],
)
def test_mistakes_have_lines(with_magic, toml, line, words):
    (problem,) = errors(with_magic(toml))
    assert (problem.mod, problem.line, words in problem.message) == ("more", line, True)


def test_a_kind_belongs_to_its_catalog(with_magic):
    assert with_magic("").content("spell")
    with pytest.raises(GlowsnakeError, match="no kind"):
        load().content("spell")


def test_the_players_patch_only_warns_while_the_kind_is_away(with_magic, home):
    (home / "config.toml").write_text("[patch.spell.fire]\ncost = 9")
    assert with_magic("", player=True).get("spell", "fire").cost == 9
    assert [each.warning for each in with_magic("", player=True, disable=["magic"]).problems] == [
        True
    ]


def test_catalogs_share_the_models_that_no_added_mod_has_changed(tmp_path):
    python = """
    from glowsnake import hookimpl

    @hookimpl
    def register(registry):
        registry.field("ruleset", "mood", str, "calm")
    """
    plain, again = load(), load()
    modded = load(write_mod(tmp_path / "moody", "", python))
    for kind, name in {"ruleset": "classic", "food": "apple", "theme": None}.items():
        model = type(plain.get(kind, name))
        assert type(again.get(kind, name)) is model
        assert (type(modded.get(kind, name)) is model) == (kind != "ruleset")
    assert modded.get("ruleset", "classic")["mood"] == "calm"
    assert not hasattr(load().get("ruleset", "classic"), "mood")
