"""Choosing a release of each mod that is wanted, and of all that those require."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from resolvelib import AbstractProvider, BaseReporter, Resolver
from resolvelib.resolvers import ResolutionImpossible, ResolutionTooDeep

from glowsnake.content.header import split_requirement
from glowsnake.content.requirements import GAME, game_version
from glowsnake.content.versions import allows, parse_version, preference
from glowsnake.loader.find.discovery import Installed
from glowsnake.problems import GlowsnakeError, quoted, suggest
from glowsnake.tools.sharing.index_format import Release
from glowsnake.tools.sharing.progress import Progress
from glowsnake.tools.sharing.sources import Sources, suits_game

_MOST_ROUNDS = 20_000
_MOST_NAMED = 6


class Requirement(NamedTuple):
    id: str
    versions: str = ""


@dataclass(frozen=True)
class Candidate:
    id: str
    version: str
    source: str = ""
    release: Release | None = field(default=None, compare=False)
    """None for the copy that is installed."""


def resolve(
    wanted: Sequence[Requirement],
    installed: Installed,
    sources: Sources,
    progress: Progress,
    *,
    breaking: bool = False,
) -> list[Candidate]:
    """The releases to fetch. The wanted mods get the newest, and others change only if they must.

    Unless `breaking`, the other installed mods' requirements are kept to, wherever they can be.
    """
    progress._begin("resolving")
    provider = _Provider(wanted, installed, sources, progress, breaking)
    try:
        result = Resolver(provider, BaseReporter()).resolve(wanted, _MOST_ROUNDS)
    except ResolutionImpossible as error:
        if provider.bounds:  # the plan then says what would break
            return resolve(wanted, installed, sources, progress, breaking=True)
        raise GlowsnakeError(provider.explain(error.causes)) from None
    except ResolutionTooDeep:
        raise GlowsnakeError("the requirements of these mods are too tangled to meet.") from None
    return [each for _, each in sorted(result.mapping.items()) if each.release]


class _Provider(AbstractProvider[Requirement, Candidate, str]):
    def __init__(
        self,
        wanted: Sequence[Requirement],
        installed: Installed,
        sources: Sources,
        progress: Progress,
        breaking: bool,
    ) -> None:
        self._wanted = dict(wanted)
        self._mods, self._aliases = installed.mods, installed.aliases
        self._sources, self._progress = sources, progress
        self._offered: dict[str, list[Candidate]] = {}
        self.bounds: dict[str, list[str]] = {}
        """By id, the versions that the other installed mods require."""
        for mod in () if breaking else self._mods.values():
            for needed, versions in mod.requires.items():
                if versions and mod.id not in self._wanted:
                    self.bounds.setdefault(needed, []).append(versions)

    def identify(self, requirement_or_candidate: Requirement | Candidate) -> str:
        return requirement_or_candidate.id

    def get_preference(self, identifier: str, *_: Any, **facts: Any) -> tuple[bool, bool, str]:
        """What has just caused a conflict comes first, and then the wanted mods."""
        is_cause = any(each.requirement.id == identifier for each in facts["backtrack_causes"])
        return not is_cause, identifier not in self._wanted, identifier

    def find_matches(
        self,
        identifier: str,
        requirements: Mapping[str, Iterator[Requirement]],
        incompatibilities: Mapping[str, Iterator[Candidate]],
    ) -> Any:
        self._progress._stop_if_cancelled()
        asked, refused = list(requirements[identifier]), set(incompatibilities[identifier])

        def matches() -> Iterator[Candidate]:
            for each in self._candidates(identifier):
                if each not in refused and all(self.is_satisfied_by(r, each) for r in asked):
                    yield each

        return matches

    def is_satisfied_by(self, requirement: Requirement, candidate: Candidate) -> bool:
        return allows(requirement.versions, candidate.version)

    def get_dependencies(self, candidate: Candidate) -> list[Requirement]:
        if candidate.release:
            pairs = map(split_requirement, candidate.release.requires)
            return [Requirement(self._alias(i), versions) for i, versions in pairs if i != GAME]
        # What an installed mod lacks, and nobody offers, must not hold up the other mods.
        needs = (Requirement(*pair) for pair in self._mods[candidate.id].requires.items())
        return [
            need
            for need in needs
            if any(self.is_satisfied_by(need, each) for each in self._candidates(need.id))
        ]

    def _alias(self, mod_id: str) -> str:
        return mod_id if mod_id in self._mods else self._aliases.get(mod_id, mod_id)

    def _candidates(self, mod_id: str) -> Iterator[Candidate]:
        """The best first. No source is asked about a mod whose installed copy will do."""
        present = self._mods.get(mod_id)
        own = [Candidate(mod_id, present.header.version)] if present else []
        if mod_id not in self._wanted:
            yield from own
            yield from () if present and present.shipped else self._releases(mod_id)
            return
        releases = self._releases(mod_id)
        if present and present.shipped and releases:
            own = []  # an added mod of that id loads beside it
        elif present and not self._wanted[mod_id]:
            now = parse_version(present.header.version)
            releases = [each for each in releases if parse_version(each.version) > now]
        yield from sorted([*own, *releases], key=lambda c: preference(c.version), reverse=True)

    def _releases(self, mod_id: str) -> list[Candidate]:
        if mod_id not in self._offered:
            source, releases = self._sources._releases(mod_id, self._mods.get(mod_id))
            bounds = ",".join(self.bounds.get(mod_id, ()))
            self._offered[mod_id] = [
                Candidate(mod_id, each.version, source, each)
                for each in sorted(releases, key=lambda r: preference(r.version), reverse=True)
                if suits_game(each) and allows(bounds, each.version)
            ]
        return self._offered[mod_id]

    def explain(self, causes: Collection[Any]) -> str:
        mod_id = next(iter(causes)).requirement.id
        asks = _some(
            f"{quoted(parent.id)} {parent.version} requires {quoted(''.join(requirement))}"
            if parent
            else f"you have asked for {quoted(''.join(requirement))}"
            for requirement, parent in causes
            if requirement.id == mod_id
        )
        source, releases = self._sources._releases(mod_id, self._mods.get(mod_id))
        if not releases:
            if source:
                return f"{asks}, but {not_offered(mod_id, source)}"
            ids = [each for mods in self._sources._mods.values() for each in mods]
            return f"{asks}, but none of your sources has it.{suggest(mod_id, ids)}"
        has = _some(
            each.version + ("" if suits_game(each) else f" (not for Glowsnake {game_version()})")
            for each in releases
        )
        return f"no version of {quoted(mod_id)} fits: {asks}. The source {source} has {has}."


def not_offered(mod_id: str, source: str) -> str:
    return (
        f"{quoted(mod_id)} came from {source}, which no longer has it or is not among your sources."
        " To take it from another source, remove it first."
    )


def _some(phrases: Iterable[str]) -> str:
    unique = list(dict.fromkeys(phrases))
    return ", ".join(unique[:_MOST_NAMED]) + (" and more" if len(unique) > _MOST_NAMED else "")
