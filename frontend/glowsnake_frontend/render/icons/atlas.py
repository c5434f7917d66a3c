"""One texture that holds every icon in use."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from glowsnake import Catalog, GlowsnakeError, printable
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.gl.gpu import Texture
from glowsnake_frontend.render.gl.sprites import Vec4
from glowsnake_frontend.render.icons.large_pictures import LargePictures
from glowsnake_frontend.render.icons.raster import SIDE, frames_in, rasterise_frames, without_frames
from glowsnake_frontend.render.icons.reel import ICON_BYTES, Reel, levels_of

if TYPE_CHECKING:
    from concurrent.futures import Future

    from glowsnake_frontend.render.icons.raster_pool import RasterPool

_MARGIN = 8  # keeps neighbours apart in the smallest mipmap
_SLOT = SIDE + 2 * _MARGIN
_COLUMNS = 8
_STRIDE = _COLUMNS * _SLOT * 4
_MOST = _COLUMNS * 128
_REMEMBERED = 128
_MIPMAPS = 3
_MOST_FRAMES = 3000  # of all animations, since a host can send any number

_PLAIN = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<circle cx="12" cy="12" r="7" fill="none" stroke="white" stroke-width="2"/>
<circle cx="12" cy="12" r="3" fill="white"/></svg>"""

_rasterise_here = lru_cache(maxsize=_REMEMBERED)(rasterise_frames)


@cache
def _pool() -> "RasterPool":
    from glowsnake_frontend.render.icons.raster_pool import RasterPool  # most games never need it

    return RasterPool()


def is_bundled(catalog: Catalog, key: str, picture: bytes) -> bool:
    """Whether a picture comes with the game. The bytes count, since a host can send any key."""
    owner, colon, _ = key.partition(":")
    mod = catalog.mods.get(owner)
    if colon and not (mod and mod.shipped):
        return False
    try:
        return catalog.asset(key) == picture
    except GlowsnakeError:
        return False


class Icons:
    """Rasterises each icon when it is first drawn: a trusted one here, any other in a worker."""

    def __init__(self, asset: Callable[[str], bytes], report: Callable[[str], None]) -> None:
        self.trusts: Callable[[str, bytes], bool] = lambda key, picture: False
        self.waits = True
        """Whether a frame waits for the worker. If not, it shows a dot meanwhile."""
        self.generation = 0
        """Counts the calls of `use_assets`."""
        self.large = LargePictures(asset, report, _pool)
        self._asset = asset
        self._report = report
        self._forms: dict[str | None, Vec4] = {}
        self._pixels = bytearray()
        self._texture, self._nothing = Texture(), Texture()
        self._nothing.fill((1, 1), bytes(4))
        self._stale = self.held = False
        self._blank: list[str | None] = []
        self._pending: dict[str, Future[bytes]] = {}
        self._drawings: dict[bytes, Future[bytes]] = {}  # so that a reload draws only what changed
        self._spent = Counter[str]()
        self._reels: dict[str | None, Reel] = {}
        self._frames = 0
        self._due: Callable[[Reel], int] = lambda reel: 0
        self.form(None)

    @property
    def still(self) -> bool:
        """False while a later frame will show a picture that the worker has yet to finish."""
        return not self._pending and self.large.still

    def use_assets(self, asset: Callable[[str], bytes]) -> None:
        """Switch to other assets. Every position that `form` has returned becomes invalid."""
        self.generation += 1
        self.large.use_assets(asset)
        self._asset = asset
        for drawing in self._pending.values():
            drawing.cancel()
        # What has failed is tried again, since it may only have shared a mod with a slow picture.
        kept = [
            (picture, drawing)
            for picture, drawing in self._drawings.items()
            if not (drawing.cancelled() or (drawing.done() and drawing.exception()))
        ]
        self._drawings, self._pending, self._spent = dict(kept[-_REMEMBERED:]), {}, Counter()
        self._forms.clear()
        self._pixels.clear()
        self._blank.clear()
        self._reels.clear()
        self._frames = 0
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
            self._forms[key] = (left, top, left + SIDE, top + SIDE)
            self._blank.append(key)
        return self._forms[key]

    def play(self, now: float, accessibility: Accessibility) -> None:
        """Say what time it is, in seconds, for the icons that move."""
        self._due = lambda reel: reel.due(now, accessibility)

    def bind(self) -> None:
        if self.held:
            self._nothing.bind()
            return
        while self._blank:
            key = self._blank.pop()
            self._fill(key, (key is not None and self._begin(key)) or _rasterise_here(_PLAIN))
        for key, drawing in list(self._pending.items()):
            if self.waits or drawing.done():
                del self._pending[key]
                if error := drawing.exception():
                    self._complain(key, error)
                else:
                    self._fill(key, drawing.result())
        if self._stale:
            self._stale = False
            width = _COLUMNS * _SLOT
            self._texture.fill((width, len(self._pixels) // (width * 4)), bytes(self._pixels))
            self._texture.make_mipmaps(_MIPMAPS)
            for reel in self._reels.values():
                reel.shown = 0
        self._texture.bind()
        self._turn_reels()

    def _turn_reels(self) -> None:
        """A new frame takes its icon's place in the texture, so no sprite has to change."""
        for key, reel in self._reels.items():
            if (due := self._due(reel)) != reel.shown:
                reel.shown, (left, top, _, _) = due, self._forms[key]
                for level, pixels in enumerate(levels_of(reel.frames[due], _MIPMAPS)):
                    corner, side = (int(left) >> level, int(top) >> level), SIDE >> level
                    self._texture.patch(level, corner, (side, side), pixels)

    def _begin(self, key: str) -> bytes | None:
        """The pixels of a trusted icon. Any other is handed to the worker."""
        try:
            picture = self._asset(key)
            trusted, frames = self.trusts(key, picture), frames_in(picture)
            if self._frames + frames > _MOST_FRAMES:
                picture, frames = without_frames(picture), 0
            self._frames += frames
            if trusted:
                return _rasterise_here(picture)
        except (GlowsnakeError, OSError, ValueError) as error:
            self._complain(key, error)
            return None
        if picture not in self._drawings:
            self._drawings[picture] = _pool().draw(picture, key.partition(":")[0], self._spent)
        self._pending[key] = self._drawings[picture]
        return None

    def _complain(self, key: str, error: BaseException) -> None:
        mod, colon, file = key.partition(":")
        what = f'"{file}" of the mod "{mod}"' if colon else f'"{key}"'
        self._report(printable(f"The icon {what} cannot be drawn: {str(error).rstrip('.')}."))

    def _fill(self, key: str | None, pixels: bytes) -> None:
        left, top, line = int(self._forms[key][0]), int(self._forms[key][1]), SIDE * 4
        for y in range(SIDE):
            start = (top + y) * _STRIDE + left * 4
            self._pixels[start : start + line] = pixels[y * line : (y + 1) * line]
        if len(pixels) > ICON_BYTES:
            self._reels[key] = Reel(pixels)
        self._stale = True
