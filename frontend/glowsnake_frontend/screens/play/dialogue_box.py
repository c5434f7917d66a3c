"""The box in which a line of dialogue is shown."""

from glowsnake import SceneChoice
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import nicknames, snake_name, tr, tr_content
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter

SKIP_KEY = "tab"
_WIDEST, _SIZE, _PITCH, _PORTRAIT, _MOST_LINES = 860, 21, 30, 76, 7


def draw_dialogue(paint: Painter, line: SceneChoice, *, ours: bool) -> list[Box]:
    """Returns where a click goes on, and where it skips."""
    scene, voice = paint.frame.animation.scene, line.options[0]
    names, color = nicknames(scene.snakes), rgb(voice.color)
    text, speaker = tr_content(line.text, names), tr_content(line.title, names)
    room = paint.window.inset(40, 0).trim(top=paint.board.top + 12, bottom=62).place(width=_WIDEST)
    indent = _PORTRAIT + 20 if voice.icon else 0
    rows = max(len(paint.wrap(text, _SIZE, room.width - 52 - indent, most=_MOST_LINES)), 2)
    heights = (26 if speaker else 0, rows * _PITCH, 24)
    box = room.place(height=sum(heights) + 44, y=_side_away_from(paint, line.seat))
    paint.glowing.box(box, color, 0.8, radius=16, outline=2, fill=0)
    paint.box(box.inset(2), mix(paint.background, color, 0.05), 0.97, radius=14)

    inner = box.trim(left=26, top=20, right=26, bottom=12)
    if voice.icon:
        ring = inner.place(_PORTRAIT, _PORTRAIT, x=START, y=START)
        paint.box(ring, color, 0.6, radius=_PORTRAIT / 2, outline=1.5, fill=0.1)
        paint.icon(ring, voice.icon, _PORTRAIT * 0.6, color)
    name, words, foot = inner.trim(left=indent).column(*heights, gap=6)
    paint.text(name, speaker.upper(), 16, mix(color, paint.ink, 0.2), bold=True, spacing=2)
    paint.paragraph(words, text, _SIZE, pitch=_PITCH, y=START)
    if ours:
        above_the_buttons = paint.window.trim(bottom=paint.window.bottom - paint.footer.top)
        return [above_the_buttons.box, *_draw_hints(paint, foot, can_skip=line.lines_left > 0)]
    reader = next((snake_name(each) for each in scene.snakes if each.seat == line.seat), "")
    paint.text(foot, tr("{name} is reading.", name=reader), 14, paint.dim, align=RIGHT)
    return []


def _side_away_from(paint: Painter, seat: int) -> float:
    """The box keeps clear of the reader's snake."""
    scene = paint.frame.animation.scene
    cells = next((each.body for each in scene.snakes if each.seat == seat), ())
    return START if cells and cells[0][1] > scene.size[1] * 0.6 else END


def _draw_hints(paint: Painter, foot: Area, *, can_skip: bool) -> list[Box]:
    hints = [(SKIP_KEY, tr("Skip"))] * can_skip + [("enter", tr("Continue"))]
    caps = [paint.frame.key_cap(key) for key, _ in hints]
    widths = [paint.measure(cap, 12, bold=True) + 16 for cap in caps]
    wholes = (w + 10 + paint.measure(hint[1], 14) for w, hint in zip(widths, hints, strict=True))
    parts = foot.row(*wholes, gap=22, align=END)
    for part, cap, width, (_, meaning) in zip(parts, caps, widths, hints, strict=True):
        key, label = part.row(width, REST, gap=8)
        paint.box(key.inset(0, 1), paint.dim, 0.7, radius=5, outline=1, fill=0.1)
        paint.text(key, cap, 12, paint.soft(0.7), align=MIDDLE, bold=True)
        paint.text(label, meaning, 14, paint.soft(0.5))
    return [parts[0].inset(-8).box] * can_skip
