"""Running mods' Python, in modules that belong to one catalog.

Source is compiled each time, since cached bytecode goes stale after a quick edit of the same size.
A mod imports its own files as `from . import name` or `import name`, and those of a mod that it
requires as `from ..other import name` or `from other import name`.
"""

import builtins
import functools
import importlib.util
import linecache
import sys
import uuid
import weakref
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

from glowsnake import limits
from glowsnake.loader.files import decode, read_bytes
from glowsnake.loader.folder import Folder
from glowsnake.loader.manifest import FoundMod
from glowsnake.problems import Problem


class Importer:
    def __init__(self, mods: Mapping[str, FoundMod]) -> None:
        self._modules = _Modules(mods)
        # Dataclasses need their module in `sys.modules`, but only for as long as the catalog lives.
        weakref.finalize(self, self._modules.forget)

    @property
    def warnings(self) -> list[Problem]:
        return self._modules.warnings

    def package(self, mod_id: str) -> str:
        return f"{self._modules.root}.{mod_id}"

    def plugin(self, mod: FoundMod) -> ModuleType:
        return self._modules.load(f"{self.package(mod.id)}.plugin")


class _Modules:
    def __init__(self, mods: Mapping[str, FoundMod]) -> None:
        self.mods = mods
        self.root = f"_glowsnake_{uuid.uuid4().hex[:12]}"
        self.loaded: dict[str, ModuleType] = {}
        self.warnings: list[Problem] = []

    def forget(self) -> None:
        for name in self.loaded:
            sys.modules.pop(name, None)
        # typing's caches can keep a mod's function alive, and with it all that this refers to.
        self.mods, self.loaded = {}, {}

    def load(self, name: str) -> ModuleType:
        if name in self.loaded:
            return self.loaded[name]
        parent, _, child = name.rpartition(".")
        parts = name.split(".")[1:]
        file, is_package = self.find(self.mods[parts[0]], parts[1:]) if parts else (None, True)
        if file is None and not is_package:
            raise ModuleNotFoundError(f"the mod {parts[0]!r} has no file {'/'.join(parts[1:])}.py")
        package = self.load(parent) if parent else None
        module = self.loaded[name] = sys.modules[name] = ModuleType(name)
        module.__package__ = name if is_package else parent
        if file:
            try:
                self.execute(module, self.mods[parts[0]], file)
            except BaseException:
                del self.loaded[name], sys.modules[name]
                raise
        if package:
            setattr(package, child, module)
        return module

    def find(self, mod: FoundMod, parts: Sequence[str]) -> tuple[Folder | None, bool]:
        """A module's file, if it has one, and whether it is a package."""
        if not parts:
            return None, True
        if file := mod.folder.find("/".join(parts) + ".py"):
            return file, False
        folder = mod.folder.find("/".join(parts))
        return (
            (folder.find("__init__.py"), True) if folder and folder.path.is_dir() else (None, False)
        )

    def execute(self, module: ModuleType, mod: FoundMod, file: Folder) -> None:
        data = read_bytes(file.path, file.shown, limits.TOML_BYTES, mod.id)
        try:
            source = importlib.util.decode_source(data)  # honours a `coding:` line
            source = source.lstrip("\ufeff").rstrip("\x1a")
            declared = "\0" not in source
        except (SyntaxError, UnicodeDecodeError):
            declared = False
        if not declared:
            source = decode(data, file.shown, mod.id, self.warnings)
        module.__file__ = str(file.path)
        own_import = functools.partial(self.import_for, mod)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": own_import}
        linecache.checkcache(file.shown)
        exec(compile(source, file.shown, "exec", dont_inherit=True), vars(module))

    def import_for(
        self,
        mod: FoundMod,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        ordinary = top in sys.stdlib_module_names or top == "glowsnake"
        if level:
            base = ""
            full = importlib.util.resolve_name("." * level + name, (globals or {})["__package__"])
        elif not ordinary and any(self.find(mod, [top])):
            full = f"{(base := f'{self.root}.{mod.id}')}.{name}"
        elif not ordinary and top in mod.requires:
            full = f"{(base := self.root)}.{name}"
        else:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        for other in full.split(".")[1:2] or fromlist or ():
            if other != mod.id and other not in mod.requires:
                raise ImportError(
                    f"to import from {other!r}, add it to requires under [mod]", name=other
                )
        module = self.load(full)
        for wanted in fromlist or ():
            if wanted != "*" and module.__package__ == full and not hasattr(module, wanted):
                self.load(f"{full}.{wanted}")
        return module if fromlist else self.load(f"{base}.{top}")
