"""Checks a picture made of pixels, and turns any that is not a PNG into one."""

import io
from typing import TYPE_CHECKING

from glowsnake import limits

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

_KEPT_SIDE = 512  # of a converted picture: far more than an icon shows, and quick to send
_USUAL_SCANS = 16
_JPEG = b"\xff\xd8\xff"
DAMAGED = "is damaged or cut short"


def open_picture(data: bytes, side: int = limits.PICTURE_SIDE) -> "ImageFile":
    """Read the header. The content decides the format, since downloads are often misnamed."""
    from PIL import GifImagePlugin, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    readers: dict[bytes, type[ImageFile]] = {
        b"\x89PNG": PngImagePlugin.PngImageFile,
        _JPEG: JpegImagePlugin.JpegImageFile,
        b"GIF8": GifImagePlugin.GifImageFile,
        b"RIFF": WebPImagePlugin.WebPImageFile,
    }
    reader = next((each for start, each in readers.items() if data.startswith(start)), None)
    if reader is None:
        raise ValueError("is not a PNG, JPEG, GIF or WebP picture, whatever its name says")
    limit = f"over the limit of {side}×{side}. Make it smaller"
    try:
        picture = reader(io.BytesIO(data))
    except Image.DecompressionBombError:
        raise ValueError(f"is {limit}") from None
    except Exception:  # each of Pillow's readers fails in ways of its own
        raise ValueError(DAMAGED) from None
    if max(picture.size) > side:
        raise ValueError(f"is {picture.width}×{picture.height}, {limit}")
    return picture


def as_png(data: bytes) -> tuple[bytes, int]:
    """A PNG of the picture or its first frame, and how many pixels were decoded to make it."""
    from PIL import ImageOps

    # A JPEG's decoder goes over every pixel for each scan, and a scan may be ten bytes long.
    scans = data.count(b"\xff\xda") if data.startswith(_JPEG) else 0
    is_photo = 0 < scans <= _USUAL_SCANS
    picture = open_picture(data, limits.PHOTO_SIDE if is_photo else limits.PICTURE_SIDE)
    if scans > limits.JPEG_SCANS:
        raise ValueError(f"has over the limit of {limits.JPEG_SCANS} scans. Save it again")
    work = picture.width * picture.height * (1 + scans // _USUAL_SCANS)
    try:
        if picture.format == "PNG":
            picture.verify()
            return data, 0
        picture.draft(None, (_KEPT_SIDE, _KEPT_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
        upright.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
        upright.save(file := io.BytesIO(), "PNG", compress_level=1, icc_profile=None)
    except Exception:
        raise ValueError(DAMAGED) from None
    return file.getvalue(), work
