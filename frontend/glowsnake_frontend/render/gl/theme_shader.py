"""The last pass, through a fragment shader that a theme brings."""

from collections.abc import Callable

from glowsnake import GlowsnakeError
from glowsnake_frontend.render.gl import gpu
from glowsnake_frontend.render.gl.bloom import WHOLE


class ThemeShaders:
    """Compiles each shader once. A broken one is reported, and its last good version used."""

    def __init__(self, asset: Callable[[str], bytes], report: Callable[[str], None]) -> None:
        self._asset = asset
        self._report = report
        self._programs: dict[str, gpu.Program] = {}
        self._sources: dict[str, str] = {}
        self._current: set[str] = set()
        self._vertices = gpu.BareVertices()
        self.picture = gpu.Target()
        """The target that the frame is drawn into when a shader is to be applied."""

    def use_assets(self, asset: Callable[[str], bytes]) -> None:
        self._asset = asset
        self._current.clear()

    def find(self, key: str | None) -> gpu.Program | None:
        if key is not None and key not in self._current:
            self._current.add(key)
            try:
                self._compile(key, self._asset(key).decode("utf-8-sig"))
            except (gpu.ShaderError, GlowsnakeError, OSError, ValueError) as error:
                reason = str(error).partition("\n")[0]
                fate = "stays as it was" if key in self._programs else "is left out"
                self._report(f"The shader {key} {fate}: {reason}")
        return self._programs.get(key or "")

    def _compile(self, key: str, source: str) -> None:
        if self._sources.get(key) == source:
            return
        header = "" if "#version" in source else "#version 330 core\n#line 1\n"
        program = gpu.Program(gpu.shader_source("screen.vert"), header + source)
        if key in self._programs:
            self._programs[key].delete()
        self._programs[key], self._sources[key] = program, source

    def apply(self, program: gpu.Program, target: gpu.Target | None, time: float) -> None:
        gpu.enter(target, self.picture.size)
        gpu.blend(False)
        self.picture.bind()
        program.use({"area": WHOLE, "resolution": self.picture.size, "time": time})
        self._vertices.quad()
