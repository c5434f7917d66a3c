"""A ruleset with a `goal` is a mission, and `[campaign.NAME]` puts missions in order."""

from typing import Annotated

from pydantic import Field

from glowsnake import (
    Canvas,
    Color,
    Formula,
    Game,
    Icon,
    Mod,
    Ref,
    Registry,
    Snake,
    Table,
    hookimpl,
)

ANY_CHANGE_FORFEITS_STARS = 3
"""The rules version since which a patch, a setting or another mod can spoil a mission."""

REACHED = "goal_reached"
GOLD, UNLIT = "#ffcc40", "#5b5f80"


class Star(Table):
    """A star beside the one for reaching the goal."""

    text: str = Field(description="What the player must do.")
    condition: Formula = Field(alias="if", description="It holds as the goal is reached.")


class Goal(Table):
    """The first snake to reach it wins."""

    text: str = Field(description="What the player must do. It is always on screen.")
    count: Formula = Field(description="How far a snake has come, such as snake.meals.")
    target: int = Field(ge=1, description="The count that wins.")
    icon: Icon | None = Field(default=None, description="Shown on the map, and beside the text.")
    stars: tuple[Star, ...] = Field(
        default=(), max_length=4, strict=False, description="More stars, each a `text` and an `if`."
    )


class Chapter(Table):
    """A stretch of a campaign's map."""

    name: str = Field(default="", description="Written on the map.")
    color: Color | None = Field(default=None, description="Default: the theme's accent.")
    missions: tuple[Annotated[str, Ref("ruleset")], ...] = Field(
        min_length=1, strict=False, description="Rulesets. Winning one opens the next."
    )


class Campaign(Table):
    """Missions on a map. They are offered there, and not among the modes."""

    chapters: tuple[Chapter, ...] = Field(
        min_length=1, strict=False, description="Each has a `name`, a `color` and `missions`."
    )


def campaigns_mission_cleared(game: Game, snake: Snake, stars: int) -> None:
    """A player has won a mission as it was designed, with so many stars."""


def campaigns_finished(game: Game, snake: Snake, missions: int, stars_missing: int) -> None:
    """A player has won a mission of a campaign, and none of its `missions` is left to win."""


def goal_of(game: Game) -> Goal | None:
    goal: Goal | None = game.rules["goal"]
    return goal


def progress(game: Game, goal: Goal, snake: Snake) -> int:
    return int(min(max(game.calculate(goal.count, snake), 0), goal.target))


def contenders(game: Game) -> list[Snake]:
    """People first, so that they win a dead heat."""
    return sorted((s for s in game.snakes if not s.follows), key=lambda snake: not snake.human)


def earns_stars(game: Game, campaigns: list[str]) -> bool:
    """Whether a mission of these campaigns was played as designed, against its own rivals."""
    designed = game.catalog.content("ruleset").get(game.rules.id)
    if not designed or designed.seats != game.rules.seats or "joined" in game.altered:
        return False
    if game.rules_version < ANY_CHANGE_FORFEITS_STARS:
        return not (game.overrides or "edited" in game.altered)
    # A campaign that borrows a ruleset may adapt it, unless another campaign has it too.
    authors = {each.partition(":")[0] for each in campaigns}
    return all(change.kind == "mod" and {change.id} == authors for change in game.changes)


def stored(game: Game, mod: Mod, mission: str, key: str) -> list[int]:
    """Under its id and its former ones. The profile's file may have been edited by hand."""
    numbers = []
    for each in (mission, *game.catalog.former_ids("ruleset").get(mission, ())):
        record = mod.profile.get(each)
        found = record.get(key) if isinstance(record, dict) else None
        numbers += (
            [n for n in found if type(n) is int and n >= 0] if isinstance(found, list) else []
        )
    return numbers


def stars_missing(game: Game, mod: Mod, mission: str) -> int:
    goal = game.catalog.get("ruleset", mission)["goal"]
    return len(
        {*range(1 + len(goal.stars if goal else ()))} - {*stored(game, mod, mission, "stars")}
    )


@hookimpl(trylast=True)
def step_ended(game: Game) -> None:
    if goal := goal_of(game):
        there = (s for s in contenders(game) if s.alive and progress(game, goal, s) == goal.target)
        if winner := next(there, None):
            game.end([winner], REACHED)


@hookimpl
def pick_winners(game: Game) -> list[Snake] | None:
    """Nobody wins a mission on points."""
    return [] if goal_of(game) else None


@hookimpl
def game_ended(game: Game, mod: Mod) -> None:
    winner, goal = next((snake for snake in game.winners if snake.human), None), goal_of(game)
    campaigns = {
        campaign.id: [each for chapter in campaign.chapters for each in chapter.missions]
        for campaign in game.catalog.content("campaign").values()
    }
    campaigns = {key: missions for key, missions in campaigns.items() if game.rules.id in missions}
    if not (winner and campaigns and earns_stars(game, list(campaigns))):
        return
    more = enumerate(goal.stars if goal else (), 1)
    stars = [0, *(number for number, star in more if game.calculate(star.condition, winner))]
    for star in stars:
        game.set_counter(f"star_{star}", 1)
    # Lists, because two windows' changes to a list are both kept.
    best = {
        "stars": sorted({*stored(game, mod, game.rules.id, "stars"), *stars}),
        "times_ms": [min([*stored(game, mod, game.rules.id, "times_ms"), game.now_ms])],
    }
    mod.profile[game.rules.id] = best
    game.emit(campaigns_mission_cleared, snake=winner, stars=len(stars))
    for missions in campaigns.values():
        if all(stored(game, mod, each, "stars") for each in missions):
            missing = sum(stars_missing(game, mod, each) for each in missions)
            game.emit(
                campaigns_finished, snake=winner, missions=len(missions), stars_missing=missing
            )


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    if not (goal := goal_of(game)):
        return
    player = contenders(game)[0]
    icon = goal.icon or "flag"
    for snake in contenders(game):
        done = progress(game, goal, snake)
        canvas.hud(f"{done} / {goal.target}", icon, fraction=done / goal.target, snake=snake)
    canvas.hud(goal.text, icon)
    for star in goal.stars:
        lit = game.calculate(star.condition, player)
        canvas.hud(star.text, "star" if lit else "star-off", color=GOLD if lit else UNLIT)


@hookimpl
def register(registry: Registry) -> None:
    about = "Makes it a [mission](../campaigns.md): the first snake to reach the goal wins."
    registry.field("ruleset", "goal", Goal | None, None, about)
    registry.kind("campaign", Campaign, acts_unnamed=False)
    registry.hook(campaigns_mission_cleared)
    registry.hook(campaigns_finished)
    registry.only_with("ruleset", "goal")
    registry.only_with("campaign", "", game_ended)
