"""A stream of samples as a source for pyglet, which reads it on its audio thread."""

from collections.abc import Iterable

from pyglet.media import StreamingSource
from pyglet.media.codecs import AudioData, AudioFormat

from glowsnake_frontend.audio.voices import RATE


class MusicSource(StreamingSource):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self.audio_format = AudioFormat(2, 16, RATE)  # type: ignore[assignment]
        self.failure: Exception | None = None
        self._blocks = iter(blocks)
        self._ready: bytearray | None = None

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        if self._ready is None:
            # The first read is on the window's thread, so it gets silence, which costs nothing.
            self._ready = bytearray(num_bytes)
        try:
            while len(self._ready) < num_bytes:
                self._ready += next(self._blocks)
        except StopIteration:  # which has no words of its own
            self.failure = EOFError("it has no more sound")
            return None
        except Exception as error:  # or the shared audio thread would die
            self.failure = error
            return None
        data = bytes(self._ready[:num_bytes])
        del self._ready[:num_bytes]
        return AudioData(data, num_bytes)
