"""A chapter's story: a page that comes once, between the map and a game.

It is no part of a game, so that it never stops a retry, a replay or a program that plays.
"""

from collections.abc import Iterator

from glowsnake import Player
from glowsnake.blocks import Button, Open, Page, Picture, Start, Text

from .links import label, open_map, start
from .progress import Mission, Progress, owner_of, progress_in
from .tables import Line


def way_into(player: Player, progress: Progress, mission: Mission) -> Start | Open:
    """The game, or first its chapter's opening."""
    return _untold(player, progress, mission, "opening") or start(progress, mission)


def ending_after(player: Player, progress: Progress, mission: Mission) -> Open | None:
    has_closed = mission.stars and progress.closes(mission)
    return _untold(player, progress, mission, "ending") if has_closed else None


def _untold(player: Player, progress: Progress, mission: Mission, part: str) -> Open | None:
    campaign = progress.campaign
    if not getattr(campaign.chapters[mission.chapter], part):
        return None
    if _name(progress, mission, part) in _told(player):
        return None
    state = {"campaign": campaign.id, "mission": mission.rules.id, "part": part}
    return Open("story", state, mod=owner_of(campaign.id))


def _name(progress: Progress, mission: Mission, part: str) -> str:
    return f"{progress.campaign.id} {mission.chapter + 1} {part}"


def _told(player: Player) -> list[str]:
    told = player.notes.get("told")
    return told if isinstance(told, list) else []


def story_page(player: Player) -> Page:
    state, catalog = player.state, player.catalog
    campaign = catalog.content("campaign").get(state.get("campaign", ""))
    progress = campaign and progress_in(catalog, campaign, player.profile)
    if not (campaign and progress and (mission := progress.find(state["mission"]))):
        return Page(["No mission has been played."])
    chapter, part = campaign.chapters[mission.chapter], state["part"]
    if (name := _name(progress, mission, part)) not in _told(player):
        player.notes["told"] = [*_told(player), name]
    if part == "opening":
        button = Button("Play", start(progress, mission))
    else:
        button = Button("Map", open_map(owner_of(campaign.id), campaign.id, mission.rules.id))
    number, icon = mission.chapter + 1, "book-open" if part == "opening" else "trophy"
    texts = (text for line in getattr(chapter, part) for text in _texts(line, chapter.color))
    return Page(
        [Picture(icon, height=96, color=chapter.color or "gold"), *texts],
        title=label(chapter.name) or campaign.name,
        subtitle=f"Chapter {number}",
        color=chapter.color,
        buttons=[button],
    )


def _texts(line: Line, color: str | None) -> Iterator[Text]:
    if line.speaker:
        yield Text(
            line.speaker, size="large", color=line.color or color, icon=line.icon, centered=True
        )
    yield Text(line.text, centered=True)
