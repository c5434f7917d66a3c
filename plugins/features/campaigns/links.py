"""What the campaigns' pages and menus have in common: their links, and a few words."""

from glowsnake.blocks import Open, Start

from .progress import Mission, Progress, owner_of

_LONGEST_LABEL = 200


def open_map(mod: str, campaign: str | None = None, played: str | None = None) -> Open:
    """With no `campaign`, the mod's first. `played` is the mission that the player comes from."""
    return Open("map", {"mod": mod, "campaign": campaign, "played": played}, mod=mod)


def start(progress: Progress, mission: Mission) -> Start:
    return Start(mission.rules.id, mod=owner_of(progress.campaign.id))


def label(text: str) -> str:
    """Cut to what a block takes, since another mod has written it."""
    return text[:_LONGEST_LABEL]


def star_texts(mission: Mission) -> list[str]:
    if not (goal := mission.goal):
        return ["Win the game"]
    return [label(goal.text), *(label(star.text) for star in goal.stars)]


def race_time(ms: int) -> str:
    """Such as 0:07.1."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 100 % 10}"
