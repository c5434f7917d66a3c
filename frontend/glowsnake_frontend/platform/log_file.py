"""The log in the player's folder: versions, the renderer, the mods and every fault."""

import logging
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

import pluggy
import pydantic

import glowsnake
from glowsnake import Catalog

_BYTES = 1_000_000
_OLDER_FILES = 3

log = logging.getLogger("glowsnake.run")
"""What is logged here at the level INFO goes to the file, and not to the terminal."""


class _File(RotatingFileHandler):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", _BYTES, _OLDER_FILES, "utf-8", errors="backslashreplace")
        self.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(message)s"))
        self._faults: set[tuple[str, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        """Log each fault once, or a thousand games of `sim` would push everything else out."""
        if record.name != "glowsnake":
            return True
        fault = (record.getMessage(), repr(record.exc_info and record.exc_info[1]))
        is_new = fault not in self._faults
        self._faults.add(fault)
        return is_new

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignore write errors: a full disk or a locked file must not disturb the game."""


def path() -> Path | None:
    """The file, if this run has one."""
    files = (handler for handler in logging.root.handlers if isinstance(handler, _File))
    return next((Path(file.baseFilename) for file in files), None)


def open_file() -> None:
    """Open the log. If its folder cannot be written, the game runs without one."""
    with suppress(OSError):
        folder = glowsnake.home() / "logs"
        folder.mkdir(parents=True, exist_ok=True)
        logging.root.addHandler(_File(folder / "glowsnake.log"))
    logging.getLogger("glowsnake").setLevel(logging.INFO)


def start() -> None:
    """Warnings go to the terminal, and everything to the file."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.root.addHandler(terminal)
    open_file()
    python = sys.version.split()[0]
    log.info("Glowsnake %s, Python %s on %s", version("glowsnake"), python, sys.platform)
    log.info("pydantic %s, pluggy %s", pydantic.VERSION, pluggy.__version__)
    command = next((word for word in sys.argv[1:2] if word.isalpha()), "")
    log.info("Command: glowsnake %s", command)  # the arguments may hold a join code
    sys.excepthook = _crashed
    sys.unraisablehook = _swallowed
    threading.excepthook = lambda crash: _crashed(
        crash.exc_type, crash.exc_value or crash.exc_type(), crash.exc_traceback
    )


def note_mods(catalog: Catalog) -> None:
    on = (f"{mod.id} {mod.version}" for mod in catalog.mods.values() if mod.state == "on")
    log.info("Mods: %s", ", ".join(on))
    for problem in catalog.problems:
        log.info("%s", problem)


def _swallowed(lost: "sys.UnraisableHookArgs") -> None:
    """On Windows and macOS, events arrive in ctypes callbacks, from which no error gets out."""
    log.info("An error was swallowed", exc_info=lost.exc_value)
    sys.__unraisablehook__(lost)


def _crashed(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if issubclass(kind, KeyboardInterrupt | SystemExit):
        return
    log.info("Crashed", exc_info=error)
    sys.__excepthook__(kind, error, trace)
    if file := path():
        print(f"Glowsnake has crashed. If you report it, attach the log: {file}", file=sys.stderr)
