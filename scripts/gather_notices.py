"""Writes the published folder's `NOTICES.txt`, from the licences on this machine."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_DEBIAN_TEXT = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")
_OPENING = "This folder contains the software below, each under its own terms.\n"
_WITHIN_PYTHON = "What Python has built in is credited at https://docs.python.org/3/license.html"
_REMARKS = {
    "python-bidi": "Its source is at https://github.com/MeirKriheli/python-bidi. To use a build of "
    "your own, replace the folder _internal/bidi.",
    "uharfbuzz": "It has HarfBuzz built in. Pillow's notice quotes its terms, which are at "
    "https://github.com/harfbuzz/harfbuzz/blob/main/COPYING",
}
"""What a package's own licence files leave out."""


def write_notices(folder: Path, libraries: Iterable[Path]) -> list[str]:
    """`libraries` are those that came from this machine. Returns what no notice was found for."""
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    sections = {
        f"Python {sys.version.split()[0]}": _texts(python.glob("LICENSE*"), _WITHIN_PYTHON),
    }
    for found in sorted(folder.glob("_internal/*.dist-info")):
        if (package := Distribution.at(found)).name != "glowsnake":
            sections[f"{package.name} {package.version}"] = _of_package(package, found)
    sharing: dict[tuple[Path, ...], list[str]] = defaultdict(list)
    for library in sorted(libraries):
        if not _comes_with_python(library):
            sharing[_licences_of(library)].append(library.name)
    sections |= {", ".join(names): _texts(files) for files, names in sharing.items()}
    # Debian's notices refer to the long licences by their paths.
    cited = {Path(path) for text in sections.values() for path in _DEBIAN_TEXT.findall(text)}
    sections |= {str(path): _texts([path]) for path in sorted(cited) if path.is_file()}
    parts = [f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}\n" for title, text in sections.items()]
    (folder / "NOTICES.txt").write_text("\n".join([_OPENING, *parts]), encoding="utf-8")
    return [title for title, text in sections.items() if not text]


def add_launcher(folder: Path) -> None:
    """PyInstaller's own code starts the game, so its licence goes among the packages'."""
    package = distribution("pyinstaller")
    target = folder / "_internal" / f"pyinstaller-{package.version}.dist-info"
    target.mkdir(exist_ok=True)
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info") and re.match("METADATA|COPYING", file.name):
            shutil.copy(str(file.locate()), target)


def _texts(files: Iterable[Path], *more: str) -> str:
    texts = dict.fromkeys(file.read_text("utf-8", errors="replace").strip() for file in files)
    return "\n\n".join([*texts, *more]) if texts else ""


def _of_package(package: Distribution, folder: Path) -> str:
    # Data can have a licence of its own beside it, as Babel's from Unicode's CLDR has.
    own = {*folder.rglob("*"), *(Path(str(file.locate())) for file in package.files or ())}
    in_order = sorted(own, key=lambda file: (not file.is_relative_to(folder), file))
    files = (f for f in in_order if f.is_file() and _LICENCE.search(f.name))
    named = package.metadata.get_all("License-Expression") or ()
    remarks = [_REMARKS[package.name]] if package.name in _REMARKS else []
    text = _texts(files, *remarks) or "".join(f"Licence: {name}" for name in named)
    parts = sorted(set(_compiled_into(folder)))
    return "\n".join([text, "\nIts bill of materials:", *parts]) if text and parts else text


def _compiled_into(folder: Path) -> Iterator[str]:
    """A wheel can list what is compiled into it, such as Rust's crates."""
    for bill in folder.glob("sboms/*.json"):
        for part in json.loads(bill.read_bytes()).get("components", ()):
            terms = [
                each.get("expression") or each["license"].get("id") or each["license"]["name"]
                for each in part.get("licenses", ())
            ]
            by = f" ({part['author']})" if "author" in part else ""
            if terms:
                yield f"  {part['name']} {part.get('version', '')}{by}: {', '.join(terms)}"


def _comes_with_python(library: Path) -> bool:
    """On Windows, Python's licence file goes on to OpenSSL, libffi and the rest of its DLLs."""
    if sys.platform == "win32":
        return library.is_relative_to(sys.base_prefix)
    return library.name.lower().startswith(("libpython", "python"))


def _licences_of(library: Path) -> tuple[Path, ...]:
    """From Debian's or Red Hat's package, or from a folder of its own, as Homebrew has them."""
    real = library.resolve()
    if owner := _answer("dpkg-query", "--search", f"*/{real.parent.name}/{real.name}"):
        files = [Path("/usr/share/doc", owner.partition(":")[0], "copyright")]
    elif listed := _answer("rpm", "--query", "--licensefiles", "--file", str(real)):
        files = [Path(line) for line in listed.splitlines()]
    elif real.parent.parent != Path(sys.base_prefix):
        files = [file for file in real.parent.parent.iterdir() if _LICENCE.search(file.name)]
    else:
        files = []
    return tuple(file for file in sorted(files) if file.is_file())


def _answer(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return "" if done.returncode else done.stdout
