"""Which ruleset and theme a game uses unless it is told otherwise."""

from collections.abc import Container, Mapping

from glowsnake.config.player_config import Config
from glowsnake.content.contents import Contents
from glowsnake.content.source import Text, dotted
from glowsnake.loader.build.merging import Entry, Key
from glowsnake.problems import GlowsnakeError, Problem, quoted


def choose_defaults(
    contents: Contents, entries: Mapping[Key, Entry], config: Config, left_out: Container[Key]
) -> list[Problem]:
    """The player's choice, else the plugins', else any ruleset. Warns of one not in play."""
    defaults, warnings = contents.defaults, []
    if "ruleset" not in defaults and contents.entries["ruleset"]:
        defaults["ruleset"] = next(iter(contents.entries["ruleset"]))
    if not contents.entries["ruleset"] and (switch := _last_switch(entries)):
        words = "no ruleset is left on, so a game has a bare board. Switch one on, or write one."
        warnings.append(switch.problem(f"{dotted(switch.path)}: {words}", warning=True))
    for kind in ("ruleset", "theme"):
        usual = [e for e in entries.values() if e.kind == kind and e.table.get("default") is True]
        chosen = config.tables.get(kind)
        if chosen or (usual and (kind, usual[-1].id) in left_out):
            try:
                defaults[kind] = contents.chosen(kind, chosen or usual[-1].id).id
            except GlowsnakeError as error:
                instead = quoted(defaults[kind]) if kind in defaults else "the bare one"
                place = chosen or usual[-1].key
                warnings.append(place.problem(f"{error} Using {instead} instead.", warning=True))
    return warnings


def _last_switch(entries: Mapping[Key, Entry]) -> Text | None:
    """The key `enabled` that switches off the last ruleset to be loaded, of those that one does."""
    switches = (entry.last("enabled") for entry in entries.values() if entry.kind == "ruleset")
    return next(reversed([each[0] for each in switches if each and each[1] is False]), None)
