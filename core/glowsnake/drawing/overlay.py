"""What mods draw over a game at one window. The game itself knows nothing of it."""

from dataclasses import replace

from glowsnake import limits
from glowsnake.content.contents import Contents
from glowsnake.drawing.canvas import Canvas
from glowsnake.drawing.scene import Scene
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError


class Overlay(Canvas):
    """One mod's. Its icons come from that mod's own catalog, since the game may lack the mod."""

    def __init__(self, world: World, scene: Scene, contents: Contents, mod: str) -> None:
        super().__init__(world, scene.theme.text, lambda seat: scene.snakes[seat].color)
        self._scene, self._contents, self._mod = scene, contents, mod

    def _icon(self, icon: str | None) -> str | None:
        if icon and (icon, None) not in self._icons:
            try:
                self._icons[icon, None] = self._contents.asset(icon, self._mod, "icon")
            except ValueError as error:
                raise GlowsnakeError(str(error)) from None
        return icon and self._icons[icon, None]

    def _added(self) -> Scene:
        """The scene, with the marks and the HUD's entries."""
        scene, hud = self._scene, self._hud
        if not (self._marks or hud):
            return scene
        snakes = (
            replace(each, hud=(*each.hud, *hud[each.seat])) if each.seat in hud else each
            for each in scene.snakes
        )
        return replace(
            scene,
            marks=(*scene.marks, *self._marks)[: limits.MARKS],
            hud=(*scene.hud, *hud.get(None, ())),
            snakes=tuple(snakes),
        )
