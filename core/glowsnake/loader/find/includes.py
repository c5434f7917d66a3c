"""A mod's other TOML files: those that `include` names, and those that nothing reads."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import PureWindowsPath

from glowsnake import limits
from glowsnake.content.source import Raw, Source, Text, dotted
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.files.reading import size
from glowsnake.files.toml_files import read_toml
from glowsnake.problems import InputError, Problem, quoted

_OF_OTHER_TOOLS = ("pyproject", "ruff", "taplo", "uv", "poetry", "pixi", "mise", "tox", "pytest")
_DEEPEST_STRAY = 3


def read_included(folder: Folder, tagged: Raw, problems: list[Problem]) -> list[Source]:
    """Merge the tables of the files that `[mod] include` names into `tagged`."""
    header = tagged.get("mod")
    names = header.get("include", []) if isinstance(header, dict) else []
    sources: dict[str, Source] = {}
    room = limits.TOML_BYTES
    for name in dict.fromkeys(n for n in _listed(names) if isinstance(n, Text)):
        try:
            files = _files(folder, name)
        except ValueError as error:
            problems.append(name.problem(str(error)))
            continue
        for file in (file for file in files if file.shown not in sources):
            try:
                source, plain = read_toml(
                    file.path, file.shown, name.source.mod, trusted=file.trusted
                )
                sources[file.shown] = source
                room -= len(source.text.encode())
                if room < 0 or len(sources) > limits.INCLUDED_FILES:
                    limit = f"{limits.INCLUDED_FILES:,} files or {size(limits.TOML_BYTES)} in all"
                    problems.append(name.problem(f"include is over the limit of {limit}."))
                    return list(sources.values())
                _merge(tagged, source.tag(plain), problems)
            except InputError as error:
                problems += error.problems
    return list(sources.values())


def _listed(names: object) -> list[object]:
    return names if isinstance(names, list) else [names]


def _files(folder: Folder, name: str) -> list[Folder]:
    path = PureWindowsPath(name)
    if "*" not in path.name:
        if path.suffix.lower() != ".toml" or fold(path.as_posix()) == MANIFEST:
            raise ValueError(
                f'include takes other .toml files, such as "foods.toml" or "levels/*.toml",'
                f" not {quoted(name)}."
            )
        return [folder.need(name)]
    matches = [
        (path.parent / each).as_posix()
        for each in folder.need(str(path.parent)).names()
        if fnmatchcase(fold(each), fold(path.name)) and _may_be_content(each)
    ]
    matches = [each for each in matches if fold(each) != MANIFEST]
    if not matches:
        raise ValueError(f"no .toml file in the mod's folder matches {quoted(name)}.")
    return [folder.need(each) for each in matches[: limits.INCLUDED_FILES + 1]]


def _merge(tables: Raw, more: Raw, problems: list[Problem]) -> None:
    for key, value in more.items():
        # Two files may patch one entry, but only one may define it.
        is_entry = len(key.path) > 1 and key.path[0] not in ("patch", "append")
        if key.path == ("mod",):
            problems.append(key.problem(f"[mod] belongs in {MANIFEST}, not in an included file."))
        elif key not in tables:
            tables[key] = value
        elif isinstance(value, dict) and isinstance(tables[key], dict) and not is_entry:
            _merge(tables[key], value, problems)
        else:
            first = next(each for each in tables if each == key)
            place = f"{first.source.file}:{first.source.line(first.path)}"
            problems.append(key.problem(f"{dotted(key.path)} is given twice. See also {place}."))


def _may_be_content(name: str) -> bool:
    stem, _, suffix = fold(name).rpartition(".")
    return suffix == "toml" and stem not in _OF_OTHER_TOOLS


def unread(folder: Folder, read: Collection[str], above: str = "") -> Iterator[tuple[str, Folder]]:
    """The TOML files under a folder, each with its name in the mod, whose `shown` is not `read`."""
    for name in folder.names():
        each = folder / name
        if _may_be_content(name):
            if each.shown not in read:
                yield above + name, each
        elif fold(name) != "tests" and above.count("/") < _DEEPEST_STRAY:
            yield from () if each.is_link else unread(each, read, f"{above}{name}/")
