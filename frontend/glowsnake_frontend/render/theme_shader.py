"""The last pass, through a fragment shader that a theme brings."""

from collections.abc import Callable

from glowsnake import GlowsnakeError
from glowsnake_frontend.render import gpu
from glowsnake_frontend.render.bloom import WHOLE


class ThemeShaders:
    """Compiles each shader once. One that fails is reported once and then left out."""

    def __init__(self, asset: Callable[[str], bytes], report: Callable[[str], None]) -> None:
        self._asset = asset
        self._report = report
        self._programs: dict[str, gpu.Program | None] = {}
        self._vertices = gpu.BareVertices()
        self.picture = gpu.Target()
        """Where the frame is drawn when it is to go through a shader."""

    def find(self, key: str | None) -> gpu.Program | None:
        if key is None:
            return None
        if key not in self._programs:
            self._programs[key] = None
            try:
                source = self._asset(key).decode("utf-8-sig")
                if "#version" not in source:
                    source = "#version 330 core\n#line 1\n" + source
                self._programs[key] = gpu.Program(gpu.shader_source("screen.vert"), source)
            except (gpu.ShaderError, GlowsnakeError, OSError, ValueError) as error:
                reason = str(error).partition("\n")[0]
                self._report(f"The shader {key} is left out: {reason}")
        return self._programs[key]

    def apply(self, program: gpu.Program, target: gpu.Target | None, time: float) -> None:
        gpu.enter(target, self.picture.size)
        gpu.blend(False)
        self.picture.bind()
        program.use({"area": WHOLE, "resolution": self.picture.size, "time": time})
        self._vertices.quad()
