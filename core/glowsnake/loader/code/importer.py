"""Running mods' Python. Each mod is a package, under a root that belongs to one catalog.

Every file of an added mod goes through `trust.admit`, and the bytes that it admits are those run.
Only built-in plugins use cached bytecode, since it goes stale after a quick edit of the same size.
A mod imports its own files as `from . import name` or `import name`, and those of a mod that it
requires as `from ..other import name` or `from other import name`.

Catalogs share the built-in plugins where they can: see `built_ins.py`.
"""

import builtins
import functools
import importlib.util
import linecache
import sys
import uuid
import weakref
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from glowsnake import limits
from glowsnake.content.name_rule import MOD_ID
from glowsnake.files.folder import Folder
from glowsnake.files.reading import decode, read_bytes
from glowsnake.loader import trust
from glowsnake.loader.find.folder_names import plain_ids
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, describe, last_line_in

_INIT = "__init__.py"


class Importer:
    def __init__(self, mods: Mapping[str, FoundMod], shared: "Importer | None" = None) -> None:
        """`shared` imports those of the mods that it has."""
        self._shared = shared
        self._modules: _Modules = _FINDER.add(_Modules(mods, shared._modules if shared else None))
        # Modules stay in `sys.modules` only for as long as the catalog lives.
        weakref.finalize(self, self._modules.forget)

    @property
    def warnings(self) -> list[Problem]:
        return self._modules.warnings

    def package(self, mod_id: str) -> str:
        return self._modules.package(mod_id)

    def without_roots(self, message: str) -> str:
        """The name of the package that mods run in means nothing to their authors."""
        message = message.replace(f"{self._modules.root}.", "")
        return self._shared.without_roots(message) if self._shared else message

    def plugin(self, mod: FoundMod) -> ModuleType:
        return self.module(mod, "plugin")

    def module(self, mod: FoundMod, name: str) -> ModuleType:
        return importlib.import_module(f"{self.package(mod.id)}.{name}")

    def modules_of(self, mod: FoundMod) -> list[ModuleType]:
        """Those that have been imported."""
        inside = self.package(mod.id) + "."
        names = (name for name in self._modules.names if f"{name}.".startswith(inside))
        return [sys.modules[name] for name in names if name in sys.modules]


class _Modules:
    def __init__(self, mods: Mapping[str, FoundMod], shared: "_Modules | None") -> None:
        self.mods, self.shared = mods, shared
        self.root = f"_glowsnake_{uuid.uuid4().hex[:12]}"
        self.names: dict[str, None] = {}
        self.warnings: list[Problem] = []

    def package(self, mod_id: str) -> str:
        owner = self.shared if self.shared and mod_id in self.shared.mods else self
        return f"{owner.root}.{mod_id}"

    def forget(self) -> None:
        del _FINDER.roots[self.root]
        for name in self.names:
            sys.modules.pop(name, None)
        # typing's caches can keep a mod's function alive, and with it all that this refers to.
        self.mods = {}

    def spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        parts = name.split(".")[1:]
        self.names[name] = None
        if not parts:
            return ModuleSpec(name, None, is_package=True)
        if not (mod := self.mods.get(parts[0])):
            return None
        if not (found := _find(mod, parts[1:])):
            return _compiled(mod, name, path)
        folders = [str(found.path)] if found.path.is_dir() else None
        file = found.find(_INIT) if folders else found
        # A package needs a file's name even with no file, or `pkgutil.get_data` gives up.
        loader = _Loader(name, str((file or found / _INIT).path), self, mod.id, file)
        return importlib.util.spec_from_file_location(
            name, loader.path, loader=loader, submodule_search_locations=folders
        )

    def execute(self, module: ModuleType, mod: FoundMod, file: Folder) -> None:
        own_import = functools.partial(self.import_for, mod.id)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": own_import}
        vars(module)[MOD_ID] = mod.id
        linecache.checkcache(file.shown)
        if mod.origin == "built-in":
            SourceFileLoader(module.__name__, file.shown).exec_module(module)
            return
        data = read_bytes(file.path, file.shown, limits.TOML_BYTES, mod.id)
        trust.admit(mod, file.path, data)
        source = decode(data, file.shown, mod.id)
        exec(compile(source, file.shown, "exec", dont_inherit=True), vars(module))

    def import_for(
        self,
        mod_id: str,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `__import__` that a mod's modules get in place of Python's."""
        mod, fromlist = self.mods.get(mod_id), fromlist or ()
        if level and mod:
            full = importlib.util.resolve_name("." * level + name, (globals or {})["__package__"])
            return self._import_relative(mod, full, fromlist)
        top, dot, rest = name.partition(".")
        if not mod or not (package := self._meant_by(mod, top)):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = __import__(package + dot + rest, fromlist=fromlist)
        return module if fromlist else sys.modules[package]

    def _import_relative(self, mod: FoundMod, full: str, fromlist: Sequence[str]) -> ModuleType:
        if full == self.root:  # `from .. import other`, whose package may be under another root
            packages = {name: self._package_of(mod, name) for name in fromlist}
            root = ModuleType(full)
            for name, package in packages.items():
                setattr(root, name, importlib.import_module(package))
            return root
        _, other, *inner = full.split(".")
        return __import__(".".join([self._package_of(mod, other), *inner]), fromlist=fromlist)

    def _meant_by(self, mod: FoundMod, top: str) -> str | None:
        """The full name of the mod's own file, or of the mod, that a plain `import top` means."""
        if top in sys.stdlib_module_names or top == "glowsnake":
            return None
        if _find(mod, [top]):
            return f"{self.root}.{mod.id}.{top}"
        if mod.aliases.get(top, top) in mod.requires:
            return self._package_of(mod, top)
        # A mod may be named after the library that it uses.
        is_itself = top in (mod.id, *plain_ids(mod)) and not importlib.util.find_spec(top)
        return f"{self.root}.{mod.id}" if is_itself else None

    def _package_of(self, mod: FoundMod, name: str) -> str:
        """The package of the mod that `mod` knows by this name: itself, or one that it requires."""
        other = name if name == mod.id else mod.aliases.get(name, name)
        if other != mod.id and other not in mod.requires:
            raise ImportError(f"to import from {name!r}, add it to requires under [mod]", name=name)
        return self.package(other)


def _find(mod: FoundMod, parts: Sequence[str]) -> Folder | None:
    """A module's file, or a package's folder."""
    if parts and (file := mod.folder.find("/".join(parts) + ".py")):
        return file
    folder = mod.folder.find("/".join(parts))
    return folder if folder and folder.path.is_dir() else None


def _compiled(mod: FoundMod, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """A `.pyc` or a native module. Python's own finder would load it next, and ask nobody."""
    spec = PathFinder.find_spec(name, path)
    if spec and spec.origin:
        file = Path(spec.origin)
        trust.admit(mod, file, read_bytes(file, spec.origin, limits.ZIP_BYTES, mod.id))
    return spec


class _Loader(SourceFileLoader):
    """Its base class gives `importlib.resources` and `pkgutil` the mod's files."""

    def __init__(
        self, name: str, path: str, modules: _Modules, mod_id: str, file: Folder | None
    ) -> None:
        super().__init__(name, path)
        self._modules, self._mod_id = modules, mod_id
        self._file = file and Folder(file.path, file.shown)  # must not keep an unpacked zip alive

    def exec_module(self, module: ModuleType) -> None:
        if not self._file:
            return
        try:
            self._modules.execute(module, self._modules.mods[self._mod_id], self._file)
        except (Exception, SystemExit) as error:
            if self.name.count(".") > 1:
                raise
            # It may be there only for pip, and `plugin.py` may work without it.
            place = last_line_in(error, self.name) or (self._file.shown, 1)
            words = f"{describe(error).rstrip('.')}. The rest of {_INIT} is skipped."
            self._modules.warnings.append(Problem(*place, words, self._mod_id, warning=True))


class _Finder:
    """Answers only for the roots of live catalogs."""

    def __init__(self) -> None:
        self.roots: dict[str, _Modules] = {}

    def add(self, modules: _Modules) -> _Modules:
        self.roots[modules.root] = modules
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)  # before Python's own, which would cache bytecode
        return modules

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        modules = self.roots.get(name.partition(".")[0])
        return modules.spec(name, path) if modules else None


_FINDER = _Finder()
