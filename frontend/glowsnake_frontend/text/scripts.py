"""What drawing needs to know of the world's scripts. It is quick to import, and opens no font."""

import unicodedata

from glowsnake_frontend.text.language import current_translation

_LEFTWARD_SCRIPTS = {"Arab", "Aran", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"}
_NEVER_FIRST = "、。，．！？：；）」』】》〉…・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?:;)"
_NEVER_LAST = "（「『【《〈("
_VIRAMA = 9  # the combining class of the signs that tie two Indic consonants


def needs_shaping(character: str) -> bool:
    """False for Western Europe's letters, and for symbols and emoji."""
    if character <= "\xff" or character in "Œœ":
        return False
    kind = unicodedata.category(character)
    of_a_script = "\u0590" <= character < "\u2000" or "\u2e80" <= character < "\ue000"
    return kind[0] in "LM" or (kind != "Cf" and (of_a_script or "\uff01" <= character <= "\uffee"))


def is_latin(character: str) -> bool:
    """Also true of accents. Vietnamese has most of its vowels in the second range."""
    return character < "\u0370" or "\u1e00" <= character <= "\u1eff"


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def runs_leftward(text: str) -> bool:
    """A sentence runs as its language does, even if it begins with a name in another script."""
    if text.isascii() or not any(map(is_right_to_left, text)):
        return False
    translation = current_translation()
    letters = "".join(filter(is_right_to_left, text))
    if translation and translation.script_for(letters) in _LEFTWARD_SCRIPTS:
        return True
    return all(unicodedata.bidirectional(each) != "L" for each in text)


def joins(character: str) -> bool:
    """Whether its shape or place may depend on its neighbours, so that no space may part them."""
    in_other_scripts = "\u0590" <= character < "\u1e00" or character >= "\ua800"
    return in_other_scripts and not is_wide(character)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def can_part(text: str, place: int) -> bool:
    """Whether a cut before this place leaves every letter with its signs."""
    is_tied = unicodedata.combining(text[place - 1]) == _VIRAMA
    return not is_tied and unicodedata.category(text[place])[0] != "M"


def can_break(text: str, place: int) -> bool:
    """Whether a new line may begin at this place. Chinese and Japanese need no space for it."""
    before, after = text[place - 1], text[place]
    if after == " " or before == "\u200b":
        return True
    has_no_spaces = any(is_wide(c) and not "\uac00" <= c <= "\ud7af" for c in (before, after))
    may_part = after not in _NEVER_FIRST and before not in _NEVER_LAST and can_part(text, place)
    return has_no_spaces and may_part
