"""What each key does, given the player's layout, their config and the game's actions.

Screens know keys by their usual names: "p" pauses, and "w" steers the second player up. The keymap
gives a pressed key the usual name of what it is bound to.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

from glowsnake_frontend.platform.key_places import PLACES
from glowsnake_frontend.platform.keyboard import Keyboard
from glowsnake_frontend.platform.keys import CLICK, KEY_SETS
from glowsnake_frontend.text.language import tr, tr_content, tr_later

Scope = Literal["play", "pause", "editor", "gallery", "menu"]
"""A kind of screen. Two things may share a key if no scope has them both."""

_EVERYWHERE: tuple[Scope, ...] = ("play", "pause", "editor", "gallery", "menu")
_MENU_KEYS = ("enter", "tab", *KEY_SETS["arrows"])
_SPARE_KEYS = ("space", *"xcvbnfghqtuo", "lshift", "rshift", *"1234567890")
_STEERING = (
    tr_later("Player {number} up"),
    tr_later("Player {number} left"),
    tr_later("Player {number} down"),
    tr_later("Player {number} right"),
)


class Shortcut(NamedTuple):
    usual: str
    label: str
    icon: str
    scopes: tuple[Scope, ...]


SHORTCUTS = {
    "pause": Shortcut("p", tr_later("Pause"), "pause", ("play", "pause", "editor")),
    "resume": Shortcut("r", tr_later("Resume, or play again"), "play", ("pause",)),
    "leave": Shortcut("q", tr_later("Leave a paused game"), "log-out", ("pause",)),
    "edit": Shortcut("e", tr_later("Edit the board"), "pencil", ("play", "pause", "editor")),
    "mute": Shortcut("m", tr_later("Mute"), "volume-x", _EVERYWHERE),
    "save": Shortcut("f5", tr_later("Save"), "save", _EVERYWHERE),
    "load": Shortcut("f9", tr_later("Load the newest save"), "folder-open", _EVERYWHERE),
    "events": Shortcut("f3", tr_later("Show events"), "bug", _EVERYWHERE),
    "full_screen": Shortcut("f11", tr_later("Full screen"), "maximize", _EVERYWHERE),
    "mode_options": Shortcut(
        "o", tr_later("New game: options"), "sliders-horizontal", ("gallery",)
    ),
    "twists": Shortcut("t", tr_later("New game: twists"), "shuffle", ("gallery",)),
    "undo": Shortcut("z", tr_later("Undo"), "undo-2", ("editor",)),
    "redo": Shortcut("y", tr_later("Redo"), "redo-2", ("editor",)),
    "add_food": Shortcut("f", tr_later("Editor: random food"), "dices", ("editor",)),
    "starts": Shortcut("t", tr_later("Editor: draw a snake"), "worm", ("editor",)),
    "board_rules": Shortcut("b", tr_later("Editor: settings"), "scaling", ("editor",)),
    "open_level": Shortcut("o", tr_later("Editor: open"), "folder-open", ("editor",)),
}
"""The shortcuts, by their names in the config's `[options.shortcuts]`."""


class KeyOptions(Protocol):
    @property
    def keys(self) -> Mapping[Any, Sequence[str]]: ...
    @property
    def shortcuts(self) -> Mapping[Any, str]: ...
    @property
    def action_keys(self) -> Mapping[str, Sequence[str]]: ...


class Action(NamedTuple):
    id: str
    name: str
    usual: Sequence[str]
    """The mod's key for each player."""
    modes: frozenset[str] = frozenset()
    """The rulesets that have it. Empty if all do."""

    @property
    def aimed(self) -> bool:
        return CLICK in self.usual


@dataclass(frozen=True, slots=True)
class Binding:
    option: Literal["keys", "shortcuts", "action_keys"]
    entry: str
    """Its key in that table of the config."""
    index: int
    """The direction within a set, or the player of an action."""
    name: str
    usual: str
    key: str
    """The bound key. Empty if there is none."""
    chosen: bool
    scopes: tuple[Scope, ...] = ("play",)

    @property
    def mod(self) -> str:
        return self.entry.partition(":")[0]

    @property
    def label(self) -> str:
        if self.option == "keys":
            return tr(_STEERING[self.index], number=list(KEY_SETS).index(self.entry) + 1)
        if self.option == "shortcuts":
            return tr(self.name)
        return tr("{action}, player {number}", action=tr_content(self.name), number=self.index + 1)

    def refuses(self, key: str) -> bool:
        """Whether this key is reserved.

        Menus must keep working, or a mistake could not be undone.
        """
        return key == "escape" or (self.option == "shortcuts" and key in _MENU_KEYS)


def _is_a_mods_default(binding: Binding) -> bool:
    return binding.option == "action_keys" and bool(binding.key) and not binding.chosen


class Keymap:
    """The bindings in force.

    In a clash, a key that the player chose wins over a default one. In play, an action's
    default key wins over a shortcut, and over steering keys that no player depends on. An action
    that loses its default key gets a spare one. Otherwise the first wins.
    """

    def __init__(
        self,
        options: KeyOptions,
        keyboard: Keyboard,
        actions: Sequence[Action],
        main_sets: Sequence[str] = ("arrows",),
    ) -> None:
        """`main_sets` names the first set of steering keys of each player."""
        self.options, self.keyboard, self.actions = options, keyboard, actions
        self.main_sets = main_sets
        self._modes = {each.id: each.modes for each in actions}
        self.bindings = [*self._steering(), *self._shortcuts(), *self._actions()]
        self._owners: dict[tuple[Scope, str], Binding] = {}
        self._beaten: dict[Binding, Binding] = {}
        for each in sorted(self.bindings, key=lambda each: not each.chosen):
            if not each.key or each.refuses(each.key) or _is_a_mods_default(each):
                continue
            spots = [(scope, each.key) for scope in each.scopes]
            rival = next((self._owners[spot] for spot in spots if spot in self._owners), None)
            if rival is None:
                self._owners |= dict.fromkeys(spots, each)
            elif not each.option == rival.option == "action_keys":  # one key may use two actions
                self._beaten[each] = rival
        self._lent: dict[Binding, Binding] = {}
        """Shortcuts and steering keys, with the action that has their key in play."""
        self._moved: dict[Binding, Binding] = {}
        """Actions on a spare key, with what has their default one."""
        self._settle_actions()
        self._by_usual = {
            (scope, each.usual): each
            for each in self.bindings
            if each.option != "action_keys"
            for scope in each.scopes
        }

    def _settle_actions(self) -> None:
        """The first player comes first, and a mode's own actions before those of all modes."""
        waiting = filter(_is_a_mods_default, self.bindings)
        settled: list[Binding] = []
        for wanted in sorted(waiting, key=lambda each: (each.index, not self._modes[each.entry])):
            rival = self._stronger_than(wanted, settled)
            each = self._move(wanted, rival) if rival else wanted
            settled.append(each)
            if each not in self._beaten and each.index < len(self.main_sets):
                owner = self._owners.setdefault(("play", each.key), each)
                if owner.option != "action_keys":
                    self._lent[owner] = self._owners["play", each.key] = each

    def _stronger_than(self, action: Binding, settled: Sequence[Binding]) -> Binding | None:
        owner = self._owners.get(("play", action.key))
        needed = (*self.main_sets, *list(KEY_SETS)[1 : action.index + 1])
        if owner and owner.option != "action_keys" and (owner.chosen or owner.entry in needed):
            return owner
        for other in settled:
            # A mod may mean two of its own actions to share a key.
            is_meant = (other.mod, other.index) == (action.mod, action.index)
            if other.key == action.key and self._meet(other, action) and not is_meant:
                return other
        return None

    def _meet(self, one: Binding, other: Binding) -> bool:
        """Whether some game has both."""
        ours, theirs = self._modes.get(one.entry), self._modes.get(other.entry)
        return not (ours and theirs) or bool(ours & theirs)

    def _move(self, action: Binding, rival: Binding) -> Binding:
        taken = {each.key for each in self.bindings if "play" in each.scopes}
        spare = next((key for key in _SPARE_KEYS if key not in taken), None)
        if spare is None:
            self._beaten[action] = rival
            return action
        moved = self.bindings[self.bindings.index(action)] = replace(action, key=spare)
        self._moved[moved] = rival
        return moved

    def clicking_player(self) -> int | None:
        """The player who has an action on the left mouse button, if one has."""
        owner = self._owners.get(("play", CLICK))
        return owner.index if owner and owner.index < len(self.main_sets) else None

    def usual(self, key: str, scope: Scope) -> str:
        """The default name of whatever a pressed key is bound to.

        Screens know keys by that name.
        """
        owner = self._owners.get((scope, key))
        if owner and owner.option != "action_keys":
            return owner.usual
        steering = self._owners.get(("play", key))
        if scope != "play" and key in PLACES and steering and steering.option == "keys":
            return steering.usual  # steering letters also move about in menus
        return f"spare {key}" if (scope, key) in self._by_usual else key

    def action_keys(self) -> list[list[str]]:
        """For each action, each player's key as `usual` names it.

        One that has no key gets a name that only a gamepad sends.
        """
        names = [
            self.usual(each.key, "play") if self.works(each) else f"pad {number}"
            for number, each in enumerate(self.of("action_keys"))
        ]
        return [names[n : n + len(KEY_SETS)] for n in range(0, len(names), len(KEY_SETS))]

    def of(self, option: str, entry: str | None = None) -> list[Binding]:
        return [b for b in self.bindings if b.option == option and entry in (None, b.entry)]

    def works(self, binding: Binding) -> bool:
        return (
            bool(binding.key) and not binding.refuses(binding.key) and binding not in self._beaten
        )

    def cap(self, usual: str, scope: Scope) -> str:
        """What is printed on the key that does the job of a usual key. Empty if none does."""
        if not (binding := self._by_usual.get((scope, usual))):
            return self.keyboard.cap(usual)
        is_lent = scope == "play" and binding in self._lent
        return self.keyboard.cap(binding.key) if self.works(binding) and not is_lent else ""

    def set_label(self, name: str) -> str:
        """What to call a set of steering keys, such as ARROWS or ZQSD."""
        keys = [each.key for each in self.of("keys", name)]
        if keys == list(KEY_SETS["arrows"]):
            return tr("ARROWS")
        caps = [self.keyboard.cap(key) for key in keys]
        return ("" if all(len(cap) == 1 for cap in caps) else " ").join(caps)

    def seat_labels(self, sets: Mapping[int, Sequence[str]]) -> dict[int, str]:
        """The label that points out each player's snake: YOU, or the name of their keys."""
        alone = len(sets) == 1
        return {seat: tr("YOU") if alone else self.set_label(own[0]) for seat, own in sets.items()}

    def trouble(self, binding: Binding) -> str:
        """Why a binding's key does not work, or what else it does. Empty if there is no problem."""
        cap = self.keyboard.cap(binding.key)
        if not binding.key:
            return ""
        if not self.keyboard.has(binding.key):
            return tr("There is no key called {key}.", key=cap)
        if binding.refuses(binding.key):
            return tr("The menus need {key}.", key=cap)
        if rival := self._moved.get(binding):
            cap = self.keyboard.cap(binding.usual)
        if rival := rival or self._beaten.get(binding) or self._lent.get(binding):
            return tr("{key} is taken by “{other}”.", key=cap, other=rival.label)
        owner = self._owners.get((binding.scopes[0], binding.key), binding)
        if owner is binding or not self._meet(owner, binding):
            return ""
        return tr("{key} is also “{other}”.", key=cap, other=owner.label)

    def warning(self, binding: Binding) -> str:
        """The text of a notice, if a key is bound and does not work, or has had to change."""
        if binding in self._moved:
            cap, why = self.keyboard.cap(binding.key), self.trouble(binding)
            return tr("“{name}” is now on {key}. {why}", name=binding.label, key=cap, why=why)
        works = self.works(binding) and self.keyboard.has(binding.key)
        if not binding.key or (works and binding not in self._lent):
            return ""
        return tr("“{name}” has no key. {why}", name=binding.label, why=self.trouble(binding))

    def action_caps(self, player: int) -> list[tuple[str, str]]:
        """For each action, the key that the scene shows on a player's card, and their own."""
        own = (each for each in self.of("action_keys") if each.index == player)
        return [(b.usual.upper(), self.keyboard.cap(b.key) if self.works(b) else "") for b in own]

    def rebound(self, keys: Mapping[Binding, str]) -> dict[str, Any]:
        """The config's table, with new keys for bindings of one entry."""
        first = next(iter(keys))
        table = {str(entry): own for entry, own in getattr(self.options, first.option).items()}
        entry = self.of(first.option, first.entry)
        wanted = [keys.get(each, each.key) for each in entry]
        names = [self.keyboard.name_of(key) for key in wanted]
        if first.option == "action_keys":
            table.pop(first.entry.partition(":")[2], None)
        table[first.entry] = names[0] if first.option == "shortcuts" else names
        is_usual = wanted == [each.usual for each in entry]
        # Only a key that is written down counts as chosen, and so wins a clash.
        if is_usual and not any(map(self._has_rival, keys)):
            del table[first.entry]
        return table

    def _has_rival(self, binding: Binding) -> bool:
        """Whether something else is on its usual key, on a screen that has both."""
        return any(
            other.key == binding.usual and set(other.scopes) & set(binding.scopes)
            for other in self.bindings
            if other.entry != binding.entry and self._meet(other, binding)
        )

    def _key(self, usual: str, name: str | None) -> tuple[str, str, bool]:
        return usual, usual if name is None else self.keyboard.key_named(name), name is not None

    def _steering(self) -> Iterator[Binding]:
        for entry, usual_keys in KEY_SETS.items():
            chosen = self.options.keys.get(entry)
            for index, usual in enumerate(usual_keys):
                key = self._key(usual, chosen[index] if chosen else None)
                yield Binding("keys", entry, index, "", *key)

    def _shortcuts(self) -> Iterator[Binding]:
        for entry, each in SHORTCUTS.items():
            key = self._key(each.usual, self.options.shortcuts.get(entry))
            yield Binding("shortcuts", entry, 0, each.label, *key, each.scopes)

    def _actions(self) -> Iterator[Binding]:
        table = self.options.action_keys
        for action in self.actions:
            chosen = table.get(action.id) or table.get(action.id.partition(":")[2], ())
            for player in range(len(KEY_SETS)):
                usual = next(iter(action.usual[player:]), "")
                key = self._key(usual, next(iter(chosen[player:]), None))
                yield Binding("action_keys", action.id, player, action.name, *key)
