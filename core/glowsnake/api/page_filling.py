"""Turns what `[page.NAME]` declares into blocks, with its formulas worked out for a player."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from glowsnake import limits
from glowsnake.api.player import Player
from glowsnake.content import page_blocks as declared
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.page import PageEntry
from glowsnake.drawing import blocks
from glowsnake.drawing.actions import Action, Back, Call, Open, Run, Start
from glowsnake.drawing.block_checks import plain_text
from glowsnake.engine.rules.effects.texts import calculate_for_player, fill_for_player

Part = TypeVar("Part", bound=declared.Part)


class PageFiller:
    """It reads the profiles once, so make a new one each time that they may have changed."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def holds(self, condition: Formula | None) -> bool:
        return condition is None or bool(self._number(condition))

    def menu_entry(self, entry: PageEntry) -> blocks.MenuEntry:
        return blocks.MenuEntry(
            self._label(entry.name),
            Open(entry.id),
            icon=entry.icon,
            note=self._label(entry.note),
            description=self._words(entry.description),
        )

    def page(self, entry: PageEntry, made: blocks.Page) -> blocks.Page:
        """What the page's function has `made` comes first, so that TOML can append to it."""
        corner = self._blocks([entry.corner] if entry.corner else [])
        return replace(
            made,
            blocks=(*made.blocks, *self._blocks(entry.blocks))[: limits.BLOCKS],
            title=made.title or self._label(entry.name),
            subtitle=made.subtitle or self._words(entry.subtitle),
            color=made.color or entry.color,
            corner=made.corner or next(iter(corner), None),
            side=(*made.side, *self._blocks(entry.side))[: limits.BLOCKS],
            buttons=(*made.buttons, *self._blocks(entry.buttons))[: limits.PAGE_BUTTONS],
        )

    # Blocks

    def _shown(self, parts: Iterable[Part]) -> list[Part]:
        return [each for each in parts if self.holds(each.when)]

    def _blocks(self, parts: Iterable[declared.Part]) -> tuple[Any, ...]:
        return tuple(_MAKERS[type(each)](self, each) for each in self._shown(parts))

    def _text(self, part: declared.TextBlock) -> blocks.Text:
        return blocks.Text(
            self._words(part.text),
            size=part.size,
            color=part.color,
            centered=part.centered,
            icon=part.icon,
            aside=self._label(part.aside),
        )

    def _picture(self, part: declared.PictureBlock) -> blocks.Picture:
        caption = self._label(part.caption)
        return blocks.Picture(part.picture, height=part.height, color=part.color, caption=caption)

    def _bar(self, part: declared.BarBlock) -> blocks.Bar:
        value, most = self._number(part.value), self._number(part.max) if part.max else 1
        return blocks.Bar(self._label(part.bar), value, most, color=part.color, icon=part.icon)

    def _button(self, part: declared.ButtonBlock) -> blocks.Button:
        return blocks.Button(
            self._label(part.button),
            self._action(part),
            icon=part.icon,
            color=part.color,
            aside=self._label(part.aside),
            hint=self._words(part.hint),
            enabled=self.holds(part.enabled),
        )

    def _switch(self, part: declared.SwitchBlock) -> blocks.Switch:
        value, keep = self._kept_as(part.profile)
        label, hint = self._label(part.switch), self._words(part.hint)
        return blocks.Switch(label, bool(value), keep, icon=part.icon, hint=hint)

    def _chooser(self, part: declared.ChooserBlock) -> blocks.Chooser:
        value, keep = self._kept_as(part.profile)
        return blocks.Chooser(
            self._label(part.chooser),
            self._labels(part.options),
            int(value) if value in range(len(part.options)) else 0,
            keep,
            icon=part.icon,
            color=part.color,
            hint=self._words(part.hint),
        )

    def _preview(self, part: declared.PreviewBlock) -> blocks.Preview:
        return blocks.Preview(Start(part.preview))

    def _chart(self, part: declared.ChartBlock) -> blocks.Chart:
        series = blocks.Series(tuple(map(self._number, part.values)), color=part.color)
        labels = self._labels(part.labels)
        return blocks.Chart(self._label(part.chart), (series,), labels=labels, style=part.style)

    def _table(self, part: declared.TableBlock) -> blocks.Table:
        rows = tuple(map(self._labels, part.table))
        return blocks.Table(rows, headings=self._labels(part.headings))

    def _badges(self, part: declared.BadgesBlock) -> blocks.Badges:
        return blocks.Badges(self._blocks(part.badges), style=part.style)

    def _badge(self, part: declared.BadgeItem) -> blocks.Badge:
        value, most = (self._number(each) if each else 0 for each in (part.value, part.max))
        return blocks.Badge(
            self._label(part.name),
            self._words(part.text),
            icon=part.icon,
            color=part.color,
            won=self.holds(part.won) if part.won else value >= most,
            value=value,
            max=most,
            caption=self._label(part.caption),
            hint=self._words(part.hint),
        )

    def _cards(self, part: declared.CardsBlock) -> blocks.Cards:
        return blocks.Cards(self._blocks(part.cards), columns=part.columns)

    def _card(self, part: declared.CardItem) -> blocks.Card:
        return blocks.Card(
            self._label(part.name),
            self._words(part.text),
            self._action(part),
            icon=part.icon,
            color=part.color,
            note=self._label(part.note),
            enabled=self.holds(part.enabled),
            details=self._blocks(part.details),
        )

    def _trail(self, part: declared.TrailBlock) -> blocks.Trail:
        stops = self._blocks(part.trail)
        reached = max((place for place, stop in enumerate(stops) if stop.enabled), default=0)
        stretch = blocks.Stretch(self._label(part.name), stops, part.color)
        return blocks.Trail((stretch,), focus=reached)

    def _stop(self, part: declared.StopItem) -> blocks.Stop:
        return blocks.Stop(
            self._label(part.name),
            self._action(part),
            icon=part.icon,
            enabled=self.holds(part.enabled),
            marks=tuple(map(self.holds, part.marks)),
            details=self._blocks(part.details),
        )

    # Actions

    def _action(self, part: declared.Pressable) -> Action | None:
        catalog, then = self._player.catalog, self._after_effects(part)
        if not part.effects:
            return then
        return Call(part.effects[0].mod, Run(part.effects, then), catalog)

    def _after_effects(self, part: declared.Pressable) -> Action | None:
        if part.call:
            catalog, (mod, _, name) = self._player.catalog, part.call.partition(":")
            return Call(mod, catalog._build.plugins[mod].functions[name], catalog)
        if part.open:
            return Open(part.open)
        if part.start:
            return Start(part.start)
        return Back() if part.back else None

    def _kept_as(self, name: str) -> tuple[float, Call]:
        """A number in a profile, and the action that sets it."""
        mod, _, key = name.partition(":")

        def keep(player: Player, value: int) -> None:
            player.profile[key] = int(value)

        value = self._at_hand[0].get(mod, {}).get(key)
        return value if isinstance(value, int | float) else 0, Call(mod, keep, self._player.catalog)

    # Formulas

    @cached_property
    def _at_hand(self) -> tuple[Any, ...]:
        player = self._player
        return player.profiles, player.game and player.game._world, player.snake

    def _number(self, formula: Formula) -> float:
        number = calculate_for_player(formula, *self._at_hand)
        return max(-limits.TOTAL, min(number, limits.TOTAL)) + 0  # True becomes 1

    def _words(self, text: str) -> str:
        filled = fill_for_player(text, *self._at_hand) if "{" in text else text
        return plain_text(filled[: limits.BLOCK_TEXT])

    def _label(self, text: str) -> str:
        return self._words(text)[: limits.LABEL]

    def _labels(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._label, texts))


_MAKERS: dict[type[declared.Part], Callable[[PageFiller, Any], object]] = {
    declared.TextBlock: PageFiller._text,
    declared.PictureBlock: PageFiller._picture,
    declared.BarBlock: PageFiller._bar,
    declared.ButtonBlock: PageFiller._button,
    declared.SwitchBlock: PageFiller._switch,
    declared.ChooserBlock: PageFiller._chooser,
    declared.PreviewBlock: PageFiller._preview,
    declared.ChartBlock: PageFiller._chart,
    declared.TableBlock: PageFiller._table,
    declared.BadgesBlock: PageFiller._badges,
    declared.BadgeItem: PageFiller._badge,
    declared.CardsBlock: PageFiller._cards,
    declared.CardItem: PageFiller._card,
    declared.TrailBlock: PageFiller._trail,
    declared.StopItem: PageFiller._stop,
}
