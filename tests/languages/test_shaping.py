"""Scripts that join or run from right to left, and the fonts that they are drawn in."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from find_system_fonts_filename import get_system_fonts_filename

import glowsnake
from glowsnake import Translation
from glowsnake_frontend.render.overlay import typesetter
from glowsnake_frontend.render.overlay.typesetter import Typesetter
from glowsnake_frontend.text import language, system_fonts
from glowsnake_frontend.text.typeface import Typeface, Word
from support.modding import cli, write_mod
from support.system import lacking

HINDI = 'msgid "Play"\nmsgstr "नया खेल"\n'


def font_file(name, package):
    found = [path for path in map(Path, get_system_fonts_filename()) if path.name == name]
    return found[0].read_bytes() if found else lacking(f"install the package {package}")


@pytest.fixture(scope="module")
def dejavu():
    return font_file("DejaVuSans.ttf", "fonts-dejavu-core")


@pytest.fixture(scope="module")
def lohit():
    return font_file("Lohit-Devanagari.ttf", "fonts-lohit-deva")


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(typesetter, "system_fonts", lambda script, bold: ())


def runs(code, text):
    language.use(translation := Translation(code, (), ()))
    return Typesetter(translation).runs(text, False, lambda _: False)


def inked_columns(ink):
    return "".join("#" if any(ink.coverage[x :: ink.width]) else " " for x in range(ink.width))


@pytest.mark.parametrize(
    ("code", "text", "left_to_right"),
    [
        ("ar", "لعبة جديدة", ["جديدة", " ", "لعبة"]),
        ("ar", "Bob (2) فاز!", ["!", "فاز", " Bob (2)"]),
        ("ar", "نقاط 125 (جديد)", ["(", "جديد", ") 125 ", "نقاط"]),
        ("ar", "أنتَ ١٢", ["١٢", " ", "أنتَ"]),
        ("fa", "می\u200cشود", ["می\u200cشود"]),
        ("en", "علي wins!", ["علي", " wins!"]),
        ("ar", "Game over!", ["Game over!"]),
    ],
)
def test_words_numbers_and_names_are_in_reading_order(dejavu, code, text, left_to_right):
    assert [run.word.text for run in runs(code, text)] == left_to_right


@pytest.mark.parametrize("size", [11, 16, 40])
def test_arabic_letters_join_with_no_gap(dejavu, size):
    ink = Typeface.of(dejavu).draw(Word("لعبة", "ar", False), size)
    assert len(inked_columns(ink).split()) == 1


def test_devanagari_consonants_become_one_letter_and_bold_is_heavier(lohit):
    face = Typeface.of(lohit)
    ka, ssa, kssa = (face.width(Word(text, "hi", False)) for text in ("क", "ष", "क्ष"))
    assert 0 < kssa < 0.7 * (ka + ssa)
    usual, bold = (sum(face.draw(Word("खेल", "hi", b), 30).coverage) for b in (False, True))
    assert bold > 1.25 * usual


def test_a_font_gives_the_forms_of_the_readers_language(dejavu):
    (serbian,), (russian,) = runs("sr_RS", "б"), runs("ru", "б")
    face = Typeface.of(dejavu)
    assert face.draw(serbian.word, 30) != face.draw(russian.word, 30)


@pytest.mark.parametrize(
    ("code", "family"),
    [("zh_SG", "Microsoft YaHei"), ("zh_HK", "Microsoft JhengHei"), ("ja", "Yu Gothic")],
)
def test_chinese_and_japanese_each_get_their_own_font(monkeypatch, code, family):
    names = ("Arial Unicode MS", "Yu Gothic", "Microsoft JhengHei", "Microsoft YaHei")
    faces = [SimpleNamespace(family=name, distance=lambda bold: 0) for name in names]
    monkeypatch.setattr(system_fonts, "_installed", lambda: faces)
    ranked = system_fonts.system_fonts.__wrapped__(Translation(code, (), ()).script, False)
    assert ranked[0].family == family


@pytest.mark.parametrize(
    ("font", "warnings"),
    [
        (None, ["hi.po:1: warning: no font on this machine has 6 of its letters"]),
        (slice(None), []),
        (slice(300), ["hi.ttf:1: warning: this font cannot be used: it is damaged", "6 of its"]),
        (slice(1, None), ["hi.ttf:1: warning: the font is not a TrueType", "as locale/hi.ttf"]),
    ],
    ids=["none", "whole", "cut", "no font"],
)
def test_check_names_letters_that_no_font_has(tmp_path, lohit, no_system_fonts, font, warnings):
    files = {"locale/hi.po": HINDI} | ({"locale/hi.ttf": lohit[font]} if font else {})
    said = cli("mods", "check", write_mod(tmp_path / "m", files=files)).output
    assert all(each in said for each in warnings)
    assert f"0 errors, {len(warnings)} warning" in said


@pytest.mark.parametrize("brings", [True, False])
def test_the_window_draws_with_a_translations_font_or_warns(
    open_app, home, lohit, no_system_fonts, monkeypatch, brings
):
    monkeypatch.setenv("LANGUAGE", "hi_IN")
    monkeypatch.setattr(Typeface, "of", None)  # only the worker may read it
    files = {"locale/hi.po": HINDI} | ({"locale/hi.ttf": lohit} if brings else {})
    write_mod(home / "mods/m", files=files)
    sitting = open_app(glowsnake.load(player=True), "classic")
    fonts = sitting.app.renderer.begin(sitting.app.screen.match.animation, (800, 600)).front.fonts
    assert len(fonts.line("नया", 20, False, 2, None).glyphs) == (1 if brings else 3)
    assert ("locale/hi.po:1: warning: no font" in sitting.notices) != brings


def test_shaped_text_is_cut_and_wrapped_within_its_room(open_app, dejavu, lohit):
    sitting = open_app(glowsnake.load(), "classic")
    fonts = sitting.app.renderer.begin(sitting.app.screen.match.animation, (800, 600)).front.fonts
    for text in "اجمع 25 نقطة قبل Bob ولا تصطدم بالجدار", "दीवार या अपनी पूँछ से मत टकराइए":
        lines, whole = fonts.wrap(text, 16, 100, 9)
        assert (" ".join(lines), whole) == (text, True)
        assert all(fonts.line(each, 16, False, 0, None).width <= 100 for each in lines)
        cut = fonts.line(text, 16, False, 0, 100)
        assert cut.cut
        assert 70 < cut.width <= 100
    room = fonts.line("第 3 关结束", 16, False, 0, None).width
    assert fonts.wrap("第 3 关结束。好", 16, room, 2) == (("第 3 关结", "束。好"), True)
    long_word = fonts.line("ب" * 200, 24, False, 0, None)
    assert sum(glyph[3] for glyph in long_word.glyphs) == pytest.approx(long_word.width, abs=8)


def test_a_translations_font_supplies_no_latin_letter_that_the_game_has(dejavu):
    setter = Typesetter(Translation("vi", (), (), {"vi.ttf": dejavu}))
    assert not any(run.face for run in setter.runs("Tiếng Việt được", False, lambda _: False))
    assert all(run.face for run in setter.runs("π", False, lambda _: False))


def test_small_text_keeps_a_gap_between_its_words(open_app):
    sitting = open_app(glowsnake.load(), "classic")
    fonts = sitting.app.renderer.begin(sitting.app.screen.match.animation, (800, 450)).front.fonts
    for size, gap in (7, 3), (8, 3), (9, 3), (10, 4), (11, 3), (14, 3):
        together, *parted = (
            fonts.line(f"twists{space}each", size, False, 0, None).width
            for space in ("", " ", "\xa0")
        )
        assert parted == [together + gap] * 2


def test_wider_spaces_cut_no_text_that_fits_without_them(open_app):
    sitting = open_app(glowsnake.load(), "classic")
    layer = sitting.app.renderer.begin(sitting.app.screen.match.animation, (800, 450)).front
    text = "walls and edges cost a life"
    room = layer.fonts.line(text, 9, False, 0, None, True).width
    assert layer.text(text, 0, 0, 9, (1, 1, 1), room=room) == room < layer.measure(text, 9)
    assert layer.wrap(text, 9, room, most=1) == (text,)


def test_french_loads_no_shaper(tmp_path, monkeypatch, open_app):
    monkeypatch.setenv("LANGUAGE", "fr")
    shot = [sys.executable, "-X", "importtime", "-m", "glowsnake_frontend", "shot"]
    done = subprocess.run([*shot, tmp_path / "a.png"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "overlay.fonts" in done.stderr
    assert "uharfbuzz" not in done.stderr
