"""Turns an SVG or a PNG into an icon's pixels. The worker imports it, so it needs no window."""

import io
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 96
LARGE_SIDE = 1024
LARGE, FONT, WORDS = b"\0large", b"\0font", b"\0words"
"""In front of a file that the worker is to draw as something other than an icon."""
_FRAMES = b"glFr\x89PNG"
"""Opens the chunk in which the core has put an animation's frames."""
_MOST_FRAMES = 256
_FONT = "Chakra Petch"
_NEAR_BLACK = 0.21  # drawing programs' "black" is often #231f20 or #333


def rasterise(picture: bytes) -> bytes:
    """Premultiplied RGBA pixels, `SIDE` by `SIDE`, with the picture in the middle."""
    image = _draw_png(picture, SIDE) if picture.startswith(b"\x89PNG") else _draw_icon(picture)
    return _in_a_square(image)


def rasterise_frames(picture: bytes) -> bytes:
    """As `rasterise`. Each frame of an animation follows: its time in two bytes, and pixels."""
    from PIL import Image, ImageSequence

    parts = [rasterise(picture)]
    if count := frames_in(picture):
        start = picture.rindex(_FRAMES)
        inner = picture[start + 4 : start + 4 + int.from_bytes(picture[start - 4 : start])]
        frames = ImageSequence.Iterator(Image.open(io.BytesIO(inner), formats=["PNG"]))
        for frame in islice(frames, count):
            ms = min(max(round(frame.info.get("duration", 0)), 1), 2**16 - 1)
            parts += [ms.to_bytes(2), _in_a_square(_scaled(frame, SIDE))]
    return b"".join(parts)


def frames_in(picture: bytes) -> int:
    """How many frames `rasterise_frames` gives at most. 0 for a still picture."""
    start = picture.rfind(_FRAMES) if picture.startswith(b"\x89PNG") else -1
    if start < 0 or (control := picture.find(b"acTL", start)) < 0:
        return 0
    return min(int.from_bytes(picture[control + 4 : control + 8]), _MOST_FRAMES)


def without_frames(picture: bytes) -> bytes:
    return picture[: picture.index(_FRAMES) - 4]


def _in_a_square(image: "Image") -> bytes:
    from PIL import Image

    square = Image.new("RGBa", (SIDE, SIDE))
    square.paste(image, ((SIDE - image.width) // 2, (SIDE - image.height) // 2))
    return square.tobytes()


def rasterise_large(picture: bytes) -> bytes:
    """Its width and its height in two bytes each, then premultiplied RGBA pixels."""
    draw = _draw_png if picture.startswith(b"\x89PNG") else _draw_svg
    image = draw(picture, LARGE_SIDE)
    return image.width.to_bytes(2) + image.height.to_bytes(2) + image.tobytes()


def _draw_png(picture: bytes, side: int) -> "Image":
    from PIL import Image  # slow to import, and the first frame has no icons

    return _scaled(Image.open(io.BytesIO(picture), formats=["PNG"]), side)


def _scaled(image: "Image", side: int) -> "Image":
    from PIL import Image

    if image.mode.startswith("I"):  # converting 16-bit grey would clip it, not scale it
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA").convert("RGBa")
    scale = side / max(image.size)
    size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
    if scale <= 1:
        return image.resize(size, Image.Resampling.HAMMING)
    # Repeating each pixel keeps a sprite crisp. Averaging then keeps its pixels equally wide.
    times = (4 if side == SIDE else 1) * -(-side // max(image.size))
    image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    return image.resize(size, Image.Resampling.BOX)


def _draw_svg(picture: bytes, side: int) -> "Image":
    import fontpkg_chakra_petch
    import resvg_py
    from PIL import Image

    drawn = resvg_py.svg_to_bytes(
        svg_string=picture.decode("utf-8-sig"),
        width=side,
        height=side,
        dpi=96,
        style_sheet="svg { color: white }",
        # All text is in the game's own font, so that it looks the same on every machine.
        skip_system_fonts=True,
        font_dirs=[str(fontpkg_chakra_petch.ROOT / "files")] if b"text" in picture else None,
        font_family=_FONT,
        serif_family=_FONT,
        sans_serif_family=_FONT,
        cursive_family=_FONT,
        fantasy_family=_FONT,
        monospace_family=_FONT,
    )
    return Image.open(io.BytesIO(bytes(drawn))).convert("RGBA").convert("RGBa")


def _draw_icon(picture: bytes) -> "Image":
    from PIL import Image, ImageChops

    image = _draw_svg(picture, SIDE)
    *colors, alpha = image.split()
    dark = alpha.point(lambda level: int(level * _NEAR_BLACK) + 1)
    if any(ImageChops.subtract(color, dark).getbbox() for color in colors):
        return image
    return Image.merge("RGBa", [alpha] * 4)  # white, which takes the entry's colour
