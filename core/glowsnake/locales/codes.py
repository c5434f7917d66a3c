"""Language codes: how people and systems write them, and which of them suit a reader."""

import re
from collections.abc import Sequence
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


def _own_regions(code: str) -> list[str]:
    """The reader's region and those that it is part of: `MX`, `419`, and "" for all regions."""
    from babel.core import get_global

    parents, language = get_global("parent_exceptions"), language_of(code)
    regions = [_written(code)[1]]
    while region := regions[-1]:
        with_script = parents.get(f"{language}_{script_of(code)}_{region}", "")
        regions.append(_written(parents.get(f"{language}_{region}", with_script))[1])
    return regions


def is_meant_for(wanted: str, offered: str) -> bool:
    """Whether a file is for the reader's region. Mexico reads `es_419`, and Angola `pt_PT`."""
    return _written(offered)[1] in _own_regions(wanted)


def nearness(wanted: str, offered: str) -> tuple[int, bool]:
    """Orders one mod's files of a language and script, the nearest to the reader highest.

    The reader's own regions lead, and then the language's usual one. Of two files for one region,
    the one that names its script is nearer.
    """
    usual_region = _likely(f"{language_of(wanted)}_{script_of(wanted)}")[1]
    nearest_first = [*_own_regions(wanted), usual_region]
    script, region = _written(offered)
    distance = nearest_first.index(region) if region in nearest_first else len(nearest_first)
    return -distance, bool(script)


def is_known(code: str) -> bool:
    """Whether Unicode's locale data has the language, or it has a code for private use."""
    from babel import Locale

    language = language_of(code)
    is_private = len(language) == 3 and "qaa" <= language <= "qtz"
    return is_private or _has_locale(code) or language in Locale("en").languages


def _has_locale(code: str) -> bool:
    from babel import localedata

    return localedata.exists(language_of(code))


def probably_meant(code: str) -> str | None:
    """For an unknown code that is a country's or a longer name: `ja` for `jp`, `de` for `deu`."""
    from babel.core import get_global

    name, separator, rest = code.partition("_")
    if of_the_country := get_global("likely_subtags").get(f"und_{name.upper()}"):
        meant = language_of(of_the_country)
        if not rest and script_of(meant) != script_of(of_the_country):  # `zh` is not Hong Kong's
            return f"{meant}_{name.upper()}"
    else:
        meant = get_global("language_aliases").get(name, "")
    return meant + separator + rest if meant and _has_locale(meant) else None


def language_among(names: Sequence[str]) -> str | None:
    """The language that one of the names in a path stands for, the file's own name being last.

    Most short words, such as `app` and `new`, are also the code of some rare language.
    """
    codes = [code for code in map(language_code, reversed(names)) if code]
    if common := next(filter(_has_locale, codes), None):
        return common
    own = language_code(names[-1])
    return own and (own if is_known(own) else probably_meant(own))
