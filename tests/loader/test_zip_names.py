"""Zips whose names are in a local code page."""

import struct
import zipfile
import zlib

import pytest

import glowsnake
from support.modding import write_zip

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


def zip_in(page, path, name, *, mentioned=True, extra=False):
    """zipfile writes only UTF-8, so a name of the same length is swapped afterwards."""
    raw = f"m/{name}".encode(page)
    entry = zipfile.ZipInfo("m/" + "Q" * (len(raw) - 2))
    if extra:
        utf8 = f"m/{name}".encode()
        entry.extra = struct.pack("<HHBL", 0x7075, len(utf8) + 5, 1, zlib.crc32(raw)) + utf8
    write_zip(path, {"m/mod.toml": f'food.a.icon = "{name}"' * mentioned, entry: SVG})
    path.write_bytes(path.read_bytes().replace(entry.filename.encode(), raw))
    return path


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("cp850", "søt.svg"),
        ("cp852", "śliwka.svg"),
        ("cp866", "картинки/a.svg"),
        ("cp932", "表ソ.svg"),  # each ends in the byte of a backslash
        ("cp936", "苹果.svg"),
        ("cp949", "사과.svg"),
        ("cp1251", "слива.svg"),
    ],
)
def test_the_code_page_is_the_one_that_the_mod_agrees_with(tmp_path, page, name):
    catalog = glowsnake.load(zip_in(page, tmp_path / "m.zip", name))
    assert catalog.problems == ()
    assert catalog.get("food", "a").icon == (f"m:{name}",)


def test_a_name_that_the_zip_also_gives_in_unicode_is_believed(tmp_path):
    path = zip_in("cp866", tmp_path / "m.zip", "слива.toml", mentioned=False, extra=True)
    assert "слива.toml" in glowsnake.load(path).problems[0].message
