"""Reading a file from a source: a folder, or an address that the player has listed."""

import os
import time
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, urljoin, urlsplit

from glowsnake import limits
from glowsnake.files import places
from glowsnake.files.reading import read_bytes, size
from glowsnake.problems import GlowsnakeError, InputError, quoted
from glowsnake.tools.sharing import index_format
from glowsnake.tools.sharing.progress import Progress

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 5
_TICK_S = 0.05


class FetchError(GlowsnakeError):
    """The message has the cause, without the source's name."""


@dataclass(frozen=True)
class Source:
    written: str
    """As the player wrote it."""

    @property
    def is_remote(self) -> bool:
        return "://" in self.written

    @property
    def name(self) -> str:
        """The same however it is spelt. It holds no password, since it is shown and stored."""
        if not self.is_remote:
            return str(self._folder)
        scheme, _, rest = self._address.partition("://")
        host, slash, path = rest.partition("/")
        return f"{scheme.lower()}://{host.rpartition('@')[2].lower()}{slash}{path}"

    @property
    def _without_the_index(self) -> str:
        """The player may have named the index itself."""
        written = self.written.strip()
        is_the_index = PureWindowsPath(written).name == index_format.FILE  # / or \ may precede it
        return written.removesuffix(index_format.FILE) if is_the_index else written

    @property
    def _address(self) -> str:
        return self._without_the_index.rstrip("/")

    @property
    def _folder(self) -> Path:
        """A relative one starts at the player's folder, where the config is."""
        written = os.path.expanduser(self._without_the_index)  # noqa: PTH111
        return Path(os.path.normpath(places.home() / written))

    def fetch(self, path: str, most: int, progress: Progress) -> bytes:
        """Each byte that arrives is added to `progress.done`."""
        if self.is_remote:
            import asyncio  # slow to import

            return asyncio.run(_Download(self._address, path, most, progress).run())
        try:
            data = read_bytes(self._folder / path, path, most)
        except InputError as error:
            raise FetchError(f"{path}: {error.problems[0].message}") from None
        except ValueError:
            raise FetchError("this is no folder's name.") from None
        progress.done += len(data)
        return data


class _Download:
    def __init__(self, address: str, path: str, most: int, progress: Progress) -> None:
        self._url, self._path = f"{address}/{quote(path)}", path
        self._most, self._progress = most, progress
        self._data = bytearray()
        self._started = self._last_heard = time.monotonic()

    async def run(self) -> bytes:
        """Watches the download, so that neither a silence nor a trickle can hold it for ever."""
        import asyncio

        task = asyncio.create_task(self._get())
        try:
            while not (await asyncio.wait([task], timeout=_TICK_S))[0]:
                self._progress._stop_if_cancelled()
                on_pace = self._started + len(self._data) / limits.SOURCE_BYTES_A_SECOND
                if time.monotonic() - min(self._last_heard, on_pace) > limits.SOURCE_SECONDS:
                    raise FetchError("it is too slow, or does not answer. Try again later.")
        finally:
            task.cancel()
        task.result()
        return bytes(self._data)

    async def _get(self) -> None:
        import aiohttp

        try:
            if urlsplit(self._url).scheme not in ("http", "https"):
                raise FetchError('a source is a folder, or starts with "https://" or "http://".')
            async with aiohttp.ClientSession(
                timeout=aiohttp.ClientTimeout(),
                headers={"Accept-Encoding": "identity"},
                auto_decompress=False,  # so that the limit on a file is a limit on memory
            ) as session:
                for _ in range(_MOST_REDIRECTS):
                    async with session.get(self._url, allow_redirects=False) as response:
                        if response.status not in _REDIRECTS:
                            self._check(response.status, response.content_length or 0)
                            async for chunk in response.content.iter_any():
                                self._take(chunk)
                            return
                        self._follow(response.headers.get("Location", ""))
                raise FetchError("it redirects in a circle.")
        except aiohttp.ClientSSLError:
            raise FetchError("its certificate or its encryption cannot be trusted.") from None
        except aiohttp.ClientConnectorError:
            raise FetchError("it cannot be reached. Check the address and your network.") from None
        except ValueError:
            raise FetchError("this is not an address that can be used.") from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError):
            raise FetchError("it broke off, or does not speak HTTP. Try again later.") from None

    def _follow(self, location: str) -> None:
        new = urljoin(self._url, location)
        here, there = urlsplit(self._url), urlsplit(new)
        if (there.scheme, there.hostname, there.port) != (here.scheme, here.hostname, here.port):
            raise FetchError(
                f"it redirects to {quoted(Source(new).name)}, which you have not named."
                " If you trust that address, add it to your sources instead."
            )
        self._url = new

    def _check(self, status: int, length: int) -> None:
        if status != 200:
            raise FetchError(f"it answers with the status {status} for {quoted(self._path)}.")
        self._refuse_if_over(length)
        self._progress.total = self._progress.total or length

    def _take(self, chunk: bytes) -> None:
        self._data += chunk
        self._progress.done += len(chunk)
        self._last_heard = time.monotonic()
        self._refuse_if_over(len(self._data))

    def _refuse_if_over(self, length: int) -> None:
        if length > self._most:
            raise FetchError(f"{self._path}: the file is over the limit of {size(self._most)}.")
