"""The end of a mission: its stars, and the way on."""

from glowsnake import Game, Mod, Player, hookimpl
from glowsnake.blocks import Badge, Badges, Bar, Button, Page, Restart, WatchReplay

from .links import open_map, race_time, star_texts
from .progress import GOLD, Mission, Progress, campaign_of, owner_of, progress_in
from .story import ending_after, way_into


def mission_result(player: Player, mod: Mod) -> Page:
    game = player.game
    if not (game and (campaign := campaign_of(game))):
        return Page(["No mission has been played."])
    # The game's own copy, so that the way on is open even if the profile cannot be stored.
    progress = progress_in(game.catalog, campaign, game.profiles.get(mod.id, {}))
    mission = progress.find(game.rules.id) or progress.reached
    stars = [star for star in range(mission.star_count) if game.counter(f"star_{star}")]
    complete = bool(stars) and progress.finished and _is_last(progress, mission)
    if complete:
        title, color = "Campaign complete!", GOLD
    elif stars:
        title, color = "Mission clear!", campaign.chapters[mission.chapter].color
    else:
        title, color = "Mission clear!" if _has_won(game) else "Mission failed", None
    if stars:
        message = _time_and_stars(player, game, progress, mission)
    else:
        message = (
            _why_no_stars(player, game) if _has_won(game) else _why_lost(player, game, mission)
        )
    number, name = mission.number, mission.rules.name
    return Page(
        [_stars(mission, stars)],
        title=title,
        subtitle=f"Mission {number}: {name}",
        message=message,
        color=color,
        buttons=_buttons(player, progress, mission, won=bool(stars), complete=complete),
    )


@hookimpl
def nearly_won(player: Player, game: Game, mod: Mod) -> list[Bar]:
    """The mission's next star. The first is as near as the player came to the goal."""
    if not (campaign := campaign_of(game)):
        return []
    progress = progress_in(game.catalog, campaign, game.profiles.get(mod.id, {}))
    mission = progress.find(game.rules.id)
    if not (mission and (goal := mission.goal) and player.snakes):
        return []
    if not mission.stars:
        done = max(goal.progress(game, snake) for snake in player.snakes)
        return [Bar(star_texts(mission)[0], done, goal.target, icon="star", color=GOLD)]
    missing = [text for star, text in enumerate(star_texts(mission)) if star not in mission.stars]
    won, most = len(mission.stars), mission.star_count
    return [Bar(text, won, most, icon="star", color=GOLD) for text in missing[:1]]


def _is_last(progress: Progress, mission: Mission) -> bool:
    return mission.chapter == progress.missions[-1].chapter and progress.closes(mission)


def _has_won(game: Game) -> bool:
    return any(snake.human for snake in game.winners)


def _stars(mission: Mission, won_now: list[int]) -> Badges:
    badges = []
    for star, text in enumerate(star_texts(mission)):
        new, before = star in won_now, star in mission.stars and star not in won_now
        badges.append(
            Badge(text, won=new or before, new=new, caption="Won before" if before else "")
        )
    return Badges(badges, style="large_stars")


def _buttons(
    player: Player, progress: Progress, mission: Mission, *, won: bool, complete: bool
) -> list[Button]:
    """The likeliest wish comes first."""
    campaign = progress.campaign.id
    again = Button("Play again" if won else "Retry", Restart(), key="r")
    to_map = Button("Map", open_map(owner_of(campaign), campaign, mission.rules.id), key="escape")
    buttons = [to_map, again] if complete else [again, to_map]
    if ending := ending_after(player, progress, mission):
        buttons.insert(0 if won else 1, Button("Continue", ending))
    elif following := progress.following(mission):
        onward = Button("Next mission", way_into(player, progress, following))
        buttons.insert(0 if won else 1, onward)
    return [*buttons, Button("Watch replay", WatchReplay())]


def _time_and_stars(player: Player, game: Game, progress: Progress, mission: Mission) -> str:
    time, (stars, most) = race_time(game.now_ms), progress.stars
    if mission.best_moves is not None:
        moves, fewest = game.winners[0].moves, mission.best_moves
        timing = player.translate("Moves: {moves}. Your best: {best}.", moves=moves, best=fewest)
    elif mission.best_ms is None or game.now_ms <= mission.best_ms:
        timing = player.translate("{time} is your best time.", time=time)
    else:
        best = race_time(mission.best_ms)
        timing = player.translate("You took {time}; your best is {best}.", time=time, best=best)
    total = player.translate("You have {stars} of {most} stars.", stars=stars, most=most)
    return " ".join((timing, total))


def _why_no_stars(player: Player, game: Game) -> str:
    if changes := player.changes_in_words(game):
        return player.translate("No stars with: {changes}", changes=changes)
    return "The rules or the board were changed, so this game wins no stars."


def _why_lost(player: Player, game: Game, mission: Mission) -> str:
    if game.winners:
        lines = [player.translate("{name} got there first", name=game.winners[0].name)]
    else:
        lines = [player.ending_in_words(game)]
    people = [snake for snake in game.snakes if snake.human]
    if (goal := mission.goal) and people:
        done = max(goal.progress(game, snake) for snake in people)
        lines.append(
            player.translate("You reached {done} of {target}", done=done, target=goal.target)
        )
    return "  ·  ".join(lines)
