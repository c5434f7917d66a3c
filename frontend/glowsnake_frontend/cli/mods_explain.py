"""`glowsnake mods explain`."""

import json
from typing import Any

import click

from glowsnake_frontend.cli.flags import Flags, mod_flags
from glowsnake_frontend.cli.output import print_table, say

_LONGEST_VALUE = 100


@click.command()
@click.argument("name", metavar="ID")
@mod_flags
def explain(flags: Flags, name: str) -> None:
    """Show an entry's final fields, and which file set each.

    An ID is such as apple, fruit:apple or food.apple; or a mod's id, for all its entries.
    """
    from glowsnake import tools

    for entry in tools.explain(flags.load(), name):
        say(f'The {entry.kind} "{entry.id}" {entry.state}. It is defined at {entry.place}')
        rows = []
        for key, (holds, *overruled) in entry.fields.items():
            rows.append([key, _written(holds.value), holds.place])
            rows += [["  overrules", _written(word.value), word.place] for word in overruled]
        rows += [[key, _written(value), "default"] for key, value in entry.defaults.items()]
        print_table(["Field", "Value", "Set by"], rows)
        for key, (last, *others) in entry.fights().items():
            rivals = " and ".join(f'"{mod}"' for mod in others)
            winner = "your config" if entry.fields[key][0].mod is None else f'"{last}"'
            say(f'"{last}" and {rivals} fight over {key}: {winner} comes last, and wins.')
        say("")


def _written(value: Any) -> str:
    text = "none" if value is None else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."
