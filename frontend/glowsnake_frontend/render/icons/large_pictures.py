"""Pictures that are too large for the atlas, such as a logo or a floor, and themes' fonts."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.render.gl.gpu import Texture
from glowsnake_frontend.render.icons.raster import FONT, LARGE

if TYPE_CHECKING:
    from concurrent.futures import Future

    from glowsnake_frontend.render.icons.raster_pool import RasterPool

_KEPT = 8


class LargePictures:
    """Has the worker draw each of them once, whichever catalog names it."""

    def __init__(
        self,
        asset: Callable[[str], bytes],
        report: Callable[[str], None],
        pool: "Callable[[], RasterPool]",
    ) -> None:
        self._asset, self._report, self._pool = asset, report, pool
        self._by_key: dict[str, Future[bytes] | None] = {}
        self._by_file: dict[bytes, Future[bytes]] = {}
        self._textures: dict[Future[bytes], Texture] = {}
        self._reported: set[Future[bytes]] = set()
        self._spent = Counter[str]()

    @property
    def still(self) -> bool:
        """False while a later frame will show a picture that the worker has yet to finish."""
        return all(drawing.done() for drawing in self._by_key.values() if drawing)

    def use_assets(self, asset: Callable[[str], bytes]) -> None:
        self._asset, self._by_key, self._spent = asset, {}, Counter()

    def texture(self, key: str | None, *, wait: bool) -> Texture | None:
        """None while it is being drawn, or if it cannot be."""
        if not (key and (drawing := self._finished(key, LARGE, wait))):
            return None
        if drawing not in self._textures:
            answer = drawing.result()
            size = int.from_bytes(answer[:2]), int.from_bytes(answer[2:4])
            texture = self._textures[drawing] = Texture()
            texture.fill(size, answer[4:])
            texture.make_mipmaps(8)
        return self._textures[drawing]

    def letters(self, key: str | None) -> bytes | None:
        """What `draw_letters` makes of a font. It waits, since text is laid out by its widths."""
        drawing = self._finished(key, FONT, wait=True) if key else None
        return drawing.result() if drawing else None

    def _finished(self, key: str, sort: bytes, wait: bool) -> "Future[bytes] | None":
        if key not in self._by_key:
            self._by_key[key] = self._begin(key, sort)
        drawing = self._by_key[key]
        if not (drawing and (wait or drawing.done())):
            return None
        if (error := drawing.exception()) and drawing not in self._reported:
            self._reported.add(drawing)
            self._complain(key, error)
        return None if error else drawing

    def _begin(self, key: str, sort: bytes) -> "Future[bytes] | None":
        try:
            job = sort + self._asset(key)
        except (GlowsnakeError, OSError, ValueError) as error:
            self._complain(key, error)
            return None
        if job not in self._by_file:
            if len(self._by_file) >= _KEPT:
                self._forget(next(iter(self._by_file)))
            self._by_file[job] = self._pool().draw(job, key.partition(":")[0], self._spent)
        return self._by_file[job]

    def _forget(self, job: bytes) -> None:
        drawing = self._by_file.pop(job)
        self._by_key = {key: each for key, each in self._by_key.items() if each is not drawing}
        self._reported.discard(drawing)
        if texture := self._textures.pop(drawing, None):
            texture.delete()

    def _complain(self, key: str, error: BaseException) -> None:
        mod, colon, file = key.partition(":")
        what = f'"{file}" of the mod "{mod}"' if colon else f'"{key}"'
        self._report(printable(f"The file {what} cannot be drawn: {str(error).rstrip('.')}."))
