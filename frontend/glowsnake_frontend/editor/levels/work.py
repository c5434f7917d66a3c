"""A level that is open: its drawing, its file, and the draft that holds what is not saved."""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import tomlkit

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake.blocks import Start
from glowsnake.internal import Body
from glowsnake_frontend.editor.levels import level_text, mod_files
from glowsnake_frontend.editor.levels.drawing import Drawing, Piece
from glowsnake_frontend.editor.levels.level_text import as_list, entry_in, mod_of, picture_in
from glowsnake_frontend.editor.levels.things import Things
from glowsnake_frontend.editor.levels.tools import Tool, Tools
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.text.language import in_english, tr_content

NEW_SIZE = (24, 16)
UNNAMED = in_english("My level")
_LOOKS = ("extends", "mods", "walls", "theme", "colors")


def shown_name(name: str) -> str:
    """A name that the player has given is not translated."""
    return tr_content(UNNAMED) if name in ("", UNNAMED) else name


def draft_file(name: str) -> Path:
    """It is the level's `mod.toml` as saving would write it."""
    return glowsnake.home() / "drafts" / f"{mod_of(name)}.toml"


def draft_names() -> list[str]:
    files = draft_file("").parent.glob(draft_file("*").name)
    return sorted(file.stem.removeprefix(mod_of("")) for file in files)


def seats_with(rivals: int, base: Any) -> list[str]:
    """A player, and so many of the ruleset's own rival. An empty name is the default AI."""
    rival = next((seat for seat in (base.seats if base else ()) if seat != HUMAN), "")
    return [HUMAN, *[rival] * rivals]


class Work:
    def __init__(self, session: Session, drawing: Drawing, name: str = "") -> None:
        """`name` is the level's short name, if it has a file or a draft."""
        self._session = session
        self.name = name or f"draft_{secrets.token_hex(4)}"
        self.tools = Tools(drawing)
        self.saved: Drawing | None = None
        """As its file was when it was last read or written. None if it has no file."""
        self._start: Drawing | None = drawing
        self._drafted = drawing
        self._known_bytes = self._file_bytes()
        self._draft_is_stale = False
        """Its file was edited after the draft that it was opened from, so saving undoes that."""
        self._trial_folder: TemporaryDirectory[str] | None = None
        """It lasts until the next trial, since a catalog reads pictures as they are needed."""
        self._things: tuple[object, Things] | None = None

    @classmethod
    def new(cls, session: Session) -> "Work":
        rules = level_text.extending(session.catalog.get("ruleset")) | {"seats": [HUMAN]}
        row = NEW_SIZE[1] // 2
        snake = Body([(x, row) for x in range(6, 2, -1)], "RRRR")
        return cls(session, Drawing(NEW_SIZE, snakes={0: snake}).with_rules(rules))

    @classmethod
    def open(cls, session: Session, name: str) -> "Work":
        """A level that the editor has made. If it has a draft, undo leads back to the file."""
        file, draft = mod_files.file_of(mod_of(name)), draft_file(name)
        has_draft = draft.is_file()
        saved = _read(session, file, name) if file.is_file() or not has_draft else None
        work = cls(session, saved or _read(session, draft, name), name)
        work.saved = work._start = saved
        if saved and has_draft:
            work.tools.do(_read(session, draft, name))
            work._draft_is_stale = file.stat().st_mtime_ns > draft.stat().st_mtime_ns
        work._drafted = work.drawing
        return work

    @classmethod
    def copy_of(cls, session: Session, level: Any) -> "Work":
        """Of any level, with the rules that it is played by."""
        catalog, default = session.catalog, session.catalog.get("ruleset")
        own = (each for each in catalog.content("ruleset").values() if each.level == level.id)
        rules = level_text.extending(next(own, default))
        things = Things(session, level.picture.size, rules)
        drawing = level_text.drawing_of(level.picture, catalog.legend(level.id), things)
        keys = {key: level[key] for key in things.keys}
        drawing = level_text.with_figures_of(drawing, keys, things, level.id.partition(":")[0])
        return cls(session, drawing.with_rules(rules))

    @classmethod
    def of_board(cls, session: Session, game: Game, board: Draft) -> "Work":
        """A game's board as it stands. On one of the player's levels, it is an edit of that."""
        level = session.catalog.content("level").get(board.level)
        name = board.level.partition(":")[2]
        if board.level == f"{mod_of(name)}:{name}" and name in mod_files.names_of("level"):
            work = cls.open(session, name)
        else:
            work = cls.copy_of(session, level) if level else cls(session, Drawing(game.size))
            base = game.catalog.content("ruleset").get(game.rules.id)
            drawing = work.drawing.with_rules(level_text.extending(base))
            work = cls(session, drawing)
        before = work.drawing.resized(game.size)
        ground = _ground_of(game, board)
        bare = replace(before, ground={}).without(ground.keys() & before.snake_cells)
        work.tools.do(replace(bare, ground=ground))
        return work

    @property
    def drawing(self) -> Drawing:
        return self.tools.drawing

    @property
    def unsaved(self) -> bool:
        return self.drawing is not self._start and self.drawing != self._start

    @property
    def things(self) -> Things:
        drawing = self.drawing
        key = (self._session.catalog, drawing.size, [drawing.rules.get(each) for each in _LOOKS])
        if not self._things or self._things[0] != key:
            self._things = key, Things(self._session, drawing.size, drawing.rules)
        return self._things[1]

    @property
    def needs(self) -> list[str]:
        return level_text.needed_mods(self.drawing, self.things.catalog, mod_of(self.name))

    def seat_the_drawn_snake(self) -> None:
        """Call it as a stroke ends. If that draws a snake with no seat, it adds the seat too."""
        tools, base = self.tools, self.things.base
        seats = as_list(self.drawing.rules.get("seats", base.seats if base else ()))
        if tools.busy and tools.tool is Tool.SNAKE and tools.seat >= max(len(seats), 1):
            more = seats_with(tools.seat, base)[len(seats) :]
            tools.shown = tools.shown.with_rules({"seats": [*seats, *more]})

    @property
    def _file(self) -> Path:
        return mod_files.file_of(mod_of(self.name))

    def _text(self, name: str, *, from_file: bool) -> bytes:
        document = mod_files.read_document(self._file) if from_file else tomlkit.document()
        drawing = replace(self.drawing, name=self.drawing.name or UNNAMED)
        if not from_file:
            drawing = drawing.with_rules({"name": None, "level": None})
        level_text.write(document, name, self.saved if from_file else None, drawing, self.things)
        return mod_files.as_bytes(document)

    @property
    def _has_file(self) -> bool:
        return bool(self.saved) and self._file.is_file()

    def _file_bytes(self) -> bytes | None:
        with suppress(OSError):
            return self._file.read_bytes()
        return None

    @property
    def _is_edited_by_hand(self) -> bool:
        return self._has_file and self._file_bytes() != self._known_bytes

    def keep_draft(self) -> None:
        """Write what is unsaved where the next start finds it, unless that has been done."""
        if self._drafted is self.drawing:
            return
        self._drafted = self.drawing
        if not self.unsaved:
            self.drop_draft()
            return
        try:
            text = self._text(self.name, from_file=self._has_file)
        except GlowsnakeError:  # the file is being edited by hand
            text = self._text(self.name, from_file=False)
        glowsnake.write_atomically(draft_file(self.name), text)

    def drop_draft(self) -> None:
        self._drafted = self.drawing
        with suppress(OSError):
            draft_file(self.name).unlink()

    def follow_file(self) -> None:
        """Take in edits that were made by hand, if the editor has none of its own."""
        if self._is_edited_by_hand and not (self.unsaved or self.tools.busy):
            with suppress(GlowsnakeError):  # the reload has already said what is wrong
                self.tools.do(_read(self._session, self._file, self.name))
                self.saved = self._start = self.drawing
                self._known_bytes = self._file_bytes()

    @property
    def clashes(self) -> bool:
        """Whether the board has been changed both here and in the file."""
        if self._draft_is_stale and self.unsaved:
            return True
        if not (self.saved and self._is_edited_by_hand):
            return False
        theirs = _read(self._session, self._file, self.name)
        return _board(self.saved) not in (_board(theirs), _board(self.drawing))

    def save(self, title: str | None = None) -> None:
        """With a `title`, as a new level. An empty one stands for the usual name."""
        if title is None:
            name, text = self.name, self._text(self.name, from_file=self._has_file)
        else:
            self.tools.history.rename(title or UNNAMED)
            name = mod_files.free_name(self._session.catalog, "level", title)
            text = self._text(name, from_file=False)
        glowsnake.write_atomically(mod_files.file_of(mod_of(name)), text)
        self.drop_draft()
        self.name, self._draft_is_stale = name, False
        self._known_bytes = self._file_bytes()
        self.saved = self._start = self.drawing

    def trial(self) -> Start:
        """What starts a game on the level as it is drawn. Raises if the level has a mistake."""
        mod, catalog = mod_of(self.name), self._session.catalog
        if mod in catalog.mods and catalog.mods[mod].has_code:  # code runs only where it is trusted
            if self.unsaved:
                raise GlowsnakeError(
                    in_english("This level has code, so save it before you try it.")
                )
            catalog = catalog.reload()
        else:
            files = mod_files.files_in(mod)
            files["mod.toml"] = self._text(self.name, from_file=self._has_file)
            self._trial_folder = TemporaryDirectory()
            catalog = catalog.with_folder(mod_files.write_to(self._trial_folder.name, mod, files))
        if errors := [each for each in catalog.problems if each.mod == mod and not each.warning]:
            raise GlowsnakeError(errors[0].message)
        return Start(f"{mod}:{self.name}", trial=True, catalog=catalog)

    def game(self) -> Game:
        start = self.trial()
        return cast(Catalog, start.catalog).new_game(start.ruleset)


def _read(session: Session, path: Path, name: str) -> Drawing:
    document = mod_files.read_document(path)
    rules = entry_in(document.unwrap(), "ruleset", name)
    return level_text.read(document, name, Things(session, picture_in(document, name).size, rules))


def _board(drawing: Drawing) -> object:
    """What a player sees of it. Glyphs, and the numbers of pairs, change with each saving."""
    ground = {cell: piece.id for cell, piece in drawing.ground.items()}
    heads = {seat: body.cells[0] for seat, body in drawing.snakes.items()}
    return drawing.size, ground, drawing.figures, heads


def _ground_of(game: Game, board: Draft) -> dict[tuple[int, int], Piece]:
    """The top thing of each cell, but never half a pair; and what is switched off."""
    board, ground, pairs = board.with_content_of(game), {}, dict[object, int]()
    for full_id, cell, twin in sorted(board.pieces, key=lambda piece: piece[2] is not None):
        pair = pairs.setdefault(min(cell, twin), len(pairs) + 1) if twin else 0
        ground[cell] = Piece(full_id, pair=pair)
    for each in board.absent_on(game):
        is_glyph = len(each.group) == 1
        pair = 0 if is_glyph or not each.group else pairs.setdefault(each.group, len(pairs) + 1)
        ground[each.cell] = Piece(each.id, each.group if is_glyph else "", pair)
    return ground
