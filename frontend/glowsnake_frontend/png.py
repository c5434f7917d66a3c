"""Writes PNG files, and reads the one sort that resvg makes. pyglet's own codec is much slower."""

import struct
import zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def encode_rgb(width: int, height: int, rgb: bytes) -> bytes:
    """A PNG of 8-bit RGB pixels, given top row first."""
    row = width * 3
    rows = b"".join(b"\0" + rgb[y * row : (y + 1) * row] for y in range(height))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    return SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def decode_rgba(data: bytes) -> tuple[int, int, bytes]:
    """Width, height and pixels of an 8-bit RGBA PNG that is not interlaced."""
    width, height, *sort = struct.unpack_from(">IIBBBBB", data, 16)
    if sort != [8, 6, 0, 0, 0]:
        raise ValueError("not a plain 8-bit RGBA PNG")
    packed, at = b"", len(SIGNATURE)
    while at < len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        if name == b"IDAT":
            packed += data[at + 8 : at + 8 + length]
        at += length + 12
    filtered, stride = zlib.decompress(packed), width * 4 + 1
    rows = [bytes(width * 4)]
    for start in range(0, height * stride, stride):
        rows.append(_unfilter(filtered[start], filtered[start + 1 : start + stride], rows[-1]))
    return width, height, b"".join(rows[1:])


def _unfilter(method: int, row: bytes, above: bytes) -> bytes:
    if method == 0:
        return row
    if method == 2:
        return bytes([(value + up) & 255 for value, up in zip(row, above, strict=True)])
    done = bytearray(4)  # the pixel left of the first counts as zero
    for value, up, corner in zip(row, above, bytes(4) + above, strict=False):
        left = done[-4]
        if method == 3:
            guess = (left + up) // 2
        elif method == 1 or up == corner:
            guess = left
        else:
            to_left, to_up = abs(up - corner), abs(left - corner)
            to_corner = abs(left + up - 2 * corner)
            if to_left <= to_up and to_left <= to_corner:
                guess = left
            else:
                guess = up if to_up <= to_corner else corner
        done.append((value + guess) & 255)
    return bytes(done[4:])
