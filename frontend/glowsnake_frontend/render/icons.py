"""One texture that holds every icon in use."""

import base64
import io
from collections.abc import Callable
from functools import lru_cache

import resvg_py

from glowsnake import GlowsnakeError
from glowsnake_frontend.render.gpu import Texture
from glowsnake_frontend.render.sprites import Vec4

_SLOT = 112
_MARGIN = 8  # keeps neighbours apart in the smallest mipmap
_ICON = _SLOT - 2 * _MARGIN
_COLUMNS = 8
_STRIDE = _COLUMNS * _SLOT * 4
_MOST = _COLUMNS * 128

_PLAIN = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<circle cx="12" cy="12" r="7" fill="none" stroke="white" stroke-width="2"/>
<circle cx="12" cy="12" r="3" fill="white"/></svg>"""


@lru_cache(maxsize=128)  # so that a reload draws only the icons that were edited
def _rasterise(picture: bytes) -> tuple[int, int, bytes]:
    """The width, the height and the premultiplied RGBA pixels of an SVG or a PNG."""
    from PIL import Image  # slow to import, and the first frame has no icons

    if picture.startswith(b"\x89PNG"):
        # Wrapped in an SVG, a PNG is scaled and centred in the same way as any other icon.
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_ICON} {_ICON}">'
            f'<image width="{_ICON}" height="{_ICON}" '
            f'href="data:image/png;base64,{base64.b64encode(picture).decode()}"/></svg>'
        )
    else:
        svg = picture.decode("utf-8-sig")
    drawn = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=_ICON,
        height=_ICON,
        dpi=96,
        skip_system_fonts=True,
        style_sheet="svg { color: white }",
    )
    image = Image.open(io.BytesIO(bytes(drawn))).convert("RGBa")
    return image.width, image.height, image.tobytes()


class Icons:
    """Rasterises each icon before it is first drawn."""

    def __init__(self, asset: Callable[[str], bytes], report: Callable[[str], None]) -> None:
        self._asset = asset
        self._report = report
        self._forms: dict[str | None, Vec4] = {}
        self._pixels = bytearray()
        self._texture, self._nothing = Texture(), Texture()
        self._nothing.fill((1, 1), bytes(4))
        self._stale = self.held = False
        self._blank: list[tuple[str | None, int, int]] = []
        self.form(None)

    def use_assets(self, asset: Callable[[str], bytes]) -> None:
        """Switch to other assets. Every position that `form` has returned becomes invalid."""
        self._asset = asset
        self._forms.clear()
        self._pixels.clear()
        self._blank.clear()
        self.form(None)

    def form(self, key: str | None) -> Vec4:
        """The icon's rectangle in the texture. A missing or broken icon is a ringed dot."""
        if key not in self._forms:
            if len(self._forms) >= _MOST:
                return self._forms[None]
            row, column = divmod(len(self._forms), _COLUMNS)
            if column == 0:
                self._pixels += bytes(_STRIDE * _SLOT)
            left, top = column * _SLOT + _MARGIN, row * _SLOT + _MARGIN
            self._forms[key] = (left, top, left + _ICON, top + _ICON)
            self._blank.append((key, left, top))
            self._stale = True
        return self._forms[key]

    def bind(self) -> None:
        if self.held:
            self._nothing.bind()
            return
        while self._blank:
            self._fill(*self._blank.pop())
        if self._stale:
            self._stale = False
            width = _COLUMNS * _SLOT
            self._texture.fill((width, len(self._pixels) // (width * 4)), bytes(self._pixels))
            self._texture.make_mipmaps(3)
        self._texture.bind()

    def _fill(self, key: str | None, left: int, top: int) -> None:
        try:
            width, height, pixels = _rasterise(_PLAIN if key is None else self._asset(key))
        except (GlowsnakeError, OSError, ValueError) as error:
            self._report(f"The icon {key} cannot be drawn: {error}")
            width, height, pixels = _rasterise(_PLAIN)
        shown = min(width, _ICON)
        for y in range(min(height, _ICON)):
            start = (top + max(_ICON - height, 0) // 2 + y) * _STRIDE
            start += (left + (_ICON - shown) // 2) * 4
            self._pixels[start : start + shown * 4] = pixels[y * width * 4 :][: shown * 4]
        self._stale = True
