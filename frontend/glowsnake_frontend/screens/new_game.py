"""Chooses the rules, the players and the board, beside a preview that AIs play."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from glowsnake import GlowsnakeError
from glowsnake_frontend.input import keys
from glowsnake_frontend.player.choices import Plan, plan_of
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.seats import HUMAN, MOST_SEATS
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.preview import draw_preview
from glowsnake_frontend.widgets.rows import Chooser, Row
from glowsnake_frontend.widgets.text_field import TextField
from glowsnake_frontend.wording import cells_a_second, minutes, sentence

_FORM_SHARE = 0.52
_REST = 1.5
_DECIMAL = r"\d+([.,]\d*)?|[.,]\d+"


def _seconds(text: str) -> float:
    if found := re.fullmatch(r"(\d+):([0-5]\d)", text):
        return int(found[1]) * 60 + int(found[2])
    if not re.fullmatch(r"\d+", text):
        raise ValueError("Give seconds, or a time like 2:30.")
    return int(text)


def _length(text: str) -> float:
    if not re.fullmatch(r"\d+", text):
        raise ValueError("Give a whole number.")
    return int(text)


def _interval(text: str) -> float:
    if not re.fullmatch(_DECIMAL, text) or not 0.1 <= float(text.replace(",", ".")) <= 1000:
        raise ValueError("Give a number from 0.1 to 1000.")
    return round(1000 / float(text.replace(",", ".")))


@dataclass(frozen=True, slots=True)
class _Number:
    """A rule whose value is a typed number."""

    key: str
    label: str
    unit: str
    hint: str
    read: Callable[[str], float]
    write: Callable[[float], str]


_NUMBERS = (
    _Number(
        "time_limit_s",
        "Time limit",
        "",
        "In seconds, or like 2:30. 0 is no limit. ",
        _seconds,
        lambda seconds: minutes(seconds) if seconds else "0",
    ),
    _Number("length", "Starting length", "cells", "", _length, str),
    _Number("interval_ms", "Speed", "cells a second", "", _interval, cells_a_second),
)


class NewGameScreen(FormScreen):
    width = 1040
    most_rows = 12
    presence = 1.0
    clearing = 0.0

    def __init__(self, shell: Shell) -> None:
        game = shell.session.new_game()
        buttons = (Choice("Start", self._start), back_from(shell))
        super().__init__(shell, "New game", [], buttons, shell.match_of(game))
        self.plan = plan_of(game).with_names(shell.session.names)
        self._catalog = shell.session.catalog
        self._over_for = 0.0
        self._trouble = ""
        self._sets: list[Sequence[str]] = []
        self._fields = self._number_fields()
        self._change(self.plan)
        self.form.move_focus(0, quietly=True)

    @property
    def _ruleset(self) -> Any:
        """The chosen ruleset, without the player's changes."""
        return self._catalog.content("ruleset").get(self.plan.ruleset or "", self.match.game.rules)

    @property
    def _seats(self) -> tuple[str, ...]:
        return tuple(self.plan.seats or self._ruleset.seats)

    @property
    def still(self) -> bool:
        return self.form.calm and super().still

    def _change(self, plan: Plan) -> None:
        self.plan = plan
        self._preview()
        self.form.set_rows([*self._player_rows(), *self._board_rows(), *self._fields])
        if self._trouble and (row := self.form.row) and row not in self._fields:
            row.error = self._trouble

    def _preview(self) -> None:
        self._over_for = 0.0
        try:
            game = self.plan.start(self._catalog)
        except GlowsnakeError as error:
            self._trouble = self.message = sentence(str(error))
            return
        self._trouble = self.message = ""
        self._sets = list(keys.key_sets(game).values())
        game.autopilot()
        self.match = self.shell.match_of(game)
        if self.shell.session.options.reduced_motion:
            self.match.settle()

    def _player_rows(self) -> Iterator[Row]:
        ruleset, seats, content = self._ruleset, self._seats, self._catalog.content
        rulesets = [(each.id, each.name) for each in content("ruleset").values()]
        yield Chooser("Ruleset", rulesets, ruleset.id, self._set_ruleset)

        presets = {ruleset.seats: "Usual"} | {v: name for name, v in ruleset.presets.items()}
        presets.setdefault(seats, "Your own")
        yield Chooser("Line-up", list(presets.items()), seats, self._set_seats)
        counts = [(count, str(count)) for count in range(1, MOST_SEATS + 1)]
        yield Chooser("Snakes", counts, len(seats), self._set_count)

        ais, snakes = content("ai"), self.match.scene.snakes
        for place, seat in enumerate(seats):
            player = seats[:place].count(HUMAN)
            room = seat == HUMAN or seats.count(HUMAN) < len(keys.KEY_SETS)
            choices = [(HUMAN, "A person")] * room + [(i, f"AI: {a.name}") for i, a in ais.items()]
            choices += [] if seat in dict(choices) else [(seat, "An AI")]
            row = Chooser(f"Seat {place + 1}", choices, seat, partial(self._set_seat, place))
            row.icon = "user" if seat == HUMAN else "bot"
            row.color = rgb(snakes[place].color) if place < len(snakes) else None
            row.hint = ais[seat].description if seat in ais else ""
            yield row
            if seat == HUMAN:
                bound = self.shell.session.options.keys
                names = [keys.label(name, bound) for own in self._sets[player:][:1] for name in own]
                row.hint = f"Steers with {', '.join(names)} or gamepad {player + 1}."
                name = self.plan.names[player] if player < len(self.plan.names) else ""
                usual = "You" if seats.count(HUMAN) == 1 else f"Player {player + 1}"
                field = TextField("Nickname", name, partial(self._name, player), placeholder=usual)
                field.indent = 32
                yield field

    def _board_rows(self) -> Iterator[Row]:
        for key, label in ("walls", "Walls"), ("level", "Level"):
            entries, usual = self._catalog.content(key), getattr(self._ruleset, key)
            usual_name = entries[usual].name if usual in entries else "none"
            choices: list[tuple[object, str]] = [(None, f"Usual: {usual_name}")]
            choices += [(False, "None")] if key == "level" and usual else []
            choices += [(each.id, each.name) for each in entries.values() if each.id != usual]
            value = self.plan.rules.get(key)
            value = next((i for i in entries if value == i.partition(":")[2]), value)
            entry = entries.get(usual if value is None else value)
            hint = entry.description if entry else ""
            yield Chooser(label, choices, value, partial(self._set_rule, key), hint=hint)

    def _number_fields(self) -> list[TextField]:
        fields = []
        for place, number in enumerate(_NUMBERS):
            given = self.plan.rules.get(number.key)
            usual = number.write(getattr(self._ruleset, number.key))
            field = TextField(
                number.label,
                "" if given is None else number.write(given),
                partial(self._type, place),
                placeholder="None" if usual == "0" else usual,
                longest=9,
                hint=f"{number.hint}Empty means the usual.",
            )
            field.unit = number.unit
            fields.append(field)
        return fields

    def _set_ruleset(self, ruleset: str) -> None:
        self.plan = Plan(ruleset, names=self.plan.names)
        self._fields = self._number_fields()
        self._change(self.plan)

    def _set_seats(self, seats: tuple[str, ...]) -> None:
        self._change(replace(self.plan, seats=seats))

    def _set_count(self, count: int) -> None:
        ai = self._catalog.get("ai")
        self._set_seats((self._seats + (ai.id if ai else "",) * count)[:count])

    def _set_seat(self, place: int, seat: str) -> None:
        self._set_seats((*self._seats[:place], seat, *self._seats[place + 1 :]))

    def _name(self, player: int, name: str) -> None:
        self.plan = self.plan.named(player, name.strip())

    def _with_rule(self, key: str, value: object) -> Plan:
        rules = {name: each for name, each in self.plan.rules.items() if name != key}
        if value is not None and value != getattr(self._ruleset, key):
            rules[key] = value
        return replace(self.plan, rules=rules)

    def _set_rule(self, key: str, value: object) -> None:
        self._change(self._with_rule(key, value))

    def _type(self, place: int, text: str) -> None:
        number, field = _NUMBERS[place], self._fields[place]
        field.error = ""
        try:
            value = number.read(text.strip()) if text.strip() else None
            width, height = self._with_rule(number.key, value).start(self._catalog).scene().size
            if number.key == "length" and value and value >= width * height:
                raise ValueError(f"The board has only {width * height} cells.")
        except (ValueError, GlowsnakeError) as error:
            wrong = error.bad_rules.get(number.key) if isinstance(error, GlowsnakeError) else None
            field.error, value = f"It{wrong}" if wrong else str(error), None
            if str(error).casefold() == self._trouble.casefold():
                field.error = ""  # another row's fault, which is shown there
        self._set_rule(number.key, value)

    def _start(self) -> None:
        if bad := next((field for field in self._fields if field.error), None):
            self.form.move_focus(self.form.rows.index(bad))
        elif self._trouble:
            self.shell.notices.add(self._trouble)
        else:
            own = None if self._seats == self._ruleset.seats else self._seats
            with self.shell.notices.catching():
                self.shell.session.choose(replace(self.plan, seats=own))
            self.shell.play()

    def update(self, seconds: float) -> None:
        if self._catalog is not self.shell.session.catalog:
            self._catalog = self.shell.session.catalog
            self._change(self.plan)
        super().update(seconds)
        if not self.form.calm:
            self.match.run(seconds)
        self._over_for += seconds if self.match.game.over else 0
        if self._over_for > _REST:
            self._preview()

    def form_area(self, frame: Frame) -> Box:
        left, top, width, height = self.page(frame)
        return (left, top, width * _FORM_SHARE, height)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        left, top, width, height = self.page(frame)
        start = width * _FORM_SHARE + 36 * frame.layout.unit
        area = (left + start, top, width - start, height)
        draw_preview(frame, area, self._ruleset.name, self._ruleset.description)
