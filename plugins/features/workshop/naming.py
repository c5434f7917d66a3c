"""Names and ids for new mods, and the TOML that each starts with."""

import random
import re
import unicodedata

from glowsnake import Catalog

from .document import written
from .drafts import mods_folder
from .kinds import ADJECTIVES, COLORS, KINDS

_LONGEST_ID = 30


def free_id(catalog: Catalog, name: str) -> str:
    """Empty if the name has no letter that a bare key of TOML may have."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_ID].lstrip("0123456789_")
    mod_id, number = stem, 1
    while stem and (mod_id in (*catalog.mods, "glowsnake") or (mods_folder() / mod_id).exists()):
        number += 1
        mod_id = f"{stem}_{number}"
    return mod_id


def made_up(noun: str) -> str:
    """Two friends' first foods must not have one id, or one would replace the other."""
    return f"{random.choice(ADJECTIVES)} {noun}".title()


def first_text(catalog: Catalog, kind: str, original: str = "") -> str:
    """A new `mod.toml`, perhaps for a copy of the entry with the id `original`."""
    noun = catalog.get(kind, original).name if original else random.choice(KINDS[kind].nouns)
    name = made_up(noun)
    mod_id, owner = free_id(catalog, name), original.partition(":")[0]
    text = f'[mod]\nid = "{mod_id}"\nname = {written(name)}\n'
    if original and catalog.mods[owner].origin != "built-in":
        text += f"requires = {written([owner])}\n"
    text += f"\n[{kind}.{mod_id}]\nname = {written(name)}\n"
    if original:
        return text + f"extends = {written(original)}\n"
    return text + KINDS[kind].start.format(id=mod_id, noun=noun, color=random.choice([*COLORS][1:]))


def with_id(text: str, old: str, new: str) -> str:
    """For a text that the workshop has begun. The old id stays if it is named elsewhere."""
    before = r'^(\[\w+\.|id = "|ruleset = "|scatter\.)'
    renamed = re.sub(rf"{before}{re.escape(old)}\b", rf"\g<1>{new}", text, flags=re.MULTILINE)
    return text if re.search(rf"\b{re.escape(old)}\b", renamed) else renamed
