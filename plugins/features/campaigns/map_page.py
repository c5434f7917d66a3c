"""A campaign's map: its missions along a trail, beside the one in focus, which an AI plays."""

from collections.abc import Iterator
from itertools import groupby

from glowsnake import Catalog, Player
from glowsnake.blocks import (
    Badge,
    Badges,
    Button,
    Open,
    Page,
    Picture,
    Preview,
    Start,
    Stop,
    Stretch,
    Text,
    Trail,
)

from .links import label, race_time, star_texts, start
from .progress import GOLD, Mission, Progress, owner_of, progress_in
from .story import way_into

_LOCKED = "#8a8fb8"
_FITS_ABOVE_STARS = 180  # letters
_MOST_WAYS = 8


def map_page(player: Player) -> Page:
    # With no state, it shows the first campaign of the mods that are on.
    catalog, mod, wanted = player.catalog, player.state.get("mod"), player.state.get("campaign")
    suiting = (
        campaign
        for key, campaign in catalog.content("campaign").items()
        if wanted in (None, key) and mod in (None, owner_of(key))
    )
    if not (campaign := next(suiting, None)):
        return Page([Text(_why_missing(catalog, mod), centered=True)])
    progress = progress_in(catalog, campaign, player.profile)
    won, most = progress.stars
    corner = Text(f"{won} / {most}", color=GOLD, icon="star")
    return Page([_trail(player, progress)], title=campaign.name, corner=corner)


def _why_missing(catalog: Catalog, mod: str | None) -> str:
    if mod is None or mod not in catalog.mods:
        return "No campaign is installed."
    name, left_out = catalog.mods[mod].name, catalog.left_out("campaign")
    reasons = [str(each) for each in catalog.problems if each.mod == mod]
    reasons += [f"{name} {why}." for key, why in left_out.items() if owner_of(key) == mod]
    return reasons[0][:2000] if reasons else f"{name} cannot be played."


def _trail(player: Player, progress: Progress) -> Trail:
    stretches = []
    for number, missions in groupby(progress.missions, key=lambda each: each.chapter):
        chapter = progress.campaign.chapters[number]
        stops = [
            _stop(progress, mission, way_into(player, progress, mission)) for mission in missions
        ]
        stretches.append(Stretch(label(chapter.name), stops, chapter.color))
    last, reached = progress.find(player.state.get("played")), progress.reached
    if not last:
        return Trail(stretches, focus=reached.number - 1)
    following = progress.following(last)
    focus = following if last.stars and following and not following.stars else last
    return Trail(stretches, focus=focus.number - 1, grown_from=last.number - 1)


def _stop(progress: Progress, mission: Mission, action: Start | Open) -> Stop:
    return Stop(
        mission.rules.name,
        action,
        icon=mission.goal.icon if mission.goal else None,
        enabled=mission.open,
        marks=[star in mission.stars for star in range(mission.star_count)],
        details=list(_details(progress, mission, action)),
        after=[number - 1 for number in mission.after[:_MOST_WAYS]],
        style="boss" if mission.is_boss else "extra" if mission.needs_stars else "usual",
    )


def _details(
    progress: Progress, mission: Mission, action: Start | Open
) -> Iterator[Preview | Picture | Text | Badges | Button]:
    color = progress.campaign.chapters[mission.chapter].color if mission.open else _LOCKED
    if mission.open:
        yield Preview(start(progress, mission), color=color, warning="No stars with: {changes}")
    else:
        yield Picture("lock", height=56, color=color)
    number, best = mission.number, ""
    if (moves := mission.best_moves) is not None:
        best = f"Fewest moves: {moves}"
    elif mission.best_ms is not None:
        time = race_time(mission.best_ms)
        best = f"Best time {time}"
    kind = f"Mission {number}"
    if mission.is_boss:
        kind = f"Mission {number}: boss"
    elif mission.needs_stars:
        kind = f"Mission {number}: extra"
    yield Text(kind, size="small", aside=best)
    yield Text(mission.rules.name, size="large", color=color)
    about, texts = Text(mission.rules.description), enumerate(star_texts(mission))
    stars = Badges([Badge(text, won=star in mission.stars) for star, text in texts], style="stars")
    yield from (about, stars) if len(about.text) <= _FITS_ABOVE_STARS else (stars, about)
    if mission.open:
        yield Button("Play again" if mission.stars else "Play", action)
    else:
        yield Button(_what_opens(progress, mission), enabled=False)


def _what_opens(progress: Progress, mission: Mission) -> str:
    if progress.stars[0] < (stars := mission.needs_stars):
        return f"{stars} stars open it"
    first, *others = sorted(mission.after)
    if not others:
        return f"Win mission {first} to open it"
    last = others[-1]
    return f"Win mission {first} or {last}"
