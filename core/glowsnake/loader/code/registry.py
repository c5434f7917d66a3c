"""What the `register` hook adds to."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal

from pydantic import Field
from pydantic.fields import FieldInfo

from glowsnake.content.code import (
    PYTHON_KINDS,
    Callback,
    Code,
    CollisionRule,
    Effect,
    SaveFormat,
    Spec,
    Term,
    WallMode,
)
from glowsnake.content.fields import event_key
from glowsnake.content.kinds import Content
from glowsnake.content.name_rule import CORE
from glowsnake.content.raw_tables import SHAREABLE_KINDS, TOML_KINDS
from glowsnake.content.source import Raw, Source, Text
from glowsnake.content.table import Table
from glowsnake.problems import GlowsnakeError, quoted, unknown

Function = Callable[..., Any]
_TAKEN_KINDS = {*TOML_KINDS, *PYTHON_KINDS, "mod", "settings", "patch", "append", "item"}
_TAKEN_KINDS -= {*SHAREABLE_KINDS}
_CHECK_ARGUMENTS = ("value", "at_hand", "catalog")
_EFFECT_ARGUMENTS = ("game", "snake", "value", "source")


def title(name: str) -> str:
    """`my_food` as `My food`."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


class Registry:
    """A function is named after itself unless `name` is given, and its docstring describes it.

    Like a handler, it asks only for the arguments that it wants, and may ask for `mod`.
    """

    def __init__(self, mod_id: str, other_ids: Collection[str] = ()) -> None:
        self._mod, self._prefixes = mod_id, tuple(f"{each}_" for each in (mod_id, *other_ids))
        self._code: list[tuple[str, Code]] = []
        self._tables: list[tuple[str, Text, Raw]] = []
        self._fields: list[tuple[str, str, Any, FieldInfo]] = []
        self._specs: list[Spec] = []
        self._terms: list[Term] = []
        self._checks: dict[str, Callback] = {}
        self._field_checks: list[tuple[str, Callback]] = []
        self._pages: dict[str, Callback] = {}
        self._only_in: str | None = None
        self._once_used: set[Function] = set()
        self._only_with: dict[Function | None, tuple[str, str]] = {}
        self._kinds: list[tuple[str, type[Table], Callback | None, Callback | None]] = []
        self._acts_unnamed: dict[str, bool | str] = {}

    def effect(
        self,
        function: Function,
        *,
        name: str = "",
        worth: Function | float = 0,
        picks_snakes: bool = False,
        needs: Collection[str] = (),
        check: Function | None = None,
    ) -> None:
        """`function(game, snake, value, source)`. The annotation of `value` checks what TOML gives.

        `source` is the food or tile behind it, if any. `worth` tells AIs, in points, how much it
        helps or harms: a number, or a function with the same arguments that returns one. Set
        `picks_snakes` if it runs the effects inside it for snakes of its own choosing.

        `mods check` names a line where one of its `needs` is never at hand: `source`, `placed` (the
        source is still on the board), `food` (it is a food), `killer`, or a word of an `AtHand`.
        `check(value, at_hand, catalog)` returns, by key, why a key cannot work; "" is the whole.
        """
        basics = self._basics(function, name, _EFFECT_ARGUMENTS)
        parameters = inspect.signature(function).parameters
        value_type = parameters["value"].annotation if "value" in parameters else Literal[True]
        if isinstance(value_type, str):
            value_type = eval(value_type, inspect.unwrap(function).__globals__)
        effect = Effect(
            **basics,
            value_type=Any if value_type is inspect.Parameter.empty else value_type,
            worth=self._callback(worth, _EFFECT_ARGUMENTS) if callable(worth) else float(worth),
            needs_snake=_needs_snake(function),
            picks_snakes=picks_snakes,
            needs=(needs,) if isinstance(needs, str) else tuple(needs),
            check=self._optional(check, _CHECK_ARGUMENTS),
        )
        self._code.append(("effect", effect))

    def ai(self, function: Function, *, name: str = "", default: bool = False) -> None:
        """`function(game, snake, view)` returns a `Direction`, or None to go straight on."""
        self._code.append(
            ("ai", Code(**self._basics(function, name, ("game", "snake", "view")), default=default))
        )

    def walls(
        self,
        function: Function,
        *,
        name: str = "",
        setup: Function | None = None,
        turn: Function | None = None,
    ) -> None:
        """`function(game, size, cell, direction)` is given a cell off the board.

        It returns the cell on the board that the head goes to, or None if the edge kills.
        `setup(game, size)` may place tiles before the snakes are seated.
        `turn(game, snake, direction)` may give a new heading to a snake that is about to leave.
        """
        basics = self._basics(function, name, ("game", "size", "cell", "direction"))
        mode = WallMode(
            **basics,
            setup=self._optional(setup, ("game", "size")),
            turn=self._optional(turn, ("game", "snake", "direction")),
        )
        self._code.append(("walls", mode))

    def collisions(
        self, function: Function, *, name: str = "", reward: Function | None = None
    ) -> None:
        """`function(game, snake, other, head_on)` returns which of the two dies, or None.

        `snake` has run into `other`; head on, it is asked both ways round. It may change nothing,
        but `reward(game, snake, other)` runs once `other` has died of it.
        """
        basics = self._basics(function, name, ("game", "snake", "other", "head_on"))
        reward_callback = self._optional(reward, ("game", "snake", "other"))
        self._code.append(("collisions", CollisionRule(**basics, reward=reward_callback)))

    def respawn(self, function: Function, *, name: str = "") -> None:
        """`function(game, snake)` gets a snake with lives left, as it lies where it died."""
        self._code.append(("respawn", Code(**self._basics(function, name, ("game", "snake")))))

    def save_format(
        self, name: str, suffix: str, encode: Function, decode: Function, *, default: bool = False
    ) -> None:
        """`encode(snapshot)` returns bytes, and `decode(data)` turns them back into the table."""
        if not suffix.startswith("."):
            raise GlowsnakeError(f'a suffix starts with a dot: ".{suffix}".')
        basics = self._basics(encode, name, ("snapshot",))
        decoder = self._callback(decode, ("data",))
        self._code.append(
            ("save", SaveFormat(**basics, suffix=suffix.lower(), decode=decoder, default=default))
        )

    def kind(
        self,
        name: str,
        model: type[Table],
        *,
        react: Function | None = None,
        observe: Function | None = None,
        check: Function | None = None,
        acts_unnamed: bool | str = True,
    ) -> None:
        """Let this mod, and those that require it, write `[name.ENTRY]` with the model's keys.

        With `react`, the model needs a key of the type `Event`. Whenever an entry's event happens,
        `react(game, entry, snake, source)` is called as if by the entry's mod, and returns whether
        the entry applied. `snake` and `source` are the event's snake and item, or None.

        `observe(game, entry, snake, players)` is called likewise, but only under an `Observer`, and
        cannot change the game. Its `mod` has stores and a profile that are no part of the game.
        `players` are the snakes that people here are steering.

        `check` is as for an effect, and its `value` is the entry. `at_hand` has what its event
        brings, with `cause`, `tile` and `status` if the event has such an argument.

        `acts_unnamed` tells `Game.changes` whether an entry can affect a game in which nothing
        names it, or which key makes it do so. One with a `ruleset` key is taken to act only there.
        """
        if not (inspect.isclass(model) and issubclass(model, Table)):
            raise GlowsnakeError("the model of a kind must be a class that extends Table.")
        if not (isinstance(name, str) and name.isidentifier()) or name in _TAKEN_KINDS:
            raise GlowsnakeError(f"{quoted(name)} cannot be the name of a kind.")
        for key in model.model_fields.keys() & {"id", *Content._outer_keys}:
            raise GlowsnakeError(f"every entry already has the key {quoted(key)}.")
        if (react or observe) and event_key(model) is None:
            raise GlowsnakeError("to react, the model needs a key of the type Event.")
        if check:
            self._checks[name] = self._callback(check, _CHECK_ARGUMENTS)
        reacts = self._optional(react, ("game", "entry", "snake", "source"))
        observes = self._optional(observe, ("game", "entry", "snake", "players"))
        if isinstance(acts_unnamed, str) and acts_unnamed not in model.model_fields:
            raise GlowsnakeError(unknown("key", acts_unnamed, model.model_fields))
        self._kinds.append((name, model, reacts, observes))
        self._acts_unnamed[name] = acts_unnamed

    def content(self, kind: str, name: str, table: Mapping[str, Any]) -> None:
        """Add an entry just as `[kind.name]` in `mod.toml` would."""
        caller = sys._getframe(1)
        source = Source(caller.f_code.co_filename, "", self._mod, caller.f_lineno)
        path = (kind, name)
        self._tables.append((kind, Text(name, source, path), source.tag(dict(table), path)))

    def page(
        self,
        function: Function,
        *,
        name: str = "",
        title: str = "",
        menu: str | Sequence[str] = (),
        icon: str | None = None,
    ) -> None:
        """`function(player)` returns a list of blocks, or a `Page`. It declares `[page.NAME]`.

        It is called when the page opens and after each press, and never for each frame.
        """
        basics = self._basics(function, name, ("player",))
        name, (file, line) = basics["id"].partition(":")[2], basics["run"].place()
        table = {"name": title, "description": basics["description"]}
        table["menu"] = menu if isinstance(menu, str) else list(menu)
        table |= {"icon": icon} if icon else {}
        source, path = Source(file, "", self._mod, line), ("page", name)
        self._tables.append((f"{CORE}:page", Text(name, source, path), source.tag(table, path)))
        self._pages[name] = basics["run"]

    def field(
        self,
        kind: str,
        name: str,
        type: Any,
        default: Any,
        description: str = "",
        *,
        check: Function | None = None,
    ) -> None:
        """Give every entry of a kind a typed key. Read it as `game.rules["name"]`, for instance.

        `check` is as for a kind.
        """
        model = TOML_KINDS.get(kind, Content)
        if not name.isidentifier() or name.startswith("_") or hasattr(model, name):
            raise GlowsnakeError(f"{quoted(name)} cannot be the name of a field.")
        if name in (*model.model_fields, "extends", "enabled"):
            raise GlowsnakeError(f"a {kind} already has the key {quoted(name)}.")
        self._fields.append((kind, name, type, Field(default, description=description)))
        if check:
            self._field_checks.append((kind, self._callback(check, _CHECK_ARGUMENTS)))

    def lookup(self, function: Function, kind: str, *, name: str = "") -> None:
        """Add a function to formulas that takes an entry of a kind, as in `health('boss')`.

        `function(game, snake, name)` gets the entry's id, and returns a number. Under the name
        `count`, it lets that function count this kind too. If it takes `snake` with no default of
        None, a formula that uses it needs a snake, as one with `snake.length` does.
        """
        run = self._callback(function, ("game", "snake", "name"))
        self._terms.append(Term(name or function.__name__, kind, run, (), _needs_snake(function)))

    def subject(
        self, function: Function, kind: str, parts: Collection[str], *, name: str = ""
    ) -> None:
        """Let formulas read the parts of something, as in `creature.health`.

        `function(game, snake, part)` returns a number, and finds what is meant in `game.focused`.
        The part `id` is the id of an entry of the kind. With `vars` among the parts, it is asked
        for counters, as `vars.mod:name`. By default the subject is named after the kind. As with
        `lookup`, leave `snake` out or give it a default of None if the function needs none.
        """
        run = self._callback(function, ("game", "snake", "part"))
        self._terms.append(Term(name or kind, kind, run, tuple(parts), _needs_snake(function)))

    def hook(self, spec: Function, *, window: bool = False) -> None:
        """Declare a hook, named with the mod's id in front, which `game.emit` calls.

        It is an event, unless the function is marked `@hookspec(firstresult=True)`. With
        `window` it is a hook of the window, which `player.emit` calls.
        """
        if not spec.__name__.startswith(self._prefixes):
            better = quoted(f"{self._mod}_{spec.__name__}")
            raise GlowsnakeError(f"a hook's name starts with its mod's id. Did you mean {better}?")
        self._specs.append(Spec.of_window(spec) if window else Spec.of(spec))

    def only_in(self, ruleset: str) -> None:
        """Hear this mod's handlers only in one ruleset, and in those that extend it.

        Other games then pay nothing for them. Give the name of one of its own rulesets, or an id.
        """
        self._only_in = ruleset if ":" in ruleset else f"{self._mod}:{ruleset}"

    def only_with(self, kind: str, key: str = "", *handlers: Function) -> None:
        """Hear these handlers, or all of this mod's, only where they have something to do.

        That is while some entry of a kind exists, or sets `key`; for a ruleset, the game's own.
        """
        self._only_with.update(dict.fromkeys(handlers or [None], (kind, key)))

    def only_once_used(self, *handlers: Function) -> None:
        """Leave these handlers out of a game until other code of this mod has asked for `mod`.

        For those that do nothing while the mod's stores are empty, such as the `draw` of an effect.
        """
        self._once_used.update(handlers)

    def _callback(self, function: Function, offered: Collection[str]) -> Callback:
        return Callback.of(self._mod, function, offered)

    def _optional(self, function: Function | None, offered: Collection[str]) -> Callback | None:
        return None if function is None else self._callback(function, offered)

    def _basics(self, function: Function, name: str, offered: Collection[str]) -> dict[str, Any]:
        run = self._callback(function, offered)
        name = name or function.__name__
        summary = (inspect.getdoc(function) or "").partition("\n\n")[0]
        return {
            "id": f"{self._mod}:{name}",
            "name": title(name),
            "description": " ".join(summary.split()),
            "run": run,
        }


def _needs_snake(function: Function) -> bool:
    snake = inspect.signature(function).parameters.get("snake")
    return snake is not None and snake.default is not None
