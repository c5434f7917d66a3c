"""Which cards New game has, and where each goes: on its first page, and in a group."""

from collections import defaultdict
from dataclasses import dataclass

from glowsnake import ModInfo
from glowsnake.blocks import MenuEntry, Open, Start
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import Mode, modes_of
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.blocks.mode_card import EntryCard, ModeCard

_MOST_FIRST = 4


@dataclass(frozen=True, slots=True)
class ModeGroups:
    first: list[ModeCard]
    """Those that mods feature, and the one that Play starts."""
    groups: dict[str, list[ModeCard]]
    """By their mods' `group`. Those of mods that name none are under the empty text."""
    last_played: ModeCard | None


def mode_groups(session: Session) -> ModeGroups:
    catalog, last = session.catalog, session.next_plan()
    modes = modes_of(catalog, session.window.hidden_rulesets())
    owned: list[tuple[ModeCard, ModInfo | None]] = [
        (EntryCard(entry, session), catalog.mods.get(_owner_of(entry)))
        for entry in session.window.menu("new_game")
    ]
    owned += [(_card(m, last), catalog.mods.get(m.ruleset.partition(":")[0])) for m in modes]
    if not modes:
        owned.append((ModeCard(tr("Snake"), tr("The bare game, with no ruleset."), last), None))

    groups = defaultdict[str, list[ModeCard]](list)
    featured: dict[tuple[int, str], ModeCard] = {}
    for card, mod in owned:
        groups[mod.group if mod else ""].append(card)
        if mod and mod.featured:
            featured.setdefault((mod.featured, mod.id), card)
    first = [featured[place] for place in sorted(featured)]
    last_played = next((card for card, _ in owned if card.plan is last), None)
    if last_played and last_played not in first[:_MOST_FIRST]:
        first.insert(0, last_played)
    first = first[:_MOST_FIRST]
    # A mod that names no group is most likely the player's own, which they will be looking for.
    leading = ["", *(catalog.mods[mod_id].group for _, mod_id in sorted(featured))]
    names = [name for name in dict.fromkeys([*leading, *sorted(groups)]) if name in groups]
    with_more = {name: groups[name] for name in names if not set(groups[name]) <= set(first)}
    return ModeGroups(first, with_more, last_played)


def title_of(group: str) -> str:
    return tr_content(group) if group else tr("Other modes")


def _card(mode: Mode, last: Plan) -> ModeCard:
    name, line = tr_content(mode.name), tr_content(mode.description)
    if mode.ruleset == last.ruleset:  # Play starts it already, with the player's choices
        return ModeCard(name, line, last)
    plan = Plan(mode.ruleset, names=last.names, mod=mode.mod)
    return ModeCard(name, line, plan, mode.needing_consent)


def _owner_of(entry: MenuEntry) -> str:
    """The mod whose game a card shows or leads to. Another mod may have made the card."""
    match entry.preview or entry.action:
        case Open(page=full_id, mod=mod) | Start(ruleset=full_id, mod=mod):
            return mod or full_id.partition(":")[0]
    return ""
