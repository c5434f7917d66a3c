"""A theme as a scene has it, with the keys that the `themes` plugin adds."""

from dataclasses import fields
from typing import Any

from glowsnake.content.contents import Contents
from glowsnake.content.kinds import Theme, shipped_key
from glowsnake.drawing.scene import SceneSkin, SceneTheme


def scene_theme(contents: Contents, theme: Theme) -> SceneTheme:
    shader = contents.entries["shader"].get(theme.shader or "")
    return SceneTheme(
        theme.background,
        theme.floor,
        theme.grid,
        theme.accent,
        theme.text,
        theme.dim_text,
        glow=theme.glow,
        roundness=theme.roundness,
        life_icon=theme.life_icon,
        shader=shader and shader.file,
        font=_added(theme, "font"),
        floor_picture=_added(theme, "floor_picture"),
        floor_cells=_added(theme, "floor_cells") or 0,
    )


def skin_for_all(contents: Contents, theme: Theme) -> SceneSkin | None:
    if not (name := _added(theme, "skin")):
        return None
    entry = contents.entries[contents.names.kinds.find("builtin_skins:skin", None)][name]
    return SceneSkin(*(getattr(entry, field.name) for field in fields(SceneSkin)))


def _added(theme: Theme, key: str) -> Any:
    return shipped_key(theme, f"themes:{key}")
