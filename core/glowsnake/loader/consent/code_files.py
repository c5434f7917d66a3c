"""The files of a mod that can run, and the SHA-256 that stands for them."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from glowsnake.files.folder import fold, is_stray

_CAN_RUN = re.compile(
    r""".*\.(
        py | pyw | pyc | pyo | pth                      # Python
        | so(\.\d+)* | pyd | dll | dylib | exe | wasm   # compiled
        | zip | pyz | whl | egg | pkl | pickle          # what Python imports or unpickles
        | sh | bat | cmd | ps1 | command                # scripts
        | frag | glsl                                   # shaders
    )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class CodeFiles:
    """A mod's code as it was at one moment."""

    folder: Path
    hashes: Mapping[str, bytes]
    """By each file's path in the folder."""

    @property
    def digest(self) -> str:
        whole = hashlib.sha256()
        for name, each in sorted(self.hashes.items()):
            whole.update(os.fsencode(name) + b"\0" + each)
        return whole.hexdigest()

    @property
    def are_all_shaders(self) -> bool:
        return all(fold(name).endswith((".frag", ".glsl")) for name in self.hashes)

    def holds(self, file: Path, data: bytes) -> bool:
        """Whether a file had these bytes at that moment."""
        real = Path(os.path.realpath(file.parent), file.name)
        if not real.is_relative_to(self.folder):
            return False
        name = real.relative_to(self.folder).as_posix()
        return self.hashes.get(name) == hashlib.sha256(data).digest()


def can_run(name: str) -> bool:
    return _CAN_RUN.fullmatch(fold(name)) is not None


def read_code_files(folder: Path) -> CodeFiles:
    real = Path(os.path.realpath(folder))
    return CodeFiles(real, {path.relative_to(real).as_posix(): sha for path, sha in _hashed(real)})


def _hashed(folder: Path) -> Iterator[tuple[Path, bytes]]:
    """Stray files are passed over, as they are by all that loads a mod."""
    for place, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_stray(name)]
        for path in (Path(place, name) for name in folders):
            if path.is_symlink():  # where it leads decides which file an import means
                yield path, hashlib.sha256(os.fsencode(path.readlink())).digest()
        for name in files:
            if can_run(name) and not is_stray(name):
                yield Path(place, name), _hash(Path(place, name))


def _hash(path: Path) -> bytes:
    """What cannot be read gets a value that no content has."""
    try:
        if path.is_file():  # a pipe or a device would never end
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        pass
    return bytes(32)
