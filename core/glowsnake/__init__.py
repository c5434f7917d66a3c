"""Glowsnake's modding API. Mods, plugins and frontends import from here and nowhere deeper."""

from glowsnake import blocks
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.load import load
from glowsnake.api.observer import Observer
from glowsnake.api.player import Player
from glowsnake.api.replay import Replay
from glowsnake.assets.store import check_asset
from glowsnake.config.editing import edit_config, read_config
from glowsnake.content.at_hand import AtHand
from glowsnake.content.effects import Effects
from glowsnake.content.fields import (
    Amount,
    Color,
    Event,
    Factor,
    FontFile,
    Icon,
    MusicFile,
    Ref,
    Seconds,
)
from glowsnake.content.formulas.formula import CounterName, Formula, ProfileName
from glowsnake.content.formulas.texts import FormulaText, LooseText, ShownText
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
    SceneLine,
    SceneMark,
    SceneOption,
    ScenePanel,
    SceneSegment,
    SceneSkin,
    SceneSnake,
    SceneTheme,
    SceneTurns,
    Slot,
)
from glowsnake.drawing.scene_builder import Drawn
from glowsnake.engine.ai.barriers import Barrier
from glowsnake.engine.ai.view import Option, View
from glowsnake.engine.hooks.mod import Mod
from glowsnake.engine.hooks.watchdog import mod_watchdog
from glowsnake.engine.rules.effects.judging import DEADLY
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice
from glowsnake.files.places import home
from glowsnake.files.writing import write_atomically
from glowsnake.grid import Cell, Direction
from glowsnake.hookspecs import Passage, hookimpl, hookspec
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.code.registry import Registry
from glowsnake.loader.queries.changes import Change
from glowsnake.locales.translation import Translation
from glowsnake.problems import GlowsnakeError, Problem, printable

__all__ = [
    "DEADLY",
    "Amount",
    "AtHand",
    "Barrier",
    "Canvas",
    "Catalog",
    "Cell",
    "Change",
    "Choice",
    "Color",
    "CounterName",
    "Direction",
    "Drawn",
    "Effects",
    "Event",
    "Factor",
    "FontFile",
    "Formula",
    "FormulaText",
    "Game",
    "GlowsnakeError",
    "HudEntry",
    "Icon",
    "Item",
    "LooseText",
    "Mod",
    "ModInfo",
    "MusicFile",
    "Observer",
    "Option",
    "Passage",
    "Player",
    "Problem",
    "ProfileName",
    "Ref",
    "Registry",
    "Replay",
    "Scene",
    "SceneChoice",
    "SceneEvent",
    "SceneItem",
    "SceneLight",
    "SceneLine",
    "SceneMark",
    "SceneOption",
    "ScenePanel",
    "SceneSegment",
    "SceneSkin",
    "SceneSnake",
    "SceneTheme",
    "SceneTurns",
    "Seconds",
    "ShownText",
    "Slot",
    "Snake",
    "Status",
    "Table",
    "Translation",
    "View",
    "blocks",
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
