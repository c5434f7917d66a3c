"""Notices when the player saves a mod's file or the config."""

import os
import queue
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

import glowsnake
from glowsnake import Catalog, GlowsnakeError
from glowsnake_frontend.player.symlinks import DEEPEST, Stamp, links_in, stamps
from glowsnake_frontend.text.language import in_english

CONFIG = "config.toml"
TRUST = "trust.json"
_SUFFIXES = {".toml", ".py", ".frag", ".glsl", ".zip"}
_SUFFIXES |= {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".wav", ".ogg", ".mp3", ".flac"}
_FONTS = {".ttf", ".otf"}
_LOOK_BEHIND_LINKS_S = 0.4
_NOT_THE_MOD = {"__pycache__", "__macosx"}


class Edit(Enum):
    CONFIG = auto()
    """An edit of the config, or of the trust file."""
    MODS = auto()
    UNUSED_MODS = auto()
    """An edit outside the mods in use. It concerns a game only if it changes which mods are on."""
    TRANSLATIONS = auto()
    """An edit of translations. The mods need no reload, so a game under way stays ranked."""


def mods_on(catalog: Catalog) -> dict[str, str]:
    """The folder of each mod that is on, by its id."""
    return {mod.id: mod.folder for mod in catalog.mods.values() if mod.state == "on"}


def _touches(path: Path, catalogs: Iterable[Catalog]) -> bool:
    """Whether a path is in a mod that is on, or is a folder or a zip that holds one."""
    folders = {folder for catalog in catalogs for folder in mods_on(catalog).values()}
    real_path, *around = (Path(os.path.realpath(each)) for each in (path, *path.parents))
    real_folders = (Path(os.path.realpath(folder)) for folder in folders)
    return any(each in around or each.is_relative_to(real_path) for each in real_folders)


class Watcher:
    """Watches in a thread of its own, from `start` until `stop`."""

    def __init__(self, catalog: Catalog) -> None:
        self._home = glowsnake.home().resolve()
        found = {path.resolve() for path in catalog.places if path.exists()} | {self._home / "mods"}
        self._roots = [path for path in found if found.isdisjoint(path.parents)]
        self._seen: queue.SimpleQueue[tuple[Edit, Path] | GlowsnakeError] = queue.SimpleQueue()
        self._loaded: dict[Path, Stamp] | None = None
        """The player's mods as `pass_over_own_change` found them, until they are edited."""
        self._stop = threading.Event()
        self.ready = threading.Event()
        """Set once watching has begun, so that no edit can be missed."""
        self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def pass_over_own_change(self) -> None:
        """The window has changed the player's mods, and is about to load them as they are now."""
        self._loaded = stamps([self._home / "mods"])

    def edits(self, *in_use: Catalog) -> set[Edit]:
        """The edits since the last call. Raises, once, if the system cannot watch files.

        With catalogs, an edit that touches none of the mods that they have on is `UNUSED_MODS`.
        """
        edits, mods = set(), self._home / "mods"
        # Counted first, so that the stamps are newer than every edit that they are to judge.
        count = self._seen.qsize()
        if count and self._loaded is not None and self._loaded != stamps([mods]):
            self._loaded = None
        for _ in range(count):
            if isinstance(seen := self._seen.get(), GlowsnakeError):
                raise seen
            edit, path = seen
            is_loaded = self._loaded is not None and path.is_relative_to(mods)
            if edit is Edit.MODS and is_loaded and len(path.relative_to(mods).parts) <= DEEPEST:
                continue
            if edit is Edit.MODS and in_use and edit not in edits and not _touches(path, in_use):
                edit = Edit.UNUSED_MODS
            edits.add(edit)
        return edits

    def _watch(self) -> None:
        import watchfiles

        # Watch the whole home folder, since the config and `mods` may not exist yet.
        with suppress(OSError):
            self._home.mkdir(parents=True, exist_ok=True)
        outside = [root for root in self._roots if not root.is_relative_to(self._home)]
        links = self._links()
        behind, looked = stamps(links), 0.0
        try:
            for changes in watchfiles.watch(
                *filter(os.path.exists, [self._home, *outside]),
                watch_filter=None,
                debounce=300,
                stop_event=self._stop,
                rust_timeout=100,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                self.ready.set()
                edited = [
                    (Path(name), change is not watchfiles.Change.modified)
                    for change, name in changes
                    if not any(Path(name).is_relative_to(link) for link in links)
                ]
                if changes or time.monotonic() > looked + _LOOK_BEHIND_LINKS_S:
                    links = self._links() if changes else links
                    before, behind, looked = behind, stamps(links), time.monotonic()
                    edited += [
                        (path, path not in before or path not in behind)
                        for path, _ in before.items() ^ behind.items()
                    ]
                for path, came_or_went in edited:
                    if edit := self._sort(path, came_or_went=came_or_went):
                        self._seen.put((edit, path))
        except (OSError, RuntimeError) as error:
            self._seen.put(
                GlowsnakeError(
                    in_english("Edits to mods will need a restart: {reason}", reason=error)
                )
            )

    def _links(self) -> list[Path]:
        named = [*self._home.glob("[cC][oO][nN][fF][iI][gG].[tT][oO][mM][lL]"), *self._roots]
        inside = (link for root in self._roots for link in links_in(root))
        return [*filter(os.path.islink, named), *inside]

    def _sort(self, path: Path, *, came_or_went: bool) -> Edit | None:
        if path.parent == self._home and path.name.casefold() in (CONFIG, TRUST):
            return Edit.CONFIG
        root = next((root for root in self._roots if path.is_relative_to(root)), None)
        if root is None:
            return None
        parts = path.relative_to(root).parts
        if any(part.startswith((".", "~$")) or part.casefold() in _NOT_THE_MOD for part in parts):
            return None
        root_is_a_mod = (root / "mod.toml").exists()
        within_the_mod = parts if root_is_a_mod else parts[1:]  # a mod may be called tests
        if "tests" in within_the_mod:
            return None
        inside_a_mod = len(parts) > 1 or root_is_a_mod
        is_its_font = path.parent.name.lower() == "locale" and path.suffix.lower() in _FONTS
        if is_its_font or path.suffix.lower() == ".po":
            return Edit.TRANSLATIONS
        if inside_a_mod and path.name.lower() == "locale":
            return Edit.TRANSLATIONS
        if path.suffix.lower() in _SUFFIXES:
            return Edit.MODS
        # A moved folder gives no events for its files, and a deleted one may have been a mod.
        gone = not os.path.lexists(path) and (len(parts) <= 1 or not path.suffix)
        scratch = path.name.isdigit() or path.name.endswith(("~", ".tmp"))  # editors' own files
        folder = path.is_dir() or (gone and not scratch)
        return Edit.MODS if came_or_went and folder else None
