"""`index.json`: every release of the mods that a source offers."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from glowsnake.content.header import API, id_from
from glowsnake.content.requirements import checked_requirement
from glowsnake.content.versions import is_version
from glowsnake.files.formats import Format
from glowsnake.files.reading import searchable
from glowsnake.problems import GlowsnakeError, quoted

FILE = "index.json"
FORMAT = Format("index")


def _id(text: str) -> str:
    if not text or text != id_from(text):
        raise ValueError(f"{quoted(text)} is not a mod's id")
    return text


@lru_cache(maxsize=4096)  # most versions occur many times in an index
def _version(text: str) -> str:
    if not (is_version(text) and text.isprintable()):
        raise ValueError(f"{quoted(text)} is not a version")
    return text


ModId = Annotated[str, Field(max_length=1000), AfterValidator(_id)]
"""Any folder's name must fit, since a mod that states no id takes that."""
Version = Annotated[str, Field(max_length=100), AfterValidator(_version)]


def _inside_the_source(url: str) -> str:
    """Else an index could send the game to an address that the player has not named."""
    if any(part in ("", ".", "..") for part in url.split("/")) or set(url) & set(":\\\0"):
        raise ValueError(f"{quoted(url)} is not a path inside the source")
    return url


class _Part(BaseModel):
    """Unknown keys are passed over, so that a later version can add some."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class IndexedFile(_Part):
    url: Annotated[str, Field(max_length=1000), AfterValidator(_inside_the_source)]
    """Relative to the index, and not percent-encoded."""
    size: int = Field(ge=0)
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Release(IndexedFile):
    version: Version
    requires: list[Annotated[str, AfterValidator(checked_requirement)]] = []
    api: int = API
    has_code: bool = False
    """Only to show. What counts is the zip."""


class IndexedMod(_Part):
    name: str = Field(default="", max_length=200)
    description: str = Field(default="", max_length=2000)
    authors: list[Annotated[str, Field(max_length=200)]] = Field(default=[], max_length=200)
    icon: str = Field(default="", max_length=200)
    picture: IndexedFile | None = None
    releases: list[Release] = Field(min_length=1, max_length=10_000)


class _Numbered(_Part):
    format: int = Field(ge=1)


class Index(_Numbered):
    mods: dict[ModId, IndexedMod]


def parse_index(data: bytes) -> Index:
    """`GlowsnakeError` has the cause, without the source's name."""
    text = searchable(data)
    try:
        FORMAT.upgraded(_Numbered.model_validate_json(text).model_dump())  # refuses a newer one
    except ValidationError:
        raise GlowsnakeError(f"its {FILE} is not an index of mods, or is cut short.") from None
    try:
        return Index.model_validate_json(text)
    except ValidationError as error:
        raise GlowsnakeError(f"its {FILE} is malformed {first_mistake(error)}") from None


def first_mistake(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    cause = first["msg"].removeprefix("Value error, ").removesuffix(".")
    return f"at {quoted('.'.join(map(str, first['loc'])))}: {cause[:1].lower()}{cause[1:]}."
