"""The few OpenGL objects that the renderer needs.

pyglet's own shader class raises on a uniform that the driver optimised away, and checks more on
each call than a frame has time for.
"""

import ctypes
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from pyglet.gl import gl

Uniform = float | Sequence[float]
Size = tuple[int, int]

_SHADERS = Path(__file__).parent / "shaders"
_VERSION = "#version 330 core\n"
_SETTERS: dict[int, Callable[..., None]] = {
    2: gl.glUniform2f,
    3: gl.glUniform3f,
    4: gl.glUniform4f,
}


class ShaderError(Exception):
    """The driver's reason for refusing a shader."""


def shader_source(
    name: str | tuple[str, ...], defines: Mapping[str, int] | type[IntEnum] | None = None
) -> str:
    """Files from `shaders/`, prefixed with the version, the given constants and `common.glsl`."""
    constants = defines.__members__ if isinstance(defines, type) else defines or {}
    header = "".join(f"#define {key} {int(value)}\n" for key, value in constants.items())
    files = ("common.glsl", name) if isinstance(name, str) else ("common.glsl", *name)
    texts = [(_SHADERS / file).read_text(encoding="utf-8") for file in files]
    return _VERSION + header + "\n#line 1\n".join(texts)


def _generate(generator: Callable[..., None]) -> int:
    name = ctypes.c_uint()
    generator(1, ctypes.byref(name))
    return name.value


def _check(name: int, status: int, query: Callable[..., None], log: Callable[..., None]) -> None:
    passed = ctypes.c_int()
    query(name, status, ctypes.byref(passed))
    if not passed.value:
        text = ctypes.create_string_buffer(4096)
        log(name, len(text), None, text)
        raise ShaderError(text.value.decode(errors="replace").strip())


class Program:
    """A vertex and a fragment shader, linked."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self._name = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        self._values: dict[str, Uniform] = {}
        try:
            self._attach(gl.GL_VERTEX_SHADER, vertex)
            self._attach(gl.GL_FRAGMENT_SHADER, fragment)
            gl.glLinkProgram(self._name)
            _check(self._name, gl.GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog)
        except ShaderError:
            self.delete()
            raise

    def _attach(self, kind: int, source: str) -> None:
        shader = gl.glCreateShader(kind)
        text = ctypes.create_string_buffer(source.encode())
        pointer = ctypes.cast(text, ctypes.POINTER(ctypes.c_char))
        gl.glShaderSource(shader, 1, ctypes.pointer(pointer), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(self._name, shader)
        gl.glDeleteShader(shader)  # it lasts as long as the program
        _check(shader, gl.GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog)

    def delete(self) -> None:
        gl.glDeleteProgram(self._name)

    def read_from(self, sampler: str, unit: int) -> None:
        """A program's samplers of different types may not share a texture unit."""
        gl.glUseProgram(self._name)
        gl.glUniform1i(gl.glGetUniformLocation(self._name, sampler.encode()), unit)

    def use(self, uniforms: Mapping[str, Uniform]) -> None:
        """Make this the current program. A list sets an array of `vec4`."""
        gl.glUseProgram(self._name)
        for key, value in uniforms.items():
            if self._values.get(key) == value:
                continue
            self._values[key] = value
            if key not in self._locations:
                self._locations[key] = gl.glGetUniformLocation(self._name, key.encode())
            location = self._locations[key]
            if isinstance(value, list):
                gl.glUniform4fv(location, len(value) // 4, (ctypes.c_float * len(value))(*value))
            elif isinstance(value, Sequence):
                _SETTERS[len(value)](location, *value)
            else:
                gl.glUniform1f(location, value)


class Quads:
    """A buffer of records of `columns` × `vec4`, each drawn as one instance of a quad."""

    def __init__(self, columns: int) -> None:
        self._stride = columns * 16
        self._data = b""
        self._array = _generate(gl.glGenVertexArrays)
        self._buffer = _generate(gl.glGenBuffers)
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for column in range(columns):
            gl.glEnableVertexAttribArray(column)
            gl.glVertexAttribPointer(column, 4, gl.GL_FLOAT, False, self._stride, column * 16)
            gl.glVertexAttribDivisor(column, 1)

    def draw(self, data: bytes) -> None:
        """Draw these records. They are uploaded only if `data` is a new object."""
        if not data:
            return
        if data is not self._data:
            self._data = data
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(data) // self._stride)


class BareVertices:
    """Draw calls for shaders that compute their geometry from the vertex and instance numbers."""

    def __init__(self) -> None:
        self._array = _generate(gl.glGenVertexArrays)

    def quad(self) -> None:
        gl.glBindVertexArray(self._array)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def triangles(self, vertices: int, instances: int) -> None:
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, vertices, instances)


class Lookup:
    """Rows of four 32-bit words, which a shader reads by index."""

    UNIT = 1

    def __init__(self) -> None:
        self._data = b""
        self._buffer = _generate(gl.glGenBuffers)
        self._texture = _generate(gl.glGenTextures)

    def bind(self, data: bytes) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + self.UNIT)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._texture)
        if data is not self._data:
            self._data = data
            gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffer)
            gl.glBufferData(gl.GL_TEXTURE_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
            gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32UI, self._buffer)
        gl.glActiveTexture(gl.GL_TEXTURE0)


class Texture:
    """A smoothly filtered picture."""

    def __init__(self, *, floating: bool = False) -> None:
        self.size: Size = (0, 0)
        self._format = gl.GL_RGBA16F if floating else gl.GL_RGBA8
        self._texture = _generate(gl.glGenTextures)
        self.bind()
        for key, value in (
            (gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR),
            (gl.GL_TEXTURE_MAG_FILTER, gl.GL_LINEAR),
            (gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE),
            (gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE),
        ):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, key, value)

    def bind(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)

    def bind_repeating(self, unit: int) -> None:
        """Bind it to another unit than the usual, to be read over and over."""
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        self.bind()
        for key in gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T:
            gl.glTexParameteri(gl.GL_TEXTURE_2D, key, gl.GL_REPEAT)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    @property
    def name(self) -> int:
        return self._texture

    def delete(self) -> None:
        gl.glDeleteTextures(1, ctypes.byref(ctypes.c_uint(self._texture)))

    def fill(self, size: Size, rgba: bytes | None) -> None:
        self.size = size
        self.bind()
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, self._format, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rgba
        )

    def patch(self, level: int, corner: Size, size: Size, rgba: bytes) -> None:
        """Replace a part of the picture, or of one of its mipmaps."""
        self.bind()
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, level, *corner, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rgba
        )

    def make_mipmaps(self, levels: int) -> None:
        self.bind()
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, levels)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)


class Target(Texture):
    """A texture that can be drawn into, and takes whatever size it is asked for."""

    def __init__(self, *, floating: bool = False) -> None:
        super().__init__(floating=floating)
        self._framebuffer = _generate(gl.glGenFramebuffers)

    def enter(self, size: Size) -> None:
        size = (max(size[0], 1), max(size[1], 1))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        if size != self.size:
            self.fill(size, None)
            gl.glFramebufferTexture2D(
                gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._texture, 0
            )
            clear((0, 0, 0), 0)
        gl.glViewport(0, 0, *size)

    def read(self) -> bytes:
        """The picture as RGB, top row first."""
        width, height = self.size
        self.enter(self.size)
        pixels = ctypes.create_string_buffer(width * height * 3)
        gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, pixels)
        raw, row = pixels.raw, width * 3
        return b"".join(raw[y * row : (y + 1) * row] for y in reversed(range(height)))


def enter(target: Target | None, size: Size) -> None:
    """Draw into a target from now on, or into the window."""
    if target:
        target.enter(size)
    else:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glViewport(0, 0, *size)


@contextmanager
def clipped(box: Sequence[float] | None, window: Size, shrink: int = 1) -> Iterator[None]:
    """Draw only within a box of the window, in a target that is `shrink` times smaller."""
    if box is None:
        yield
        return
    left, top, width, height = box
    across, down = (side // shrink / side for side in window)
    x0, x1 = math.floor(left * across), math.ceil((left + width) * across)
    y0, y1 = math.floor((window[1] - top - height) * down), math.ceil((window[1] - top) * down)
    gl.glScissor(x0, y0, x1 - x0, y1 - y0)
    gl.glEnable(gl.GL_SCISSOR_TEST)
    try:
        yield
    finally:
        gl.glDisable(gl.GL_SCISSOR_TEST)


def clear(color: tuple[float, float, float], alpha: float = 1) -> None:
    gl.glClearColor(*color, alpha)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def blend(on: bool) -> None:
    """Blend premultiplied colours over the target, or overwrite it, which is quicker."""
    if on:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    else:
        gl.glDisable(gl.GL_BLEND)


def bind_texture(name: int) -> None:
    gl.glBindTexture(gl.GL_TEXTURE_2D, name)
