"""The four catalogs that come with the game."""

import fontpkg_chakra_petch
import pytest
from PIL import ImageFont

from glowsnake.locales.po_files import read_entries


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt_BR"])
def test_a_catalog_has_every_text_and_the_font_its_letters(
    language, shipped_messages, update_catalogs
):
    written = ""
    for folder, messages in update_catalogs["by_folder"](shipped_messages).items():
        data, problems = (folder / f"{language}.po").read_bytes(), []
        entries = read_entries(data, language, "languages", problems)
        assert problems == []
        assert b"Model-translated" in data.splitlines()[0]
        wanted = {(m.context, m.id if m.pluralizable else (m.id,)) for m in messages}
        finished = {
            (each.context, each.english) for each in entries if all(each.forms[: len(each.english)])
        }
        assert wanted == finished, "run scripts/update_catalogs.py, and fill in the empty entries"
        written += "".join(form for each in entries for form in each.forms)

    for style in "Regular", "Bold":
        font = ImageFont.truetype(fontpkg_chakra_petch.ROOT / f"files/ChakraPetch-{style}.ttf", 20)
        blank = bytes(font.getmask("蛇"))
        assert [c for c in {*written, *written.upper()} if bytes(font.getmask(c)) == blank] == []
