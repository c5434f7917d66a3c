"""Language codes: how people and systems write them, and which of them suit a reader."""

import re
from functools import cache

_CODE = re.compile(
    r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:\.[^@]*)?(?:@(.*))?", re.I
)
_SCRIPT_WORDS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}
"""As in `sr_RS@latin`."""
_OLD_NAMES = {"no": "nb", "iw": "he", "in": "id", "ji": "yi", "tl": "fil"}


def language_code(written: str) -> str | None:
    """`pt-br` and `pt_BR.UTF-8` as `pt_BR`, `sr@latin` as `sr_Latn`. None for what is no code."""
    if not (found := _CODE.fullmatch(written.strip())):
        return None
    language, script, region, modifier = found.groups("")
    script = script.title() or _SCRIPT_WORDS.get(modifier.lower(), "")
    return "_".join(filter(None, [language.lower(), script, region.upper()]))


def language_of(code: str) -> str:
    language = code.partition("_")[0]
    return _OLD_NAMES.get(language, language)


def _written(code: str) -> tuple[str, str]:
    """The script and the region that a code names. Either may be empty."""
    parts = code.split("_")[1:]
    return "".join(p for p in parts if len(p) == 4), "".join(p for p in parts if len(p) < 4)


@cache
def _likely(code: str) -> tuple[str, str]:
    """The script and the region, with what is not named taken from Unicode's locale data."""
    from babel.core import get_global

    table, language = get_global("likely_subtags"), language_of(code)
    script, region = _written(code)
    keys = (f"{language}_{script}", f"{language}_{region}", language)
    usual_script, usual_region = _written(next((table[k] for k in keys if k in table), ""))
    return script or usual_script, region or usual_region


def script_of(code: str) -> str:
    """Such as `Hans` for `zh_SG`. Empty for an unknown language."""
    return _likely(code)[0]


def refines(wanted: str, offered: str) -> bool:
    """Whether a file is for the reader's own region, or for all regions."""
    return _written(offered)[1] in ("", _written(wanted)[1])


def nearness(wanted: str, offered: str) -> int:
    """Orders one mod's files of a language and script, the nearest to the reader highest."""
    from babel.core import get_global

    if refines(wanted, offered):
        return len(offered) + 10 * bool(_written(offered)[1])
    language, (script, region) = language_of(wanted), _likely(wanted)
    parents = get_global("parent_exceptions")  # Mexico reads es_419, and Angola pt_PT
    parent = parents.get(f"{language}_{region}") or parents.get(f"{language}_{script}_{region}", "")
    usual = _likely(f"{language}_{script}")[1]
    return {usual: 1, _written(parent)[1]: 2}.get(_written(offered)[1], 0)
