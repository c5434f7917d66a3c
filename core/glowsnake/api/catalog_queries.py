"""The methods of `Catalog` that look up mods and content."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

from glowsnake.config.options import Options
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.queries import locales
from glowsnake.loader.queries.former_ids import FormerIds, of_entries, of_mods
from glowsnake.loader.queries.legends import written_legend
from glowsnake.locales.translation import Translation
from glowsnake.problems import GlowsnakeError, Problem, unknown


class CatalogQueries:
    _build: Build

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Errors, each of which has left its mod out, and warnings."""
        return tuple(self._build.problems)

    @property
    def places(self) -> tuple[Path, ...]:
        """Where it has looked for mods, and `reload` will look again. Some may not exist."""
        return tuple(self._build.installed.places)

    @property
    def options(self) -> Options:
        """The `[options]` of the player's config."""
        return self._build.choices.config.options

    @property
    def safe(self) -> bool:
        """Whether it was loaded with `safe`, and so runs no code but the built-in plugins'."""
        return self._build.choices.safe

    @property
    def mods(self) -> Mapping[str, ModInfo]:
        """Every installed mod by id: those in use in load order, then the rest."""
        return MappingProxyType(self._build.mod_infos)

    def content(self, kind: str) -> Mapping[str, Any]:
        """The entries of one kind that are in play, by id."""
        return MappingProxyType(self._build.contents.entries[self._kind(kind)])

    def left_out(self, kind: str) -> dict[str, str]:
        """The entries of one kind, of the mods in use, that are not in play, and why not."""
        return dict(self._build.contents.left_out.get(self._kind(kind), {}))

    def get(self, kind: str, name: str | None = None) -> Any:
        """One entry by its name or id. With no name, the kind's default, or None."""
        return self._build.contents.chosen(self._kind(kind), name)

    def former_ids(self, kind: str) -> Mapping[str, tuple[str, ...]]:
        """The old ids of a kind's renamed entries, by today's id, whether their mods are on or off.

        The kind `mod` gives those of mods. An entry of a renamed mod counts as renamed.
        """
        if kind not in self._former_ids:
            build = self._build
            found = of_mods(build) if kind == "mod" else of_entries(build, self._kind(kind))
            self._former_ids[kind] = found
        return MappingProxyType(self._former_ids[kind])

    @cached_property
    def _former_ids(self) -> dict[str, FormerIds]:
        return {}

    def legend(self, level: str) -> dict[str, str]:
        """The food or tile that each glyph means in a level, even one that is switched off."""
        return written_legend(self._build, self.get("level", level).id)

    def asset(self, key: str) -> bytes:
        """An icon as SVG or PNG, a sound as WAV, or a shader, whatever format its file has."""
        return self._build.installed.assets.read(key)

    def languages(self) -> list[str]:
        """The codes of those that some mod has a `locale/LANG.po` for."""
        mods = locales.speaking(self._build.installed.mods, self.mods)
        return sorted({code for mod in mods for code, _ in locales.files_of(mod, [])})

    def translation(self, *languages: str, borrowed: Sequence[bytes] = ()) -> Translation | None:
        """The mods' texts in the first of these languages that any has; None for plain English.

        The files are read anew at each call. Of two mods with the same text, the later one wins.
        `borrowed` are another machine's `translation_files`, which translate content only.
        """
        return locales.translation(self._build.installed.mods, self.mods, languages, borrowed)

    def translation_files(self, language: str) -> list[bytes]:
        """Added mods' `.po` files for a language, to send to a guest who lacks those mods."""
        return locales.to_lend(self._build.installed.mods, self.mods, language)

    def _kind(self, kind: str) -> str:
        if kind not in (kinds := self._build.contents.kinds):
            raise GlowsnakeError(unknown("kind", kind, kinds, or_list=True))
        return kind
