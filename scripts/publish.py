"""Makes `dist/Glowsnake`, a folder that plays on a machine with no Python."""

import ast
import importlib.util
import os
import pkgutil
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata, resources
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "publish"
FOLDER = ROOT / "dist" / "Glowsnake"

_BUNDLED = ("plugins", "mods")
_FOR_DEVELOPERS = ("pytest", "_pytest", "hypothesis", "mypy", "setuptools", "jsonschema", "numpy")
_NO_USE_TO_A_MOD = (
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "antigravity", "this"),
    *("ensurepip", "venv", "lib2to3", "distutils", "pydoc_data", "curses", "readline"),
)
# The graphics driver is the player's, and may need newer ones than this machine's.
_THE_SYSTEMS_OWN = ("libstdc++.so*", "libgcc_s.so*")
# Its licence, the LGPL, lets a player swap it for another build, so it stays out of the executable.
_REPLACEABLE = "bidi"
_MODS_NOTE = """Put mods here: each a folder with a mod.toml in it, or a zip of one.
The game takes them up when it starts, and lists them under Mods.
"""


def imports_of(folder: Path) -> set[str]:
    """What the Python in a folder imports. Mods run from source, unseen by PyInstaller."""
    names: set[str] = set()
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name for name in names if importlib.util.find_spec(name.partition(".")[0])}


def _modules_within(name: str, folders: Iterable[str]) -> Iterator[str]:
    """The module, and all in it at any depth, without importing any."""
    yield name
    for folder in folders:
        for inner in pkgutil.iter_modules([folder]):
            if inner.name not in ("__main__", "test"):
                deeper = [str(Path(folder, inner.name))] if inner.ispkg else []
                yield from _modules_within(f"{name}.{inner.name}", deeper)


def standard_library() -> set[str]:
    """A player's mod may import any of it."""
    names: set[str] = set()
    for name in sys.stdlib_module_names.difference(_NO_USE_TO_A_MOD):
        if not name.startswith("_") and (spec := importlib.util.find_spec(name)):
            names.update(_modules_within(name, spec.submodule_search_locations or []))
    return names


def compiled_by_mypyc() -> set[str]:
    """Such a package's modules import each other from C, and one has a hash for a name."""
    names: set[str] = set()
    for needed in map(Requirement, metadata.requires("glowsnake") or ()):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            files = metadata.files(needed.name) or ()
            modules = [str(file) for file in files if file.suffix in (".py", ".so", ".pyd")]
            if any("__mypyc" in file for file in modules):
                names.update(file.partition(".")[0].replace("/", ".") for file in modules)
    return {name.removesuffix(".__init__") for name in names}


def copy_bundled(target: Path) -> None:
    for name in _BUNDLED:
        shutil.copytree(
            ROOT / name, target / name, ignore=shutil.ignore_patterns("tests", "__pycache__")
        )


def arguments(bundled: Path) -> list[str]:
    frontend = ROOT / "frontend" / "glowsnake_frontend"
    data = {
        bundled: "glowsnake/bundled",
        ROOT / "core/glowsnake/assets/icon_names.txt": "glowsnake/assets",
        frontend / "render/gl/shaders": "glowsnake_frontend/render/gl/shaders",
        frontend / "cli" / "templates": "glowsnake_frontend/cli/templates",
        Path(str(resources.files(_REPLACEABLE))): _REPLACEABLE,
    }
    hidden = imports_of(bundled) | standard_library() | compiled_by_mypyc()
    return [
        str(frontend / "__main__.py"),
        *("--name=glowsnake", "--noconfirm", "--log-level=WARN"),
        *(["--hide-console=hide-early"] if sys.platform == "win32" else []),
        *(f"--{place}path={WORK / place}" for place in ("dist", "work", "spec")),
        *(f"--paths={ROOT / name}" for name in ("core", "frontend")),
        *(f"--add-data={source}:{target}" for source, target in data.items()),
        *(f"--collect-data={name}" for name in ("lucide", "fontpkg_chakra_petch")),
        *("--hidden-import=fontpkg_fredoka", "--collect-data=fontpkg_fredoka"),
        "--hidden-import=_cffi_backend",  # miniaudio imports it from C
        "--recursive-copy-metadata=glowsnake",  # its version, and each library's licence
        *(f"--hidden-import={name}" for name in sorted(hidden)),
        *(f"--exclude-module={name}" for name in (*_FOR_DEVELOPERS, *_NO_USE_TO_A_MOD)),
        f"--exclude-module={_REPLACEABLE}",
    ]


def system_libraries(built: Path) -> list[Path]:
    """Where each library in the build came from, less those that came in a package."""
    (parts,) = ast.literal_eval((WORK / "work/glowsnake/COLLECT-00.toc").read_text("utf-8"))
    return [
        Path(source)
        for name, source, kind in parts
        if kind == "BINARY"
        and "site-packages" not in Path(source).parts
        and (built / "_internal" / name).exists()
    ]


def replace_folder(built: Path, folder: Path) -> None:
    """Mods that somebody has put beside the last executable stay."""
    (folder / "mods").mkdir(parents=True, exist_ok=True)
    for part in built.iterdir():
        if (old := folder / part.name).is_dir():
            shutil.rmtree(old)
        part.replace(old)
    (folder / "mods" / "README.txt").write_text(_MODS_NOTE, encoding="utf-8")


def try_out(built: Path) -> None:
    """A tournament also needs worker processes, and a library that no game imports."""
    roster = WORK / "duel.toml"
    roster.write_text('games = 1\nplayers = { A = "greedy", B = "greedy" }', encoding="utf-8")
    apart = {**os.environ, "GLOWSNAKE_HOME": str(WORK / "home")}
    for words in ["sim", "--max-moves", "10"], ["tournament", str(roster)]:
        trial = [str(built / "glowsnake"), *words]
        if subprocess.run(trial, env=apart, stdout=subprocess.DEVNULL, check=False).returncode:
            sys.exit(f"The build fails at `glowsnake {words[0]}`, so nothing was published.")


def main() -> None:
    if not importlib.util.find_spec("PyInstaller"):
        sys.exit("PyInstaller is not installed. Run: make publish")
    shutil.rmtree(WORK, ignore_errors=True)
    copy_bundled(WORK / "bundled")
    importlib.import_module("PyInstaller.__main__").run(arguments(WORK / "bundled"))
    built = WORK / "dist" / "glowsnake"
    for pattern in _THE_SYSTEMS_OWN:
        for library in built.glob(f"_internal/{pattern}"):
            library.unlink()
    try_out(built)
    notices = importlib.import_module("gather_notices")
    notices.add_launcher(built)
    for name in notices.write_notices(built, system_libraries(built)):
        print(f"Found no licence for {name}. Add it to NOTICES.txt before you share the folder.")
    replace_folder(built, FOLDER)
    print(f"Published {FOLDER}")


if __name__ == "__main__":
    main()
