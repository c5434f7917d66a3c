"""The rules of one game: a ruleset with overrides on top."""

from pydantic import ValidationError

from glowsnake.content.header import id_from
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Source, Text, dotted, untag
from glowsnake.content.table import locate, mistakes_in
from glowsnake.loader.build.build import Build, with_mods
from glowsnake.loader.build.merging import Entry, layered
from glowsnake.loader.build.validation import read_entry
from glowsnake.problems import GlowsnakeError, InputError, quoted


def resolve_rules(base: Build, full_id: str, overrides: Raw) -> tuple[Build, Ruleset]:
    """A ruleset with overrides, and the build that has the mods which it switches on."""
    mods = layered("ruleset", _entry(base, full_id).table, overrides).get("mods")
    build = base
    if isinstance(mods, dict) and not _has_all(base, mods):
        build = base.variant(with_mods(base.choices, mods), ["mods", untag(mods)])
    entry = _entry(build, full_id)
    table = layered("ruleset", entry.table, build.kinds.with_keys_resolved("ruleset", overrides))
    try:
        rules = read_entry(entry, table, build.contents.models, build.contents.scope())
    except ValidationError as error:
        problems = [locate(each, table, entry.key, "a ruleset")[1] for each in mistakes_in(error)]
        if any(problem.line for problem in problems):
            raise InputError(*problems) from None
        refusal = GlowsnakeError("\n".join(problem.message for problem in problems))
        refusal.bad_rules = {dotted(each.path): each.words for each in mistakes_in(error)}
        raise refusal from None
    except SwitchedOffError as error:
        raise GlowsnakeError(f"these rules cannot be played: {error}.") from None
    assert isinstance(rules, Ruleset)
    return build, rules


def _has_all(build: Build, mods: Raw) -> bool:
    """Whether a ruleset's `mods` table only names mods that are on already, with no settings."""
    return all(
        value is True and id_from(name) in build.contents.mods for name, value in mods.items()
    )


def _entry(build: Build, full_id: str) -> Entry:
    if not full_id:
        return Entry("ruleset", "", Text("snake", Source("rules"), ()), [])
    if ("ruleset", full_id) not in build.entries:
        raise GlowsnakeError(
            f"the ruleset {quoted(full_id)} is left out with the mods that it switches on."
        )
    return build.entries["ruleset", full_id]
