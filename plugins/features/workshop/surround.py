"""What is round every view of the bench: the preview, the file, the buttons and any trouble."""

from collections.abc import Callable, Sequence
from typing import Any

from glowsnake import GlowsnakeError, Player, tools
from glowsnake.blocks import Action, Back, Block, Button, Copy, Page, Preview, Start, Text

from . import drafts
from .document import Place, text_of
from .drafts import MANIFEST, Draft
from .kinds import KINDS
from .piece import Piece, doing, entries_in, link_to, name_of

_AMBER = "#ffb02e"
_LINE, _MOST_SHOWN, _MOST_COPIED = 2000, 10_000, 200_000


def warning(words: str) -> Text:
    return Text(words[:_LINE], size="small", color=_AMBER, icon="triangle-alert")


def page(piece: Piece, rows: Sequence[Block | str]) -> Page:
    draft, side = piece.draft, list[Any]()
    if draft.trouble:
        side += [warning("Your last change is not on the disk. Do not quit until this is gone.")]
        side += [warning(draft.trouble)]
    else:
        trial = piece.trial
        side += [Preview(trial.to_watch, close=True)] if trial.to_watch else []
        side += [Text("It has a mistake", color=_AMBER, size="large")] if trial.mistakes else []
        side += map(warning, (*trial.mistakes, *trial.warnings)[:5])
    return Page(
        rows,
        title=piece.name,
        subtitle="A draft. It is kept if you leave, and Save puts it in your games."
        if draft.unsaved
        else "Saved among your mods.",
        side=[*side, *_file(draft)],
        buttons=[
            Button("Try it", doing(_try), key="t"),
            Button("Copy code", doing(_copy_code), key="c"),
            Button("Save", doing(_save), key="ctrl+s"),
            *_steps(draft),
        ],
    )


def _steps(draft: Draft) -> list[Button]:
    """Undo is always enabled, since a field may make its change only as that is pressed."""
    return [
        Button("Undo", _on_draft(lambda _, draft: draft.undo()), key="ctrl+z"),
        Button(
            "Redo",
            _on_draft(lambda _, draft: draft.redo()),
            key="ctrl+y",
            enabled=bool(draft.later),
        ),
    ]


def _file(draft: Draft) -> list[Text]:
    text = text_of(draft.files.get(MANIFEST, b""))
    shown = text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}…"
    parts = [part[:_LINE] for part in shown.split("\n\n")[:200] if part.strip()]
    return [Text(part, size="small") for part in parts]


def _on_draft(work: Callable[[Player, Draft], Action | None]) -> Action:
    """Unlike `doing`, it needs no entry that can be read."""

    def act(player: Player) -> Action | None:
        try:
            draft = drafts.named(player.state["draft"])
            return work(player, draft) if draft else None
        except GlowsnakeError as error:
            player.notify(str(error), "triangle-alert", color=_AMBER)
            return None

    return act


def _check(piece: Piece) -> None:
    piece.draft.keep()
    if fault := piece.draft.trouble or next(iter(piece.trial.mistakes), ""):
        raise GlowsnakeError(fault)


def _try(piece: Piece, _: None) -> Start:
    _check(piece)
    if not piece.trial.to_play:
        raise GlowsnakeError("It cannot be tried, since it or something that it needs is off.")
    return piece.trial.to_play


def _save(piece: Piece, _: None) -> None:
    _check(piece)
    if piece.draft.unsaved:
        if not piece.draft.saved_as and piece.mod_id in piece.catalog.mods:
            raise GlowsnakeError(f'There is a mod "{piece.mod_id}". Give this one another name.')
        piece.draft.save(piece.mod_id)
        is_a_copy = "extends" in piece.own and piece.kind in ("tile", "creature")
        piece.player.notify("Saved." if is_a_copy else KINDS[piece.kind].saved, "check")


def _copy_code(piece: Piece, _: None) -> Copy:
    """It is saved first, since whoever sends a thing wants to have it too."""
    _save(piece, None)
    code, player = tools.share_code(drafts.mods_folder() / piece.draft.saved_as), piece.player
    player.notify("Send the code to a friend, who pastes it into the game.", "send")
    if code.needs:
        words = player.translate("Your friend needs these too: {mods}", mods=", ".join(code.needs))
        player.notify(words, "puzzle")
    return Copy(code.text)


def removing(place: Place) -> Action:
    def remove(piece: Piece, _: None) -> Back:
        piece.put({place: None})
        return Back()

    return doing(remove)


def other_entries(piece: Piece) -> list[Block]:
    draft = piece.draft
    rows: list[Block] = [
        Button(name_of(key, table), link_to(draft, kind, n), aside=KINDS[kind].name)
        for kind, n, key, table in entries_in(piece.tables)[:50]
        if (kind, key) != (piece.kind, piece.key)
    ]
    return [Text("Also in this mod", size="small"), *rows] if rows else []


def file_rows(piece: Piece) -> list[Block]:
    draft = piece.draft
    copy = Copy(text_of(draft.files[MANIFEST])[:_MOST_COPIED])
    rows: list[Block] = [Button("Copy the text of mod.toml", copy, icon="file-text")]
    if draft.saved_as and draft.unsaved:
        back = _on_draft(lambda _, draft: draft.revert())
        rows.append(Button("Go back to what is saved", back, icon="history"))
    return rows


def clash_page(draft: Draft) -> Page:
    def keep_mine(player: Player, draft: Draft) -> None:
        words = player.translate("The other one is kept in {folder}", folder=str(draft.keep_mine()))
        player.notify(words, "archive")

    return Page(
        [
            Text("This mod was changed outside the workshop too.", color=_AMBER),
            Text(", ".join(draft.clashes)[:_LINE], size="small", icon="file-text"),
            Button(
                "Keep what I did here",
                _on_draft(keep_mine),
                hint="A copy of the other one is kept.",
            ),
            Button(
                "Take the changed file",
                _on_draft(lambda _, draft: draft.take_theirs()),
                hint="Undo brings back what you did here.",
            ),
        ],
        side=_file(draft),
    )


def empty_page(draft: Draft) -> Page:
    words = "Its mod.toml has nothing here that the workshop has a form for."
    return Page([words], side=_file(draft), buttons=_steps(draft))


def unreadable_page(draft: Draft, why: str) -> Page:
    folder = drafts.mods_folder() / draft.saved_as if draft.saved_as else draft.folder
    return Page(
        [
            Text("It has a mistake", color=_AMBER, size="large"),
            warning(why),
            "Mend this file in a text editor, and the workshop will follow.",
            Text(str(folder / MANIFEST)[:_LINE], size="small"),
        ],
        side=_file(draft),
        buttons=_steps(draft),
    )
