"""Pictures as people really save them, from a mod's file to an icon's pixels."""

import base64
import io
from urllib.parse import quote

import pytest
from PIL import Image

import glowsnake
from glowsnake_frontend.render.icons.raster import SIDE, rasterise
from support.modding import errors
from support.oversized import with_icon

RED, BLUE, WHITE = (255, 0, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
SQUARE = '<rect width="8" height="8" {}/>'
DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" {}>'


def svg(inside, head=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'{head}<svg {names} viewBox="0 0 8 8">{inside}</svg>'


def halves(kind, side=64, mode="RGB", **options):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", (side, side), "blue")
    picture.paste("red", (0, 0, side // 2, side))
    picture.convert(mode).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def embedded(data, kind="png"):
    url = f"data:image/{kind};base64,{base64.encodebytes(data).decode()}"
    return svg(f'<image width="8" height="8" x:href="{url}"/>')


@pytest.fixture
def drawn(tmp_path):
    def draw(name, data):
        catalog = glowsnake.load([with_icon(tmp_path / "m", name, data)])
        assert not catalog.problems
        picture = catalog.asset(f"m:{name}")
        assert picture.startswith((b"\x89PNG", b"<svg"))
        return Image.frombytes("RGBA", (SIDE, SIDE), rasterise(picture))

    return draw


HALVES = {
    "a.jpg": halves("JPEG"),
    "print.JPEG": halves("JPEG", mode="CMYK", progressive=True),
    "phone.jpg": halves("JPEG", 4032),
    "a.gif": halves("GIF", save_all=True, append_images=[Image.new("RGB", (64, 64))]),
    "a.webp": halves("WEBP", 600),
    "misnamed.png": halves("WEBP"),
    "png.svg": embedded(halves("PNG")),
    "jpeg.svg": embedded(halves("JPEG"), "png"),
    "large.svg": embedded(halves("PNG", 400, compress_level=0)),
    "nested.svg": svg(
        f'<image width="8" height="8" href="data:image/svg+xml,{quote(embedded(halves("GIF")))}"/>'
    ),
}


@pytest.mark.parametrize("name", HALVES)
def test_each_format_is_drawn(drawn, name):
    icon = drawn(name, HALVES[name])
    assert icon.getpixel((20, 48)) == pytest.approx(RED, abs=8)
    assert icon.getpixel((76, 48)) == pytest.approx(BLUE, abs=8)


def test_a_photo_is_turned_upright(drawn):
    (exif := Image.Exif())[0x0112] = 3
    assert drawn("a.jpg", halves("JPEG", exif=exif)).getpixel((76, 9)) == pytest.approx(RED, abs=8)


def test_deep_grey_is_not_white(drawn):
    Image.new("I;16", (4, 4), 0x8000).save(file := io.BytesIO(), "PNG")
    assert drawn("a.png", file.getvalue()).getpixel((9, 9)) == (128, 128, 128, 255)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.png", halves("PNG", 2)),
        ("a.gif", halves("GIF", 10)),
        ("a.svg", embedded(halves("PNG", 2))),
    ],
    ids=["png", "gif", "svg"],
)
def test_a_small_sprite_stays_crisp(drawn, name, data):
    assert {color for _, color in drawn(name, data).getcolors()} == {RED, BLUE}


@pytest.mark.parametrize(
    ("text", "color"),
    [
        (svg(SQUARE.format("")), WHITE),
        (svg("<style>rect { fill: #231f20 }</style>" + SQUARE.format("")), WHITE),
        (svg(SQUARE.format("") + '<rect width="1" height="1" fill="red"/>'), (0, 0, 0, 255)),
        (svg(SQUARE.format('fill="navy"')), (0, 0, 128, 255)),
        (svg(SQUARE.format('fill="red"'), '<?xml version="1.0"?>' + DOCTYPE.format("")), RED),
        (svg(SQUARE.format('fill="&ink;"'), DOCTYPE.format('[<!ENTITY ink "red">]')), RED),
        (svg('<a x:href="page.html">' + SQUARE.format('fill="red"') + "</a>"), RED),
    ],
    ids=["black", "near black", "partly black", "dark", "doctype", "entity", "link"],
)
def test_an_svg_has_its_colour(drawn, text, color):
    assert drawn("a.svg", text).getpixel((48, 48)) == color


@pytest.mark.parametrize("font", ["", "Arial", "monospace", "'No Such', sans-serif"])
def test_text_is_visible(drawn, font):
    family = font and f'font-family="{font}"'
    icon = drawn("a.svg", svg(f'<text y="7" font-size="8" {family}>A</text>'))
    assert {color: count for count, color in icon.getcolors()}[WHITE] > 300


REFUSED = {
    "cut.jpg": (halves("JPEG")[:-30], "damaged or cut short"),
    "cut.png": (halves("PNG")[:-20], "damaged or cut short"),
    "big.gif": (b"GIF89a\xff\xff\xff\xff" + halves("GIF")[10:], "2048×2048"),
    "scans.jpg": (halves("JPEG") + b"\xff\xda" * 501, "500 scans"),
    "big.svg": (embedded(halves("PNG", 2049, "1")), "2048×2048"),
    "path.svg": (svg('<image href="data:/../../out.png"/>'), "holds a picture that is not"),
    "inner.svg": (embedded(svg('<image href="out.png"/>').encode(), "svg+xml"), "not in the file"),
    "laughs.svg": (svg("", DOCTYPE.format('[<!ENTITY a "a"><!ENTITY b "&a;&a;">]')), "entity"),
    "long.svg": (svg("&a;" * 999, DOCTYPE.format(f'[<!ENTITY a "{"a" * 999}">]')), "256 KB"),
    "hidden.svg": (svg("&a;", DOCTYPE.format("[<!ENTITY a '<image href=\"b\"/>'>]")), "not in the"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_picture_is_a_mistake_at_load(tmp_path, name):
    data, cause = REFUSED[name]
    (problem,) = errors(glowsnake.load([with_icon(tmp_path, name, data)]))
    assert cause in problem.message
