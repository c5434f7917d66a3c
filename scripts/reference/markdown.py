"""Tables and docstrings as Markdown."""

import inspect
from collections.abc import Iterable


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    headings = list(headings)
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def doc(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")


def own_doc(thing: object) -> str:
    """Only a class of ours has one: an alias would give that of `Annotated` or `tuple`."""
    ours = inspect.isclass(thing) and thing.__module__.startswith("glowsnake")
    return doc(thing) if ours else ""
