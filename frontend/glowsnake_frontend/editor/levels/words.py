"""The tools' names, and the line that says what to do next."""

from glowsnake_frontend.editor.levels.tools import Tool, Tools
from glowsnake_frontend.text.language import joined, tr, tr_later

TOOLS = {
    Tool.DRAW: (tr_later("Draw"), "pencil"),
    Tool.ERASE: (tr_later("Erase"), "eraser"),
    Tool.LINE: (tr_later("Line"), "slash"),
    Tool.BOX: (tr_later("Box"), "square"),
    Tool.FILL: (tr_later("Fill"), "paint-bucket"),
    Tool.SELECT: (tr_later("Select"), "square-dashed-mouse-pointer"),
    Tool.SNAKE: (tr_later("Snakes"), "worm"),
    Tool.SCROLL: (tr_later("Scroll"), "hand"),
}

_BY_MOUSE = {
    Tool.DRAW: tr_later("Click or drag to draw. A right click erases."),
    Tool.ERASE: tr_later("Click or drag to erase."),
    Tool.LINE: tr_later("Drag from one end to the other."),
    Tool.BOX: tr_later("Drag from corner to corner."),
    Tool.FILL: tr_later("Click an area to fill it."),
    Tool.SELECT: tr_later("Drag round some cells, then drag them elsewhere."),
    Tool.SNAKE: tr_later("Drag from its tail to its head."),
    Tool.SCROLL: tr_later("Drag the board. The wheel zooms."),
}
_BY_KEY = {
    Tool.DRAW: tr_later("{key}: draw"),
    Tool.ERASE: tr_later("{key}: erase"),
    Tool.FILL: tr_later("{key}: fill"),
    Tool.SNAKE: tr_later("{key}: begin at the tail"),
    Tool.SCROLL: tr_later("The board follows the cursor."),
}
_KEYS = tr_later("Page Up, Down: choose  ·  1–9: tools  ·  Tab: buttons")
_PAD = tr_later("Shoulders: choose  ·  Y: next tool  ·  Start: try it  ·  Back: buttons")


def snake(seat: int) -> str:
    return tr("Snake {number}", number=seat + 1) if seat else tr("Your snake")


def help_for(tools: Tools, *, by_mouse: bool, by_pad: bool) -> str:
    if by_mouse:
        return tr("Put it where you want it.") if tools.carrying else tr(_BY_MOUSE[tools.tool])
    key, cancel = ("A", "B") if by_pad else (tr("Enter"), tr("Esc"))
    if tools.busy:
        return tr("Move, then {key} to finish. {cancel} cancels.", key=key, cancel=cancel)
    if tools.selection:
        first = tr("{key} inside it: move it", key=key)
    else:
        first = tr(_BY_KEY.get(tools.tool, tr_later("{key}: begin here")), key=key)
    return joined("  ·  ", (first, tr(_PAD if by_pad else _KEYS)))
