"""A player who reads several languages: the later ones fill the gaps of the earlier."""

import pytest

import glowsnake
from glowsnake_frontend.player.languages import use_language
from glowsnake_frontend.render.overlay.typesetter import Typesetter
from glowsnake_frontend.text import language
from glowsnake_frontend.text.language import now, tr, tr_content
from glowsnake_frontend.text.scripts import runs_leftward
from support.modding import write_mod

GEMS = 'msgid "{count} gem"\nmsgid_plural "{count} gems"\n' + "".join(
    f'msgstr[{number}] "{form}"\n' for number, form in enumerate(["one", "few", "many"])
)


def entries(**texts):
    return "".join(f'msgid "{english}"\nmsgstr "{text}"\n' for english, text in texts.items())


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    files = {
        "locale/ca.po": entries(Play="Juga", Plum="Pruna"),
        "locale/ru.po": entries(Plum="Слива", Fig="Инжир") + GEMS,
        "locale/ru.ttf": b"\0\1\0\0" + bytes(20),
        "locale/fr.po": entries(Fig="Figue"),
        "locale/en.po": entries(Pflaume="Plum"),
        "locale/tr.po": entries(Fig="incir"),
        "locale/el.po": entries(Fig="Σύκο"),
        "locale/is.po": entries(Kiwi="kíví epli", Lime="límónið"),
        "locale/ar.po": entries(Fig="تين"),
        "locale/ja.po": entries(Plum="すもも"),
        "locale/zh_TW.po": entries(Fig="無花果"),
    }
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "words", files=files)])


def test_one_small_translation_leaves_the_rest_to_the_next_language(catalog, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ca:es:fr")
    assert use_language(catalog, "auto") == []
    said = [tr("Play"), tr("Settings"), tr_content("Fig"), tr_content("Pflaume")]
    assert said == ["Juga", "Ajustes", "Figue", "Plum"]
    assert language.current_language() == "ca"


def test_english_ends_the_list(catalog):
    translation = catalog.translation("ca", "en_GB", "ru")
    assert [translation.content(each) for each in ("Plum", "Fig")] == ["Pruna", "Fig"]


def test_a_language_that_is_listed_twice_counts_once(catalog):
    assert catalog.translation("ca_ES", "ca", "xx", "ru").languages == ("ca_ES", "ru")


def test_a_later_language_keeps_its_plurals_and_its_font(catalog):
    translation = catalog.translation("ca", "ru")
    assert [translation.content(f"{n} gems") for n in (21, 2, 5)] == ["one", "few", "many"]
    assert [name[-6:] for name in translation.fonts] == ["ru.ttf"]


@pytest.mark.parametrize(
    ("wanted", "text", "capitals"),
    [
        ("is tr", "incir epli", "İNCİR EPLI"),
        ("tr is", "incir epli límónið", "İNCİR EPLI LÍMÓNIÐ"),
        ("ca el", "Σύκο", "ΣΥΚΟ"),
    ],
)
def test_each_word_gets_the_capitals_of_its_own_language(catalog, wanted, text, capitals):
    assert catalog.translation(*wanted.split()).capitals(text) == capitals


def test_a_later_language_keeps_its_direction_and_its_letter_forms(catalog):
    language.use(catalog.translation("ca", "ar"))
    assert runs_leftward("Bob تين")
    language.use(translation := catalog.translation("ja", "zh_TW"))
    runs = Typesetter(translation).runs("も 果", False, lambda _: False)
    assert [runs[0].word.language, runs[-1].word.language] == ["ja-Jpan", "zh-Hant-TW"]


def test_a_guest_gets_the_hosts_files_in_each_of_their_languages(catalog, tmp_path, monkeypatch):
    files = dict.fromkeys(["locale/ca.po", "locale/sv.po", "locale/ru.po"], entries(Back="B"))
    guests = glowsnake.load([write_mod(tmp_path / "own", files=files)])
    monkeypatch.setenv("LANGUAGE", "ca:sv:ru")
    use_language(guests, "auto")
    use_language(guests, "auto", catalog.translation_files(language.asked_of_a_host()))
    said = [now(tr_content(each)) for each in ("Plum", "Fig", "2 gems", "5 gems")]
    assert said == ["Pruna", "Инжир", "few", "many"]
    assert catalog.translation_files("sv:fi") == []


def test_a_guest_asks_for_no_more_than_a_greeting_holds(catalog):
    language.use(catalog.translation("ca_ES", "ru_RU", "tr_TR"))
    assert language.asked_of_a_host() == "ca_ES:ru_RU"
