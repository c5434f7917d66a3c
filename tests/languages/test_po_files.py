"""Mods' translations: finding, reading and matching them, and writing templates."""

import shutil
from unittest import mock

import pytest

import glowsnake
from glowsnake import limits
from glowsnake.locales import translation
from glowsnake.locales.po_files import read_entries
from glowsnake.locales.translation import Translation
from glowsnake.problems import InputError
from glowsnake_frontend.player.languages import use_language
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.text import language
from glowsnake_frontend.text.language import now, numeral, seat_name, tr, tr_count
from support.modding import cli, write_files, write_mod, write_zip

POLISH = """\
msgid ""
msgstr ""
"PO-Revision-Date: yesterday\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n<12 || n>14) ? 1 : 2);\\n"

msgid "Plum"
msgstr "Śliwka"

#: plugin.py:4
msgid "{count} plum"
msgid_plural "{count} plums"
msgstr[0] "jedna śliwka"
msgstr[1] "{count} śliwki"
msgstr[2] "{count} "
"śliwek"

#, fuzzy
msgid "Pear"
msgstr "Jabłko"

#, fuzzy
#~| msgid "Going"
#~ msgid "Gone"
#~ msgstr "Brak"

msgid "{name} takes {share} of it"
msgstr "{share} dla: {name}"
"""


def read(text):
    problems = []
    entries = read_entries(
        text if isinstance(text, bytes) else text.encode(), "pl.po", "m", problems
    )
    return Translation("pl", entries, problems)


def entry(english, translated):
    return f'msgid "{english}"\nmsgstr "{translated}"\n'


@pytest.mark.parametrize(
    "data",
    [
        POLISH.encode(),
        POLISH.encode("utf-8-sig"),
        POLISH.encode("utf-16"),
        POLISH.replace("\n", "\r\n").encode(),
        POLISH.replace("\n", "\r").encode(),
        POLISH.replace("\n", " \t\n\u00a0 ").encode(),
        POLISH.replace("\n\n", "\n").replace('msgstr "', 'msgstr  "').rstrip().encode(),
        POLISH.replace("\n", "\n\n").replace("Ś", "S\u0301").encode(),
    ],
    ids=["plain", "bom", "utf-16", "crlf", "cr", "spaces", "tight", "loose"],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    polish = read(data)
    texts = ["Plum", "1 plum", "3 plums", "12 plums", "Pear", "Gone", "Plum takes 1,234.50 of it"]
    assert list(map(polish.content, texts)) == [
        *("Śliwka", "jedna śliwka", "3 śliwki", "12 śliwek", "Pear", "Gone"),
        "1\xa0234,50 dla: Śliwka",
    ]
    assert polish.problems == ()


def test_the_window_and_content_can_have_one_word_in_two_senses():
    both = read('msgctxt "window"\n' + entry("Keys", "Klawisze") + entry("Keys", "Klucze"))
    assert (both.text("Keys"), both.content("Keys")) == ("Klawisze", "Klucze")


def test_a_nickname_stays_and_a_count_must_be_a_number():
    polish = read(POLISH)
    assert polish.content("Plum takes all of it", ("Plum",)) == "all dla: Plum"
    assert polish.content("Sweet plums") == "Sweet plums"


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('msgid "Hi {name}"\nmsgstr "Hej {name}', "straight quotes"),
        ('msgid "Hi {name}"\nmsgstr “Hej {name}”', "straight quotes"),
        ('msgid "Hi {name}"\nmsgstr "Hej {name}\\"', "straight quotes"),
        ('msgid "Hi {name}"\nmsgtsr "Hej {name}"', "cannot be read"),
        ('msgid "Hi {name}"\nmsgstr[99999999] "Hej"', "cannot be read"),
        ('msgid "Hi {name}"', "missing msgstr"),
        ('#~ msgid "Hi"\n#~ msgstr[x] "Hej"', "a wrong number"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(broken, cause):
    with pytest.raises(InputError, match=rf"pl\.po:[45]: .*{cause}"):
        read(f"{entry('One', 'Jeden')}\n{broken}\n\n{entry('Two', 'Dwa')}")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (entry("Hi {name}", "Hej"), 'lacks "{name}"'),
        (entry("Hi {name}", "Hej {name} {name.__class__}"), '"{name.__class__}"'),
        (entry("Hi {name}", "Hej {name} {name:>999999999}"), "and the English does not"),
        (entry("Hi {name}", "Hej {imię}"), '"{imię}"'),
        (entry("Hi {name}", "{name}" * 400), "limit of 2,000 characters"),
        (entry("Hi {name}", "{name}" * 300), '"{name}" more than 3 times'),
        (entry("".join(f"{{a{n}}} " for n in range(17)), "Hej"), "limit of 16 placeholders"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_broken_entry_is_named_and_only_it_stays_english(broken, cause):
    polish = read(f"{entry('One', 'Jeden')}\n{broken}\n\n{entry('Two', 'Dwa')}")
    language.use(polish)
    assert [tr("One"), tr("Hi {name}", name="Al"), tr("Two")] == ["Jeden", "Hi Al", "Dwa"]
    (problem,) = polish.problems
    assert problem.line in (4, 5)
    assert cause in problem.message


@pytest.mark.parametrize("uses", [3, 600])
def test_no_translation_makes_a_text_grow_past_the_limit_a_guests_neither(uses):
    growing = entry("Go {a}", "{a}" * uses) + entry("Z", "z" * 600)
    borrowed = glowsnake.load().translation("pl", borrowed=[growing.encode()])
    for polish in read(growing), borrowed:
        assert polish.content("Go Z") == ("z" * 1800 if uses == 3 else "Go Z")
        assert polish.content("Go Go Z") == "Go Go Z"


def test_patterns_that_all_fit_are_not_each_tried_against_all_the_others(monkeypatch):
    signs = [chr(0x2500 + number) for number in range(200)]
    polish = read("".join(entry(f"{{a}}{sign}{{b}}", "{b}{a}") for sign in signs))
    values = mock.Mock(wraps=translation._values)
    monkeypatch.setattr(translation, "_values", values)
    assert polish.content("".join(signs)) == "".join(signs)
    assert values.call_count < 20 * len(signs)


def test_a_file_that_is_not_unicode_is_named_with_its_line():
    with pytest.raises(InputError, match=r"pl\.po:2: this is not UTF-8"):
        read(entry("Back", "Zurück").encode("cp1252"))


@pytest.mark.parametrize(
    "forms",
    [
        "nplurals=999999999999; plural=n+7",
        "nplurals=2; plural=n/0",
        "nplurals=2; plural=9**9**9**9",
        "nplurals=2; plural=__import__('os').abort()",
        "nplurals=2; plural=" + "(" * 400 + "n" + ")" * 400,
        "nplurals=2; plural=0-n",
    ],
    ids=lambda forms: forms[9:30],
)
def test_a_hostile_plural_rule_leaves_plurals_english(forms):
    plural = 'msgid "{count} egg"\nmsgid_plural "{count} eggs"\nmsgstr[0] "a"\nmsgstr[1] "b"\n'
    language.use(read(entry("", f"Plural-Forms: {forms};\\n") + plural + entry("Egg", "Jajo")))
    assert (tr_count("{count} egg", "{count} eggs", 3), tr("Egg")) == ("3 eggs", "Jajo")


def test_a_value_is_never_read_as_a_placeholder_and_a_kept_text_follows_the_language():
    kept = "· " + tr("{name} takes {share} of it", name="{share}", share=12345.5).upper()
    assert kept == "· {SHARE} TAKES 12,345.5 OF IT"
    language.use(read(POLISH))
    assert now(kept) == "· 12\xa0345,5 DLA: {SHARE}"
    assert numeral(0.25) == "0,25"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    mods = tmp_path_factory.mktemp("mods")
    files = {
        "Locale/PL.po": POLISH + entry("You", "Ty") + entry("Apple", "Jabłko"),
        "Locale/nl.po": entry("Plum", "Pruim") + entry("Back", "Terug"),
        "Locale/nl-be.po": entry("Plum", "Pruimke"),
        "Locale/fi.po": "#" * (limits.TRANSLATION_BYTES + 1),
        "Locale/Swedish.po": "",
    }
    write_mod(mods / "words", files=files)
    write_zip(mods / "zipped.zip", {"mod.toml": "", "locale/pl.po": entry("Apple", "Jabłuszko")})
    off = "[mod]\nenabled = false\n"
    write_mod(mods / "unused", off, files={"locale/cs.po": entry("Plum", "Švestka")})
    fig = {"locale/pl.po": entry("Fig", "Figa") + entry("Quit", "Koniec")}
    write_mod(mods / "fig", off + "[food.fig]", files=fig)
    return mods


@pytest.fixture(scope="module")
def catalog(folder):
    return glowsnake.load([folder])


def test_a_later_mod_wins_and_one_that_is_off_translates_only_content(catalog):
    polish = catalog.translation("xx", "pl_PL.UTF-8")
    assert [polish.content("Apple"), polish.content("Fig")] == ["Jabłuszko", "Figa"]
    assert polish.text("Quit") is None
    assert catalog.translation("cs") is None
    assert catalog.translation("en_GB", "pl") is None


def test_a_country_refines_its_language(catalog):
    flemish, dutch = catalog.translation("nl_BE"), catalog.translation("nl")
    assert [flemish.content("Plum"), flemish.text("Back")] == ["Pruimke", "Terug"]
    assert dutch.content("Plum") == "Pruim"


def test_a_huge_or_misnamed_file_is_named(catalog):
    said = "\n".join(map(str, catalog.translation("fi").problems))
    assert "fi.po:1: warning: the file is over the limit of 1 MB." in said
    assert "Swedish.po:1: warning: this is never read." in said


def test_the_option_beats_the_system_and_an_unknown_one_is_named(catalog, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "xx:pl")
    use_language(catalog, "auto")
    assert [seat_name("You"), seat_name("Plum"), seat_name("Plum", human=False)] == [
        "Ty",
        "Plum",
        "Plum",
    ]
    use_language(catalog, "nl")
    assert tr("Back") == "Terug"
    (problem,) = use_language(catalog, "Deutsch")
    assert 'no mod has the language "Deutsch". Choose from: auto, en,' in problem.message
    assert tr("Back") == "Back"


def test_a_host_lends_translations_of_content_and_of_nothing_else(catalog):
    files = [*catalog.translation_files("nl"), b"\xff\xfe\xfd"]
    borrowed = catalog.translation("is", borrowed=files)
    assert (borrowed.content("Plum"), borrowed.text("Back")) == ("Pruim", None)
    assert catalog.translation_files("de") == catalog.translation_files("fi") == []


def test_a_translation_changes_no_digest_league_or_fingerprint(tmp_path):
    def played():
        catalog = glowsnake.load([tmp_path])
        use_language(catalog, "pl")
        game = catalog.new_game("neon", seed=3, seats=["human"])
        game.autopilot()
        game.advance(3000)
        (plum,) = (mod for mod in game.snapshot()["mods"] if mod["id"] == "plum")
        return game.digest(), ranking_of(game), ranking_of(game).changes, game.snakes[0].name, plum

    write_mod(tmp_path / "plum", "[food.plum]")
    before = played()
    write_files(tmp_path / "plum", {"locale/pl.po": POLISH})
    write_mod(tmp_path / "polski", files={"locale/pl.po": entry("You", "Ty")})
    assert played() == before
    assert seat_name("You") == "Ty"
    saved = glowsnake.load([tmp_path]).new_game("neon").snapshot()
    shutil.rmtree(tmp_path / "polski")
    restored = glowsnake.load([tmp_path]).restore(saved)
    assert (restored.problems, restored.altered) == ((), set())


PLUGIN = '''
from glowsnake import hookimpl

@hookimpl
def draw(game, canvas):
    """For modders."""
    canvas.hud(f"{len(game.foods)} plums", "cherry")
    canvas.hud("stage %d" % game.round if game.round else "ready")
    if game.round > 99:
        game.show("Well done, " + game.snakes[0].name)
        game.end(None, "all_eaten")
        raise ValueError("For modders too")
'''


def test_the_games_template_has_the_plural_forms_of_its_language(tmp_path):
    assert cli("mods", "template", "glowsnake", "-l", "pl", "-o", tmp_path).exit_code == 0
    cells = 'msgid_plural "{count} cells"\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n\n'
    assert cells in (tmp_path / "pl.po").read_text("utf-8")


def test_a_template_has_a_mods_texts_and_writing_it_again_loses_nothing(tmp_path):
    toml = '[food.sugar_plum]\ndescription = "50% off"\neffects.show = "Yum!"'
    mod = write_mod(tmp_path / "plum", toml, files={"plugin.py": PLUGIN.encode("utf-16")})
    assert cli("mods", "template", mod).exit_code == 0
    lines = (mod / "locale/template.pot").read_text().splitlines()
    assert [line[7:-1] for line in lines if line.startswith("msgid ")] == [
        *("", "plum", "Sugar plum", "50% off", "Yum!", "{count} plums", "stage {value}", "ready"),
        *("Well done, {name}", "All eaten"),
    ]
    file = write_files(mod, {"locale/pl.po": POLISH + entry("Yum!", "Mniam!")}) / "locale/pl.po"
    assert cli("mods", "template", mod, "--language", "PL").exit_code == 0
    polish = read(file.read_bytes())
    assert list(map(polish.content, ["Yum!", "12 plums", "Pear"])) == [
        "Mniam!",
        "12 śliwek",
        "Pear",
    ]
    assert 'msgid "All eaten"' in file.read_text("utf-8")

    file.write_text('msgid "Yum!"\nmsgstr "Mniam!')
    assert "pl.po:2: the line" in cli("mods", "template", mod, "-l", "pl").output
    assert file.read_text().endswith("Mniam!")
    assert "pl.po:2: warning: the line" in cli("mods", "check", mod).output
