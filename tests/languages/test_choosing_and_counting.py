"""Which file a reader gets, which plural form a count gets, and how capitals are written."""

from pathlib import Path

import pytest

import glowsnake
from glowsnake.locales.po_files import read_entries
from glowsnake.locales.translation import Translation
from glowsnake_frontend.text import language
from glowsnake_frontend.text.language import tr
from support.modding import cli, write_mod

FILES = "zh_Hans zh_TW zh_HK sr sr@latin pt_PT pt_BR es_ES es_419 no uz_Cyrl".split()  # noqa: SIM905
MILLIONS = "nplurals=3; plural=(n == 0 || n == 1) ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2;"
CZECH = "nplurals=3; plural=(n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2);"


def entry(english, translated):
    return f'msgid "{english}"\nmsgstr "{translated}"\n'


def gems(*forms):
    lines = "".join(f'msgstr[{number}] "{form}"\n' for number, form in enumerate(forms))
    return 'msgid "{count} gem"\nmsgid_plural "{count} gems"\n' + lines


def read(text, code):
    problems = []
    return Translation(code, read_entries(text.encode(), "x.po", "m", problems, code), problems)


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    files = {f"locale/{name}.po": entry("Which", name) for name in FILES}
    files["locale/zh_Hans.po"] += entry("Only simplified", "简")
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "words", files=files)])


@pytest.mark.parametrize(
    ("readers", "file"),
    [
        ("zh zh_CN.UTF-8 zh_SG zh-Hans-CN zh-Hans-HK", "zh_Hans"),
        ("zh_TW zh-Hant zh-Hant-TW zh-Hant-CN", "zh_TW"),
        ("zh_HK zh_MO zh-Hant-HK", "zh_HK"),
        ("sr sr_RS sr-Cyrl-ME", "sr"),
        ("sr_RS@latin sr_RS.UTF-8@latin sr-Latn-RS sr_ME", "sr@latin"),
        ("pt pt_BR", "pt_BR"),
        ("pt_PT pt_AO", "pt_PT"),
        ("es es_ES@euro", "es_ES"),
        ("es_MX es_AR", "es_419"),
        ("nb_NO no", "no"),
        ("uz_UZ", "uz_Cyrl"),
    ],
)
def test_a_reader_gets_the_file_of_their_script_and_region(catalog, readers, file):
    assert {catalog.translation(code).text("Which") for code in readers.split()} == {file}


@pytest.mark.parametrize(
    ("reader", "files"),
    [
        ("es_MX", "es_MX es_419 es es_ES es_AR"),
        ("es_ES", "es_ES es es_419"),
        ("pt_AO", "pt_PT pt pt_BR"),
        ("zh_MO", "zh_HK zh_Hant zh_TW"),
        ("en_AT", "en_150 en_001 en en_US"),
    ],
)
def test_a_regions_parent_comes_before_the_bare_language(tmp_path, reader, files):
    names = files.split()
    texts = {
        f"locale/{name}.po": "".join(entry(each, name) for each in names[: place + 1])
        for place, name in enumerate(names)
    }
    translation = glowsnake.load([write_mod(tmp_path / "m", files=texts)]).translation(reader)
    assert [translation.text(name) for name in names] == names


def test_gaps_are_not_filled_from_another_script(catalog):
    assert catalog.translation("zh_TW").text("Only simplified") is None


@pytest.mark.parametrize(
    ("code", "rule", "forms", "shown", "warning"),
    [
        ("fr", MILLIONS, "ab", "aabbb", ""),
        ("fr", MILLIONS, "amb", "aabbm", ""),
        ("fr", MILLIONS, ["a", "", "b"], "aabbb", ""),
        ("fr", MILLIONS, ["a", "b", ""], "aabbb", ""),
        ("fr", MILLIONS, "a", "aa--a", "has 1 plural form, and the header's Plural-Forms takes 2"),
        ("fr", None, "ab", "babbb", ""),
        ("ru", None, "abc", "cabcc", ""),
        ("ja", None, "a", "aaaaa", ""),
        ("ru", None, "ab", "babbb", "has 2 plural forms, and this language takes 3"),
        ("cs", CZECH, "ab", "-ab--", "English for a count such as 5. Write msgstr[0] for 1, "),
        ("de", "nplurals=2; plural=n != 1;", "abc", "babbb", "has 3 plural forms"),
    ],
)
def test_each_count_gets_its_form_and_a_wrong_number_is_named(code, rule, forms, shown, warning):
    header = entry("", f"Plural-Forms: {rule}\\n") if rule else ""
    translation = read(header + gems(*forms), code)
    counts = (0, 1, 2, 5, 1_000_000)
    assert "".join(translation.text("{count} gem", n) or "-" for n in counts) == shown
    assert [warning in each.message for each in translation.problems] == [True] * bool(warning)


@pytest.mark.parametrize("code", ["fr", "es", "pt_BR", "it", "sr@latin", "qqq"])
def test_a_templates_header_asks_for_the_forms_that_people_write(tmp_path, code):
    assert cli("mods", "template", write_mod(tmp_path / "m"), "-l", code).exit_code == 0
    (file,) = (tmp_path / "m/locale").iterdir()
    assert f"nplurals={3 if code == 'sr@latin' else 2};" in file.read_text("utf-8")


@pytest.mark.parametrize(("code", "is_odd"), [("jp", True), ("ja", False)])
def test_a_template_in_an_unknown_language_gets_a_warning(tmp_path, code, is_odd):
    result = cli("mods", "template", write_mod(tmp_path / "m"), "-l", code)
    assert ("Did you mean ja.po?" in result.stderr, result.exit_code) == (is_odd, 0)


def test_writing_a_template_again_keeps_a_form_too_many(tmp_path):
    text = entry("", "Plural-Forms: nplurals=2; plural=n != 1;\\n") + gems("a", "b", "third")
    mod = write_mod(tmp_path / "m", files={"locale/ru.po": text})
    assert cli("mods", "template", mod, "-l", "ru").exit_code == 0
    assert 'msgstr[2] "third"' in (mod / "locale/ru.po").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "text", "capitals"),
    [
        ("tr", "Yeni birikimler ışığı", "YENİ BİRİKİMLER IŞIĞI"),
        ("el", "Νέο παιχνίδι ή τσάι, προϊόν", "ΝΕΟ ΠΑΙΧΝΙΔΙ Ή ΤΣΑΪ, ΠΡΟΪΟΝ"),
        ("ka", "ახალი", "ახალი"),
        ("de", "Größe in", "GRÖSSE IN"),
    ],
)
def test_capitals_follow_the_language_and_english_keeps_its_own(code, text, capitals):
    language.use(read(entry("New game", text), code))
    assert (tr("New game").upper(), tr("Settings").upper()) == (capitals, "SETTINGS")


def test_check_names_each_translation_and_font_that_is_never_read(tmp_path):
    wrong = [
        "po/it.po",
        "fr.po",
        "locales/de/LC_MESSAGES/m.po",
        "locale/mine/nl.po",
        "locale/sv.mo",
        "locale/fi.pot",
    ]
    right = ["locale/es.po", "locale/es.mo", "locale/template.pot", "tests/pl.po"]
    files = dict.fromkeys([*wrong, *right, "locale/Noto.ttf"], entry("Play", "Jugar"))
    mod = write_mod(tmp_path / "m", files=files | {"locale/da.po": ""})
    said = cli("mods", "check", mod).output.replace("\\", "/")
    for name, code in zip(wrong, ["it", "fr", "de", "nl", "sv", "fi"], strict=True):
        remedy = f"A translation is a file such as locale/{code}.po."
        assert f"m/{name}:1: warning: this is never read. {remedy}" in said
    assert "Noto.ttf:1: warning: no translation uses this font" in said
    assert "da.po:1: warning: the file has no entries" in said
    assert "0 errors, 8 warnings" in said


def test_check_takes_no_other_short_word_for_a_language(tmp_path):
    unread = {
        "translations/de/app.po": "de.po.",
        "translations/fr/new.po": "fr.po.",
        "locale/old/de.po": "de.po.",
        "locale/it/LC_MESSAGES/m.po": "it.po.",
        "po/jp.po": "ja.po.",
        "src/app.po": "de.po or",
        "locale/app.mo": "de.po or",
    }
    unknown = {"jp": "ja.po?", "cn": "zh.po?", "hk": "zh_HK.po?", "deu": "de.po?", "mod": "qtz."}
    fine = ["tlh", "iw", "no", "qab", "sr@latin"]
    names = [*unread, *(f"locale/{code}.po" for code in (*unknown, *fine))]
    mod = write_mod(tmp_path / "m", files=dict.fromkeys(names, entry("Play", "Jugar")))
    said = cli("mods", "check", mod).output.replace("\\", "/")
    for name, remedy in unread.items():
        words = f"this is never read. A translation is a file such as locale/{remedy}"
        assert f"m/{name}:1: warning: {words}" in said
    for code, remedy in unknown.items():
        (line,) = (each for each in said.splitlines() if f'"{code}" is not a known' in each)
        assert line.endswith(remedy)
    assert f"0 errors, {len(unread) + len(unknown)} warnings" in said
    assert glowsnake.load([mod]).translation("jp").text("Play") == "Jugar"


def test_a_font_is_either_used_or_named(tmp_path):
    fonts = ["zh-TW.ttf", "sr_Latn.otf", "zh_TW.bold.ttf", "zh.ttf"]
    files = {f"locale/{name}": b"\0\1\0\0" + bytes(20) for name in fonts}
    files |= dict.fromkeys(["locale/zh_TW.po", "locale/sr@latin.po"], entry("Play", "x"))
    mod = write_mod(tmp_path / "m", files=files)
    used = glowsnake.load([mod]).translation("zh_TW", "sr@latin").fonts
    assert [Path(name).name for name in used] == fonts[:2]
    lines = cli("mods", "check", mod).output.splitlines()
    unused = [line for line in lines if "no translation uses this font" in line]
    assert [Path(line.partition(":1:")[0]).name for line in unused] == sorted(fonts[2:])
    assert all(line.endswith("locale/zh_TW.ttf.") for line in unused)
