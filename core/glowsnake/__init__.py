"""Glowsnake's modding API."""

from glowsnake.grid import Cell, Direction
from glowsnake.scene import (
    HudEntry,
    Scene,
    SceneEvent,
    SceneItem,
    SceneLight,
    SceneMark,
    SceneSnake,
    SceneTheme,
)

__all__ = ["Cell", "Direction", "HudEntry", "Scene", "SceneEvent", "SceneItem", "SceneLight", "SceneMark", "SceneSnake", "SceneTheme"]
