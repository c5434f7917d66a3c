"""`Piece`: the entry of a draft that is being worked on, and the ways to change it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from glowsnake import GlowsnakeError, Player, tools
from glowsnake.blocks import Action, Open

from . import document, drafts, naming
from .document import Place, at
from .drafts import MANIFEST, Draft, Files
from .kinds import KINDS
from .shapes import Shape, shapes_of
from .trials import Trial, trial_of


def link_to(draft: Draft, kind: str, number: int = 0) -> Open:
    """The entry is counted, and not named, since a new one's key follows its name."""
    return Open("bench", {"draft": draft.root.name, "kind": kind, "number": number})


def entries_in(tables: dict[str, Any]) -> list[tuple[str, int, str, dict[str, Any]]]:
    """The kind, number, key and table of each entry that the workshop has a form for."""
    return [
        (kind, number, key, table)
        for kind in KINDS
        if isinstance(tables.get(kind), dict)
        for number, (key, table) in enumerate(tables[kind].items())
        if isinstance(table, dict)
    ]


def name_of(key: str, table: dict[str, Any]) -> str:
    return str(table.get("name") or key.replace("_", " ").capitalize())[:200]


class NoEntryError(GlowsnakeError):
    """The file has no entry of that kind and number."""


class Piece:
    """It is as the draft was when it was made, so each page and each press makes its own."""

    def __init__(self, player: Player, draft: Draft) -> None:
        self.player, self.catalog, self.draft = player, player.catalog, draft
        self.tables = document.read(draft.files.get(MANIFEST, b""))
        self.kind: str = player.state["kind"]
        wanted = (self.kind, player.state["number"])
        found = [each for each in entries_in(self.tables) if each[:2] == wanted]
        if not found:
            raise NoEntryError("mod.toml no longer has this entry.")
        _, _, self.key, self.own = found[0]
        self.mod_id = str(at(self.tables, ("mod", "id")) or tools.id_from(draft.folder.name))
        self.shapes = shapes_of(self.catalog)

    @cached_property
    def inherited(self) -> dict[str, Any]:
        """What it has from the entries that it extends."""
        table: dict[str, Any] = {}
        parent, passed = self.own.get("extends"), {self.key}
        while isinstance(parent, str):
            key = parent.removeprefix(f"{self.mod_id}:")
            sibling = None if key in passed else at(self.tables, (self.kind, key))
            if not isinstance(sibling, dict):
                return dict(document.merged(self._table_of(parent), table))
            table, parent = document.merged(sibling, table), sibling.get("extends")
            passed.add(key)
        return table

    def _table_of(self, name: str) -> dict[str, Any]:
        try:
            full_id = self.catalog.get(self.kind, name).id
            return tools.explain(self.catalog, f"{self.kind}.{full_id}")[0].table
        except GlowsnakeError:  # the trial reports it
            return {}

    @cached_property
    def entry(self) -> dict[str, Any]:
        return dict(document.merged(self.inherited, self.own))

    @property
    def name(self) -> str:
        return name_of(self.key, self.own)

    @cached_property
    def trial(self) -> Trial:
        return trial_of(self.catalog, self.draft, self.mod_id, self.kind, self.key, self.entry)

    def value(self, place: Place) -> Any:
        return at(self.entry, place)

    def shape(self, place: Place) -> Shape:
        shape = self.shapes.shape(self.shapes.of_kind(self.kind), self.entry)
        for end, step in enumerate(place, 1):
            schema, value = self.shapes.inside(shape, step), self.value(place[:end])
            shape = self.shapes.shape(schema, None if value is False else value)
        return shape

    def names_of(self, kind: str) -> dict[str, str]:
        """What can be named: the words for each entry, by the name to write."""
        kinds = ("food", "tile") if kind == "item" else (kind,)
        own = [key for each in kinds for key in document.table_at(self.tables, (each,))]
        entries = {k: v for each in kinds for k, v in self.catalog.content(each).items()}
        keys = [*own, *(full_id.partition(":")[2] for full_id in entries)]
        names = {}
        for full_id, entry in entries.items():
            mod, _, key = full_id.partition(":")
            if mod != self.mod_id:
                is_plain = self._is_built_in(mod) and keys.count(key) == 1
                names[key if is_plain else full_id] = entry.name
        return names | {key: name_of(key, {}) for key in own}

    def _is_built_in(self, mod: str) -> bool:
        return mod not in self.catalog.mods or self.catalog.mods[mod].origin == "built-in"

    def link(self, view: str, place: Place = ()) -> Open:
        state = {key: self.player.state[key] for key in ("draft", "kind", "number")}
        return Open("bench", {**state, "view": view, "place": place})

    # Changes

    def put(self, changes: dict[Place, Any], files: Files | None = None) -> None:
        """Make one step for undo. None takes a key away."""
        data = self.draft.files[MANIFEST]
        for place, value in changes.items():
            data = self._with(data, place, value)
        self.draft.change(self.draft.files | (files or {}) | {MANIFEST: self._with_needs(data)})

    def _with(self, data: bytes, place: Place, value: Any) -> bytes:
        entry = (self.kind, self.key)
        for end in range(1, len(place)):
            above = place[:end]
            if isinstance(self.value(above), list) and at(self.own, above) is None:
                data = document.changed(data, (*entry, *above), self.value(above))
                break  # a list is inherited whole or not at all
        in_a_list = any(isinstance(step, int) for step in place)
        if value is None and not in_a_list and at(self.inherited, place) is not None:
            sort = self.shape(place).sort
            can_be_false = sort == "name" or self.shape(place[:-1]).sort in ("effects", "map")
            value = False if can_be_false else None
        return document.changed(data, (*entry, *place), value)

    def _with_needs(self, data: bytes) -> bytes:
        """A mod is required for as long as something of it is named."""
        before, now = (
            {mod for mod in document.mods_named(tables) if not self._is_built_in(mod)}
            for tables in (self.tables, document.read(data))
        )
        listed = at(self.tables, ("mod", "requires")) or []
        if not isinstance(listed, list):
            return data
        needs = self.catalog.mods[self.mod_id].needs if self.mod_id in self.catalog.mods else ()
        versioned = {mod for mod in needs if any(str(each).startswith(mod) for each in listed)}
        wanted = [each for each in listed if str(each) not in before - now]
        wanted += sorted(now - before - versioned - {self.mod_id, *map(str, listed)})
        if wanted == listed:
            return data
        return document.changed(data, ("mod", "requires"), wanted or None)

    def rename(self, name: str) -> None:
        """The id follows only until it is saved, since saves and other mods may name it then."""
        data = document.changed(self.draft.files[MANIFEST], (self.kind, self.key, "name"), name)
        if at(self.tables, ("mod", "name")) == self.name:
            data = document.changed(data, ("mod", "name"), name)
        if (
            self.draft.is_new
            and self.key == self.mod_id
            and (new := naming.free_id(self.catalog, name))
        ):
            data = naming.with_id(data.decode(), self.mod_id, new).encode()
        self.draft.change(self.draft.files | {MANIFEST: data})


def doing(work: Callable[[Piece, Any], Action | None]) -> Callable[[Player, Any], Action | None]:
    """An action that gets the piece as it is at the press, and tells the player if it fails."""

    def act(player: Player, value: Any) -> Action | None:
        try:
            draft = drafts.named(player.state["draft"])
            return work(Piece(player, draft), value) if draft else None
        except GlowsnakeError as error:
            player.notify(str(error), "triangle-alert", color="orange")
            return None

    return act


def putting(place: Place, meaning: Callable[[Any], Any] = lambda value: value) -> Action:
    return doing(lambda piece, value: piece.put({place: meaning(value)}))
