"""What the player's sources offer."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from glowsnake import limits
from glowsnake.assets.store import check_asset
from glowsnake.config.player_config import load_config
from glowsnake.content.header import API, split_requirement
from glowsnake.content.requirements import GAME, game_version
from glowsnake.content.versions import allows, parse_version, preference
from glowsnake.files import places
from glowsnake.files.folder import fold
from glowsnake.files.reading import size
from glowsnake.loader.find.same_ids import only_added
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, printable, quoted
from glowsnake.tools.sharing import index_format
from glowsnake.tools.sharing.fetching import FetchError, Source
from glowsnake.tools.sharing.index_format import IndexedFile, IndexedMod, Release
from glowsnake.tools.sharing.mod_files import SOURCE, note_in
from glowsnake.tools.sharing.plans import players_mods
from glowsnake.tools.sharing.progress import CancelledError, Progress

NO_SOURCES = "List folders or addresses in mod_sources, under [options] in your config.toml."
_SLACK = 64 * limits.KB
"""A file this much larger than listed is still read, to be reported by its hash."""


@dataclass(frozen=True)
class Listing:
    """A mod that a source offers. Its texts are a stranger's: show them as plain text."""

    id: str
    name: str
    description: str
    authors: tuple[str, ...]
    version: str
    """The newest that suits this game; if none does, the newest."""
    size: int
    has_code: bool
    """As the index says. Only `ModPlan`, which has seen the zip, can be relied on."""
    suits_game: bool
    source: str
    icon: str
    """A Lucide name, or empty."""
    has_picture: bool
    installed_version: str | None
    has_update: bool
    """The installed copy came from this source, and is older."""


class Sources:
    """The indexes of the player's sources, as `read_sources` found them."""

    def __init__(self) -> None:
        self.problems: dict[str, str] = {}
        """A sentence for each source that cannot be read, by its name."""
        self._sources: dict[str, Source] = {}
        self._mods: dict[str, Mapping[str, IndexedMod]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        """The folders and addresses, in the player's order."""
        return tuple(self._sources)

    def search(self, words: str = "") -> list[Listing]:
        """The mods with all these words in their id, name, description or authors, best first."""
        installed, wanted = players_mods(), fold(words).split()
        added, icons = only_added(installed.mods), installed.assets.icon_names
        found: dict[str, tuple[tuple[bool, int, str], Listing]] = {}
        for source, mods in self._mods.items():
            for mod_id, mod in mods.items():
                title = fold(f"{mod_id} {mod.name}")
                text = fold(" ".join([title, mod.description, *mod.authors]))
                if all(word in text for word in wanted) and self._offers(source, mod_id, added):
                    rank = ([mod_id] != wanted, sum(w not in title for w in wanted), mod_id)
                    listing = _listing(mod_id, mod, source, added.get(mod_id), mod.icon in icons)
                    found[mod_id] = rank, listing
        return [listing for _, listing in sorted(found.values(), key=lambda pair: pair[0])]

    def picture(self, listing: Listing, progress: Progress | None = None) -> tuple[bytes, str]:
        """Fetch a listing's picture, checked as a mod's icon is. With it comes `.svg` or `.png`."""
        if not (file := self._mods[listing.source][listing.id].picture):
            raise GlowsnakeError(f"{quoted(listing.id)} has no picture.")
        most, suffix = limits.INDEX_PICTURE_BYTES, ".svg" if file.url.endswith(".svg") else ".png"
        data = self._fetch(listing.source, file, most, progress or Progress())
        try:
            return check_asset(data, suffix), suffix
        except ValueError as error:
            raise GlowsnakeError(f"the picture of {quoted(listing.id)} {error}.") from None

    def _offers(self, source: str, mod_id: str, added: Mapping[str, FoundMod]) -> bool:
        """Whether, of the sources that have been read, this is the one to show a mod from."""
        having = [name for name, mods in self._mods.items() if mod_id in mods]
        tied = tie_of(added.get(mod_id))
        return source == (tied if tied in having else having[0])

    def _releases(self, mod_id: str, present: FoundMod | None) -> tuple[str, list[Release]]:
        """The one source that a mod may come from, and its releases there.

        That is the source it first came from, or else the first that has it. So a source that is
        down is an error, and never a reason to take a stranger's mod of the same id.
        """
        tied = tie_of(present)
        for name in (name for name in self._sources if name == tied or not tied):
            if name in self.problems:
                raise GlowsnakeError(self.problems[name])
            if mod_id in self._mods[name]:
                return name, self._mods[name][mod_id].releases
        return tied, []

    def _fetch(self, source: str, file: IndexedFile, most: int, progress: Progress) -> bytes:
        try:
            if file.size > most:
                raise FetchError(f"{file.url}: the file is over the limit of {size(most)}.")
            data = self._sources[source].fetch(file.url, file.size + _SLACK, progress)
        except FetchError as error:
            raise GlowsnakeError(_about(source, error)) from None
        if hashlib.sha256(data).hexdigest() != file.sha256:
            words = (
                f"{quoted(file.url)} does not have the SHA-256 hash that the index lists, so it is"
                " not used. It is damaged, or has been changed since the index was made."
            )
            raise GlowsnakeError(_about(source, words))
        return data


def read_sources(listed: Iterable[str] | None = None, progress: Progress | None = None) -> Sources:
    """Fetch the index of each source in the player's `mod_sources`, or of those `listed`.

    It can take seconds. A source that fails is named in `Sources.problems`.
    """
    progress, sources = progress or Progress(), Sources()
    listed = load_config(places.home()).options.mod_sources if listed is None else listed
    for source in map(Source, listed):
        if sources._sources.setdefault(source.name, source) is not source:
            continue
        progress._begin("reading", source.name)
        try:
            data = source.fetch(index_format.FILE, limits.INDEX_BYTES, progress)
            sources._mods[source.name] = index_format.parse_index(data).mods
        except CancelledError:
            raise
        except GlowsnakeError as error:
            sources.problems[source.name] = _about(source.name, error)
    return sources


def tie_of(mod: FoundMod | None) -> str:
    """The source that an installed mod came from. Empty if it came another way."""
    return note_in(mod.folder, SOURCE) if mod and not mod.shipped else ""


def suits_game(release: Release) -> bool:
    wanted = (
        versions for name, versions in map(split_requirement, release.requires) if name == GAME
    )
    return release.api <= API and all(allows(versions, game_version()) for versions in wanted)


def _about(source: str, cause: object) -> str:
    return printable(f"the source {source}: {cause}")


def _listing(
    mod_id: str, mod: IndexedMod, source: str, present: FoundMod | None, has_icon: bool
) -> Listing:
    best = max(mod.releases, key=lambda each: (suits_game(each), preference(each.version)))
    old = present.header.version if present else None
    is_newer = old is not None and parse_version(best.version) > parse_version(old)
    return Listing(
        id=mod_id,
        name=printable(mod.name or mod_id),
        description=printable(" ".join(mod.description.split())),
        authors=tuple(map(printable, mod.authors)),
        version=best.version.strip(),
        size=best.size,
        has_code=best.has_code,
        suits_game=suits_game(best),
        source=source,
        icon=mod.icon if has_icon else "",
        has_picture=mod.picture is not None,
        installed_version=old,
        has_update=is_newer and suits_game(best) and tie_of(present) == source,
    )
