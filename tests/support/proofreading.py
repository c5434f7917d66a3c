"""A made-up language that is 40% longer than English, and a check of all that a frame writes."""

import itertools
import math
import re
from typing import NamedTuple

from glowsnake.tools.templates import write_catalog
from glowsnake_frontend.text.language import now

_MARKED = str.maketrans("aeiouyAEIOUY", "äéîöüýÄÉÎÖÜÝ")
_PLACEHOLDER = re.compile(r"(\{[^{}]+\})")


def stretched(english):
    """Every vowel gets an accent, and letters are doubled evenly until it is 40% longer."""
    pieces = _PLACEHOLDER.split(english)
    own = "".join(pieces[::2])
    share = math.ceil(len(own) * 0.4) / max(sum(map(str.isalpha, own)), 1)
    counter = itertools.count()

    def doubled(found):
        number = next(counter)
        return found[0] * (1 + int((number + 1) * share + 1e-9) - int(number * share + 1e-9))

    pieces[::2] = [re.sub("[A-Za-z]", doubled, each).translate(_MARKED) for each in pieces[::2]]
    return "".join(pieces)


def write_pseudo_language(path, messages):
    write_catalog(path, messages, "eo")
    text = path.read_text("utf-8")
    entry = re.compile(r'^msgid "(.+)"\n(msgid_plural "(.+)"\n)?(msgstr.*\n)+', re.M)

    def filled(found):
        one, many = found[1], found[3]
        if not many:
            return f'msgid "{one}"\nmsgstr "{stretched(one)}"\n'
        forms = f'msgstr[0] "{stretched(one)}"\nmsgstr[1] "{stretched(many)}"\n'
        return f'msgid "{one}"\n{found[2]}{forms}'

    path.write_text(entry.sub(filled, text), "utf-8")


class Written(NamedTuple):
    text: str
    layer: object
    left: float
    right: float
    y: float
    size: float


class Proofreader:
    """Watches every layer. `faults` has what was cut, stuck out of its box, or overlapped."""

    def __init__(self, monkeypatch, renderer):
        from glowsnake_frontend.render.overlay.layer import Layer  # it needs a window

        for painter in "_draw_glow", "_draw_board", "_paint":
            monkeypatch.setattr(renderer, painter, lambda *_, **__: None)  # laying out is enough
        monkeypatch.setattr(renderer._floor, "draw", lambda *_, **__: None)
        self.faults, self.texts = set(), set()
        self._written, self._boxes, self._spoilt = [], [], {}
        text, wrap, box = Layer.text, Layer.wrap, Layer.box

        def noting_text(layer, words, x, y, size, color, opacity=1.0, **how):
            lines, line = [], layer._fonts.line
            layer._fonts.line = lambda *given: lines.append(line(*given)) or lines[-1]
            width = text(layer, words, x, y, size, color, opacity, **how)
            layer._fonts.line = line
            if opacity > 0.2 and now(words).strip():
                self.texts.add(now(words))
                if whole := self._spoilt.get(words):
                    self.faults.add(f"cut or split in a word: {whole}")
                if lines[-1].cut:
                    self.faults.add(f"cut: {now(words)}")
                if "scale" not in how:  # else it moves over the board, where anything may meet
                    left = x - width * how.get("align", 0)
                    self._written.append(Written(now(words), layer, left, left + width, y, size))
            return width

        def noting_wrap(layer, words, *more, **most):
            lines = wrap(layer, words, *more, **most)
            self._spoilt.pop(lines[-1], None)
            if " ".join(lines).split() != now(words).split():
                self._spoilt[lines[-1]] = now(words)  # it counts if it is then written
            return lines

        def noting_box(layer, left, top, width, height, color, opacity=1.0, **how):
            if how.get("outline") and opacity > 0.1:
                self._boxes.append((left, top, left + width, top + height))
            box(layer, left, top, width, height, color, opacity, **how)

        monkeypatch.setattr(Layer, "text", noting_text)
        monkeypatch.setattr(Layer, "wrap", noting_wrap)
        monkeypatch.setattr(Layer, "box", noting_box)

    def read(self, draw, width):
        """Check the frame that `draw` lays out in a window of this width."""
        self._written.clear()
        self._boxes.clear()
        self._spoilt.clear()
        draw()
        for one in self._written:
            middle = (one.left + one.right) / 2
            around = [b for b in self._boxes if b[0] < middle < b[2] and b[1] < one.y < b[3]]
            for left, _, right, _ in [(0, 0, width, 0), *around]:
                if one.left < left - 1 or one.right > right + 1:
                    self.faults.add(f"out of its box: {one.text}")
        for one, other in itertools.combinations(self._written, 2):
            level = abs(one.y - other.y) < (one.size + other.size) * 0.3
            crossing = one.left < other.right - 1 and other.left < one.right - 1
            if level and crossing and one.layer is other.layer:  # a tooltip may cover others
                self.faults.add(f"overlap: {one.text} | {other.text}")
