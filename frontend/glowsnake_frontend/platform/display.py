"""Gets an OpenGL 3.3 context, or says in a sentence what is missing."""

import sys
from typing import TYPE_CHECKING

import pyglet
import pyglet.lib

from glowsnake import GlowsnakeError
from glowsnake_frontend.platform import desktop, pyglet_patches

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_NO_LIBRARY = (
    "Glowsnake cannot load a system library that it draws with ({error}); on Debian or Ubuntu, "
    "install the packages libgl1, libegl1, libxrender1 and libfontconfig1."
)
_NO_DISPLAY = (
    "Glowsnake found no display to open a window on; start it from a desktop, or install the "
    "package xvfb and use xvfb-run (`glowsnake sim` and `glowsnake shot` need no display)."
)
_OLD_OPENGL = (
    "Glowsnake needs OpenGL 3.3, which this system does not offer; update the graphics driver "
    "(on Debian or Ubuntu, install the package libgl1-mesa-dri)."
)


def create_window(
    size: tuple[int, int], *, visible: bool, corner: tuple[int, int] | None = None
) -> "BaseWindow":
    """A window whose context is current. On Linux, a hidden one needs no display."""
    # pyglet reads its options when its modules are first imported, so those imports wait.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet_patches.skip_picture_codecs()
    if not visible and sys.platform == "linux":
        pyglet.options.headless = True
    try:
        if sys.platform == "linux":
            pyglet_patches.name_libraries()
            # Without these, pyglet fails later or without naming them.
            for name in ("Xrender", "fontconfig") if visible else ("fontconfig",):
                pyglet.lib.load_library(name)
        from pyglet import display, gl, window
        from pyglet.gl.lib import MissingFunctionException
        from pyglet.window import Window

        pyglet_patches.import_fonts()  # loads FreeType
    except (ImportError, OSError) as error:
        raise GlowsnakeError(_NO_LIBRARY.format(error=str(error).rstrip("."))) from error

    try:
        screen, has_corner = desktop.screen_for(display.get_display(), corner)
    except Exception as error:  # each platform has an exception class of its own for this
        raise GlowsnakeError(_NO_DISPLAY if visible else _OLD_OPENGL) from error

    if visible and sys.platform == "linux":
        pyglet_patches.read_fractional_dpi()
    room = desktop.room_on(screen, snug=has_corner) if visible else (0, 0, *size)
    _, _, width, height = room
    scale = min(desktop.scale_of(screen) if visible else 1, width / size[0], height / size[1])
    size = int(size[0] * scale), int(size[1] * scale)
    config = gl.Config(  # type: ignore[abstract]
        major_version=3,
        minor_version=3,
        forward_compatible=True,
        double_buffer=True,
        red_size=8,
        green_size=8,
        blue_size=8,
    )
    if visible and sys.platform == "linux":
        # These buffers are unused. Saying so cuts the configs that pyglet reads to a fifth.
        config.depth_size, config.stencil_size = 24, 8
    try:
        made: BaseWindow = Window(
            *size,
            screen=screen,
            caption="Glowsnake",
            resizable=True,
            file_drops=visible,
            visible=visible,
            config=config,
        )
    except (
        window.WindowException,
        gl.ConfigException,
        gl.ContextException,
        gl.GLException,
        MissingFunctionException,
    ) as error:
        raise GlowsnakeError(_OLD_OPENGL) from error
    if not made.context.get_info().have_version(3, 3):
        made.close()
        raise GlowsnakeError(_OLD_OPENGL)
    if visible:
        pyglet_patches.patch_window(made)
    # On Linux, the window manager finds a place for a window that has none.
    if has_corner or (visible and sys.platform != "linux"):
        made.set_location(*desktop.corner_within(room, size, corner if has_corner else None))
    return made
