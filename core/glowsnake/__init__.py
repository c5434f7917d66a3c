"""Glowsnake's modding API. Mods, plugins and frontends import from here and nowhere deeper."""

from glowsnake.api.catalog import Catalog, Game, Replay
from glowsnake.api.load import load
from glowsnake.api.observer import Observer
from glowsnake.api.watchdog import mod_watchdog
from glowsnake.content.at_hand import AtHand
from glowsnake.content.effects import Effects
from glowsnake.content.fields import Amount, Color, Event, Factor, Icon, MusicFile, Ref, Seconds
from glowsnake.content.formulas import CounterName, Formula
from glowsnake.content.kinds import Status
from glowsnake.content.table import Table
from glowsnake.drawing.canvas import Canvas
from glowsnake.drawing.scene import (
    HudEntry,
    Scene,
    SceneChoice,
    SceneEvent,
    SceneItem,
    SceneLight,
    SceneMark,
    SceneOption,
    SceneSegment,
    SceneSkin,
    SceneSnake,
    SceneTheme,
)
from glowsnake.engine.board import Item
from glowsnake.engine.effects import DEADLY
from glowsnake.engine.mod import Mod
from glowsnake.engine.snake import Snake
from glowsnake.engine.view import Option, View
from glowsnake.engine.world import Choice
from glowsnake.grid import Cell, Direction
from glowsnake.hookspecs import Passage, hookimpl, hookspec
from glowsnake.loader.assets import check_asset
from glowsnake.loader.changes import Change
from glowsnake.loader.config_editing import edit_config, read_config
from glowsnake.loader.mod_info import ModInfo
from glowsnake.loader.places import home
from glowsnake.loader.registry import Registry
from glowsnake.loader.translation import Translation
from glowsnake.problems import GlowsnakeError, Problem, printable
from glowsnake.storage import write_atomically

__all__ = [
    "DEADLY",
    "Amount",
    "AtHand",
    "Canvas",
    "Catalog",
    "Cell",
    "Change",
    "Choice",
    "Color",
    "CounterName",
    "Direction",
    "Effects",
    "Event",
    "Factor",
    "Formula",
    "Game",
    "GlowsnakeError",
    "HudEntry",
    "Icon",
    "Item",
    "Mod",
    "ModInfo",
    "MusicFile",
    "Observer",
    "Option",
    "Passage",
    "Problem",
    "Ref",
    "Registry",
    "Replay",
    "Scene",
    "SceneChoice",
    "SceneEvent",
    "SceneItem",
    "SceneLight",
    "SceneMark",
    "SceneOption",
    "SceneSegment",
    "SceneSkin",
    "SceneSnake",
    "SceneTheme",
    "Seconds",
    "Snake",
    "Status",
    "Table",
    "Translation",
    "View",
    "check_asset",
    "edit_config",
    "home",
    "hookimpl",
    "hookspec",
    "load",
    "mod_watchdog",
    "printable",
    "read_config",
    "write_atomically",
]
