"""Sets each seat and the exact figures of the next game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from glowsnake import GlowsnakeError
from glowsnake_frontend.bots.addresses import full_address, is_address, name_of
from glowsnake_frontend.game_setup.seats import HUMAN, MOST_SEATS
from glowsnake_frontend.platform import keys
from glowsnake_frontend.player.choices import Plan, usual_seats
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.screens.start.plan_screen import PlanScreen
from glowsnake_frontend.text.language import joined, seat_name, tr, tr_content, tr_count, tr_later
from glowsnake_frontend.text.wording import cells_a_second, minutes
from glowsnake_frontend.ui.controls.rows import Chooser, Row
from glowsnake_frontend.ui.controls.text_field import TextField

_USUAL_BOT = "http://127.0.0.1:8000"
_DECIMAL = r"\d+([.,]\d*)?|[.,]\d+"


def _seconds(text: str) -> float:
    if found := re.fullmatch(r"(\d+):([0-5]\d)", text):
        return int(found[1]) * 60 + int(found[2])
    if not re.fullmatch(r"\d+", text):
        raise ValueError(tr("Give seconds, or a time like 2:30."))
    return int(text)


def _length(text: str) -> float:
    if not re.fullmatch(r"\d+", text):
        raise ValueError(tr("Give a whole number."))
    return int(text)


def _size(text: str) -> list[int]:
    if not (found := re.fullmatch(r"(\d+) *[xX×*, ] *(\d+)", text)):
        raise ValueError(tr("Give a width and a height, like 30x20."))
    return [int(found[1]), int(found[2])]


def _interval(text: str) -> float:
    if not re.fullmatch(_DECIMAL, text) or not 0.1 <= float(text.replace(",", ".")) <= 1000:
        raise ValueError(tr("Give a number from 0.1 to 1000."))
    return round(1000 / float(text.replace(",", ".")))


@dataclass(frozen=True, slots=True)
class _Number:
    """A rule whose value is a typed number."""

    key: str
    label: str
    unit: str
    hint: str
    read: Callable[[str], Any]
    write: Callable[[Any], str]


_NUMBERS = (
    _Number(
        "time_limit_s",
        tr_later("Time limit"),
        "",
        tr_later("In seconds, or like 2:30. 0 is no limit."),
        _seconds,
        lambda seconds: minutes(seconds) if seconds else "0",
    ),
    _Number("length", tr_later("Starting length"), tr_later("cells"), "", _length, str),
    _Number(
        "interval_ms", tr_later("Speed"), tr_later("cells a second"), "", _interval, cells_a_second
    ),
    _Number(
        "size",
        tr_later("Size"),
        tr_later("cells"),
        tr_later("It replaces the level."),
        _size,
        lambda s: f"{s[0]}×{s[1]}",
    ),
)


class NewGameScreen(PlanScreen):
    most_rows = 12

    def __init__(self, shell: Shell, plan: Plan) -> None:
        super().__init__(shell, tr("Exact figures"), plan)
        self._fields = self._number_fields()
        self._addresses: dict[int, TextField] = {}
        self.change(plan)
        self.form.move_focus(0, quietly=True)

    def rows(self) -> list[Row]:
        if self.plan.rules.get("level"):
            self._fields[-1].value = ""  # a level has replaced the size
        return [*self._player_rows(), *self._board_rows(), *self._fields]

    def _player_rows(self) -> Iterator[Row]:
        ruleset, seats, content = self.ruleset, self.seats, self.catalog.content
        presets = dict.fromkeys([ruleset.seats, usual_seats(ruleset)], tr("Usual")) | {
            v: tr_content(name) for name, v in ruleset.presets.items()
        }
        presets.setdefault(seats, tr("Your own"))
        yield Chooser(tr("Line-up"), list(presets.items()), seats, self.set_seats)
        counts = [(count, str(count)) for count in range(1, MOST_SEATS + 1)]
        yield Chooser(tr("Snakes"), counts, len(seats), self._set_count)

        self._addresses = {
            place: self._address_field(place, seat)
            for place, seat in enumerate(seats)
            if is_address(seat)
        }
        ais, snakes = content("ai"), self.match.scene.snakes
        for place, seat in enumerate(seats):
            player = seats[:place].count(HUMAN)
            room = seat == HUMAN or seats.count(HUMAN) < len(keys.KEY_SETS)
            choices = [(HUMAN, tr("A person"))] * room + [
                (i, tr("AI: {name}", name=tr_content(a.name))) for i, a in ais.items()
            ]
            bot = is_address(seat)
            choices += [(seat if bot else _USUAL_BOT, tr("A bot at a URL"))]
            choices += [] if seat in dict(choices) else [(seat, tr("An AI"))]
            row = Chooser(
                tr("Seat {number}", number=place + 1), choices, seat, partial(self._set_seat, place)
            )
            row.icon = "user" if seat == HUMAN else "bot"
            row.color = rgb(snakes[place].color) if place < len(snakes) else None
            row.hint = tr_content(ais[seat].description) if seat in ais else ""
            yield row
            if bot:
                row.hint = tr("A program that speaks Battlesnake's HTTP API.")
                yield self._addresses[place]
            if seat == HUMAN:
                label = self.shell.keymap.set_label
                names = [label(name) for own in self.sets[player:][:1] for name in own]
                row.hint = tr(
                    "Steers with {keys} or gamepad {number}.",
                    keys=joined(", ", names),
                    number=player + 1,
                )
                name = self.plan.names[player] if player < len(self.plan.names) else ""
                usual = seat_name("You" if seats.count(HUMAN) == 1 else f"Player {player + 1}")
                field = TextField(
                    tr("Nickname"), name, partial(self._name, player), placeholder=usual
                )
                field.indent = 32
                yield field

    def _address_field(self, place: int, address: str) -> TextField:
        """The same field is kept while it is typed in, so that its caret and its error stay."""
        field = self._addresses.get(place)
        if not (field and (field.error or full_address(field.value) == address)):
            field = TextField(tr("Address"), address, partial(self._address, place), longest=300)
            field.indent = 32
        return field

    def _address(self, place: int, text: str) -> None:
        try:
            address = full_address(text)
            name_of(address)  # raises if the address is not valid
        except GlowsnakeError:
            self._addresses[place].error = tr("Give an address like {address}.", address=_USUAL_BOT)
        else:
            self._addresses[place].error = ""
            self._set_seat(place, address)

    @property
    def _level_owner(self) -> str:
        """The mode's mod, if the level is also from it, and so may be needed for play."""
        owner = self.catalog.mods.get(self.ruleset.id.partition(":")[0])
        own = owner and (self.ruleset.level or "").startswith(f"{owner.id}:")
        return owner.id if owner and own and owner.origin != "built-in" else ""

    def _levels(self) -> dict[str, Any]:
        """The levels to offer.

        A mode with its own level gets only its mod's, and no mode gets those of a mod
        whose rulesets are hidden.
        """
        hidden = self.shell.session.window.hidden_rulesets()
        reserved = {each.partition(":")[0] for each in hidden}
        chosen, own = self.plan.rules.get("level"), self._level_owner

        def offered(level: str) -> bool:
            mod, _, name = level.partition(":")
            usual = level == self.ruleset.level or chosen in (level, name)
            return usual or (mod == own if own else mod not in reserved)

        return {key: each for key, each in self.catalog.content("level").items() if offered(key)}

    def _board_rows(self) -> Iterator[Row]:
        for key, label in ("walls", tr("Walls")), ("level", tr("Level")):
            entries, usual = self.catalog.content(key), getattr(self.ruleset, key)
            usual_name = tr_content(entries[usual].name) if usual in entries else tr("none")
            choices: list[tuple[object, str]] = [(None, tr("Usual: {name}", name=usual_name))]
            if key == "level":
                entries = self._levels()
                choices += [(False, tr("None"))] if usual and not self._level_owner else []
            choices += [
                (each.id, tr_content(each.name)) for each in entries.values() if each.id != usual
            ]
            value = self.plan.rules.get(key)
            value = next((i for i in entries if value == i.partition(":")[2]), value)
            entry = entries.get(usual if value is None else value)
            hint = tr_content(entry.description) if entry else ""
            yield Chooser(label, choices, value, partial(self.set_rule, key), hint=hint)

    def _number_fields(self) -> list[TextField]:
        fields = []
        for place, number in enumerate(_NUMBERS):
            given = self.plan.rules.get(number.key)
            usual = number.write(getattr(self.ruleset, number.key))
            if number.key == "size" and self.ruleset.level:
                usual = tr("The level's")
            field = TextField(
                tr(number.label),
                "" if given is None else number.write(given),
                partial(self._type, place),
                placeholder=tr("None") if usual == "0" else usual,
                longest=9,
                hint=(tr(number.hint) + " " if number.hint else "") + tr("Empty means the usual."),
            )
            field.unit = tr(number.unit)
            fields.append(field)
        return fields

    def _set_count(self, count: int) -> None:
        ai = self.catalog.get("ai")
        self.set_seats((self.seats + (ai.id if ai else "",) * count)[:count])

    def _set_seat(self, place: int, seat: str) -> None:
        self.set_seats((*self.seats[:place], seat, *self.seats[place + 1 :]))

    def _name(self, player: int, name: str) -> None:
        self.plan = self.plan.named(player, name.strip())

    def _type(self, place: int, text: str) -> None:
        number, field = _NUMBERS[place], self._fields[place]
        field.error = ""
        try:
            value = number.read(text.strip()) if text.strip() else None
            width, height = self.with_rule(number.key, value).start(self.catalog).scene().size
            if number.key == "length" and value and value >= width * height:
                raise ValueError(
                    tr_count(
                        "The board has only {count} cell.",
                        "The board has only {count} cells.",
                        width * height,
                    )
                )
        except (ValueError, GlowsnakeError) as error:
            wrong = error.bad_rules.get(number.key) if isinstance(error, GlowsnakeError) else None
            field.error, value = tr_content(f"It{wrong}" if wrong else str(error)), None
            if tr_content(str(error)).casefold() == self.trouble.casefold():
                field.error = ""  # another row's fault, which is shown there
        self.set_rule(number.key, value)

    def start(self) -> None:
        fields = (*self._addresses.values(), *self._fields)
        if bad := next((field for field in fields if field.error), None):
            self.form.move_focus(self.form.rows.index(bad))
        else:
            super().start()
