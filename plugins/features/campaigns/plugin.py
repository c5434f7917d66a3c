"""A ruleset with a `goal` is a mission, and `[campaign.NAME]` puts missions in order."""

from glowsnake import Canvas, Game, Mod, Registry, ShownText, Snake, hookimpl
from glowsnake.blocks import Text

from .editor import editor_lists, editor_settings
from .map_page import map_page
from .menus import hidden_rulesets, menu_entries, result_page
from .mission_result import mission_result, nearly_won
from .progress import GOLD, campaign_of, missions_of, owner_of, progress_in, stored
from .story import story_page
from .tables import Campaign, Goal

__all__ = [
    "editor_lists",
    "editor_settings",
    "hidden_rulesets",
    "menu_entries",
    "nearly_won",
    "result_page",
]

ANY_CHANGE_FORFEITS_STARS = 3
"""The rules version since which a patch, a setting or another mod can spoil a mission."""

REACHED = "goal_reached"
UNLIT = "#5b5f80"


def campaigns_mission_cleared(game: Game, snake: Snake, stars: int) -> None:
    """A player has won a mission as it was designed, with so many stars."""


def campaigns_finished(game: Game, snake: Snake, missions: int, stars_missing: int) -> None:
    """A player has won a mission of a campaign, and none of its `missions` is left to win."""


def goal_of(game: Game) -> Goal | None:
    goal: Goal | None = game.rules["goal"]
    return goal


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
    authors = {owner_of(each) for each in campaigns}
    return all(change.kind == "mod" and {change.id} == authors for change in game.changes)


@hookimpl(trylast=True)
def step_ended(game: Game) -> None:
    if goal := goal_of(game):
        there = (s for s in contenders(game) if s.alive and goal.progress(game, s) == goal.target)
        if winner := next(there, None):
            game.end([winner], REACHED)


@hookimpl
def pick_winners(game: Game) -> list[Snake] | None:
    """Nobody wins a mission on points."""
    return [] if goal_of(game) else None


@hookimpl
def game_ended(game: Game, mod: Mod) -> None:
    winner, goal = next((snake for snake in game.winners if snake.human), None), goal_of(game)
    catalog, mission = game.catalog, game.rules.id
    campaigns = {
        key: campaign
        for key, campaign in catalog.content("campaign").items()
        if mission in missions_of(campaign)
    }
    if not (winner and campaigns and earns_stars(game, list(campaigns))):
        return
    more = enumerate(goal.stars if goal else (), 1)
    stars = [0, *(number for number, star in more if game.calculate(star.condition, winner))]
    for star in stars:
        game.set_counter(f"star_{star}", 1)
    # Lists, because two windows' changes to a list are both kept.
    best = {
        "stars": sorted({*stored(catalog, mod.profile, mission, "stars"), *stars}),
        "times_ms": [min([*stored(catalog, mod.profile, mission, "times_ms"), game.now_ms])],
    }
    if game.rules.turn_based:
        best["moves"] = [min([*stored(catalog, mod.profile, mission, "moves"), winner.moves])]
    mod.profile[mission] = best
    game.emit(campaigns_mission_cleared, snake=winner, stars=len(stars))
    for campaign in campaigns.values():
        progress = progress_in(catalog, campaign, mod.profile)
        if progress.finished:
            (won, most), missions = progress.stars, len(progress.missions)
            game.emit(campaigns_finished, snake=winner, missions=missions, stars_missing=most - won)


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    if not (goal := goal_of(game)):
        return
    player = contenders(game)[0]
    icon = goal.icon or "flag"
    for snake in contenders(game):
        done = goal.progress(game, snake)
        canvas.hud(f"{done} / {goal.target}", icon, fraction=done / goal.target, snake=snake)
    if game.level and (hint := game.level["hint"]):
        canvas.panel("top", [Text(game.fill(hint, player), centered=True)])
    canvas.hud(goal.text, icon)
    for star in goal.stars:
        lit = game.calculate(star.condition, player)
        canvas.hud(star.text, "star" if lit else "star-off", color=GOLD if lit else UNLIT)


@hookimpl(optionalhook=True)
def races_progress(game: Game, snake: Snake) -> int | None:
    if goal := goal_of(game):
        return goal.progress(game, snake)
    return 0 if campaign_of(game) else None


@hookimpl(optionalhook=True)
def medals_scores(game: Game) -> list[int] | None:
    """A mission has stars, and not the medals of another mod's mode that it extends."""
    if not campaign_of(game):
        return None
    own, rulesets = owner_of(game.rules.id), game.catalog.content("ruleset")
    modes = [rulesets.get(each) for each in game.rules.lineage if owner_of(each) != own]
    inherited = any(mode and mode["medals"] == game.rules["medals"] for mode in modes)
    return [] if inherited else None


@hookimpl
def register(registry: Registry) -> None:
    about = "Makes it a [mission](../campaigns.md): the first snake to reach the goal wins."
    registry.field("ruleset", "goal", Goal | None, None, about)
    about = "In a mission, a line that is shown above this level."
    registry.field("level", "hint", ShownText, "", about)
    registry.kind("campaign", Campaign, acts_unnamed=False)
    registry.page(map_page, name="map", title="Campaign")
    registry.page(mission_result, name="result", title="Campaign")
    registry.page(story_page, name="story", title="Campaign")
    registry.hook(campaigns_mission_cleared)
    registry.hook(campaigns_finished)
    registry.only_with("ruleset", "goal", step_ended, pick_winners, draw)
    registry.only_with("campaign", "", game_ended)
