"""Checks an SVG, so that drawing it reads no file and cannot overflow the stack."""

import base64
import binascii
import re
from collections import defaultdict
from html import escape
from urllib.parse import unquote_to_bytes
from xml.parsers import expat

from glowsnake import limits
from glowsnake.assets.pictures import open_picture
from glowsnake.files.reading import decode, size

_LONGEST_ENTITY = 1024
_MOST_INSIDE = 2  # SVGs embedded in each other
_SPRITE_SIDE = 48


def as_svg(data: bytes, inside: int = 0) -> bytes:
    """The SVG to draw, in UTF-8. `inside` counts the SVGs in which this one is embedded."""
    if len(data) > limits.SVG_FILE_BYTES:
        raise ValueError(f"is over the limit of {size(limits.SVG_FILE_BYTES)}")
    text = re.sub(r"^\s*<\?xml[^>]*\?>", "", decode(data, "", None))
    check = _Check(inside)
    check.read(text)
    return ("".join(check.copy) if check.changed else text).encode()


class _Check:
    """Writes a copy as it reads, with entities filled in and embedded pictures in one form.

    The rasteriser takes any `href` that it cannot parse for a path, so it gets only that copy.
    """

    def __init__(self, inside: int) -> None:
        self.copy: list[str] = []
        self.changed = False
        self._inside = inside
        self._parts: list[list[int | str]] = []  # each element's children, and the ids it refers to
        self._ids: defaultdict[str, list[int]] = defaultdict(list)
        self._open: list[int] = []
        self._seen = self._written = self._embedded = 0

    def read(self, text: str) -> None:
        parser = expat.ParserCreate()
        parser.specified_attributes = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.EntityDeclHandler = self._entity
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            raise ValueError(f"is not a valid SVG: {error}") from None
        self._check_size(len(text.encode()) - self._embedded)
        self._walk(0, 1)

    def _doctype(self, *_: object) -> None:
        self.changed = True

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Illustrator declares short texts as entities. Any other kind can name a file, or grow."""
        if is_parameter or value is None or len(value) > _LONGEST_ENTITY or "&" in value:
            raise ValueError("has a DOCTYPE with an entity that is not a short, plain text")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, index = name.rpartition(":")[2], len(self._parts)
        if not index and tag != "svg":
            raise ValueError("is not an SVG picture")
        if self._open:
            self._parts[self._open[-1]].append(index)
        self._parts.append([])
        self._open.append(index)
        links = [key for key in attributes if key.rpartition(":")[2] == "href"]
        if tag in ("image", "feImage"):
            self._embed(tag, attributes, links)
        elif tag == "a":  # a link to a web page, which draws nothing
            self.changed = True
            attributes = {key: value for key, value in attributes.items() if key not in links}
        else:
            for key in links:
                if not attributes[key].startswith("#"):
                    raise ValueError("has an href that does not start with #, which is not allowed")
                self._parts[index].append(attributes[key][1:].strip())
        for key, value in attributes.items():
            if key.rpartition(":")[2] == "id":
                self._ids[value].append(index)
            self._parts[index] += re.findall(r"url\(\s*['\"]?#([^)'\"\s]+)", value)
        self._count(len(name) + sum(len(v) for k, v in attributes.items() if k not in links))
        written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
        self.copy.append(f"<{name}{written}>")

    def _end(self, name: str) -> None:
        self._open.pop()
        self.copy.append(f"</{name}>")

    def _text(self, text: str) -> None:
        self._count(len(text))
        self.copy.append(escape(text, quote=False))

    def _embed(self, tag: str, attributes: dict[str, str], links: list[str]) -> None:
        if not links or not all(attributes[key].lstrip().startswith("data:") for key in links):
            raise ValueError(f"has an {tag} element whose picture is not in the file. Embed it")
        self.changed = True
        for key in links:
            self._embedded += len(attributes[key])
            if self._embedded > limits.SVG_FILE_BYTES:
                raise ValueError(f"is over the limit of {size(limits.SVG_FILE_BYTES)}")
            try:
                kind, data, side = self._picture_in(attributes[key])
            except ValueError as error:
                raise ValueError(f"holds a picture that {error}") from None
            attributes[key] = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
            if 0 < side <= _SPRITE_SIDE:
                attributes.setdefault("image-rendering", "optimizeSpeed")

    def _picture_in(self, url: str) -> tuple[str, bytes, int]:
        """The format, the bytes and the longer side of the picture in a `data:` URL."""
        head, _, body = url.partition(",")
        data = unquote_to_bytes(body)
        if head.rstrip().lower().endswith("base64"):
            try:
                data = base64.b64decode(data + b"==")
            except binascii.Error:
                raise ValueError("is damaged or cut short") from None
        if "svg" not in head.lower():
            picture = open_picture(data)
            return str(picture.format).lower(), data, max(picture.size)
        if self._inside >= _MOST_INSIDE:
            raise ValueError(f"is embedded over the limit of {_MOST_INSIDE} deep")
        return "svg+xml", as_svg(data, self._inside + 1), 0

    def _count(self, letters: int) -> None:
        self._written += letters
        self._check_size(self._written)

    def _check_size(self, count: int) -> None:
        if count > limits.SVG_BYTES:
            limit = size(limits.SVG_BYTES)
            raise ValueError(f"is over the limit of {limit}, not counting embedded pictures")

    def _walk(self, index: int, depth: int) -> None:
        """A reference counts as a copy, because that is how it is drawn."""
        self._seen += 1
        if depth > limits.SVG_DEPTH:
            raise ValueError(f"is nested over the limit of {limits.SVG_DEPTH} deep")
        if self._seen > limits.SVG_ELEMENTS:
            raise ValueError(f"draws over the limit of {limits.SVG_ELEMENTS:,} elements")
        for part in self._parts[index]:
            for child in self._ids[part] if isinstance(part, str) else [part]:
                self._walk(child, depth + 1)
