import io
import random
import struct
import zlib

import pytest
from PIL import Image

from glowsnake_frontend import png


def test_pillow_reads_what_is_written():
    pixels = random.Random(1).randbytes(5 * 3 * 3)
    assert Image.open(io.BytesIO(png.encode_rgb(5, 3, pixels))).tobytes() == pixels


@pytest.mark.parametrize("method", range(5))
def test_every_row_filter_is_read_as_pillow_reads_it(method):
    noise = random.Random(method)
    rows = b"".join(bytes([method]) + noise.randbytes(9 * 4) for _ in range(7))
    header = b"IHDR" + struct.pack(">IIBBBBB", 9, 7, 8, 6, 0, 0, 0)
    data = png.SIGNATURE
    for chunk in header, b"IDAT" + zlib.compress(rows), b"IEND":
        data += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    assert png.decode_rgba(data) == (9, 7, Image.open(io.BytesIO(data)).tobytes())
