"""Ghost races. Only hooks of the window are used, so a ghost cannot touch a game."""

from functools import partial

from glowsnake import (
    Canvas,
    Catalog,
    Game,
    GlowsnakeError,
    Player,
    Registry,
    Replay,
    Snake,
    hookimpl,
    hookspec,
)
from glowsnake.blocks import Block, Button, MenuEntry, Start

from . import best_runs, courses
from .ghost_marks import draw_race
from .race import Race
from .runs_page import ghosts_are_on, racing, runs_page, started, switch_ghosts


@hookspec(firstresult=True)
def races_progress(game: Game, snake: Snake) -> int | None:
    """A hook of the window. If this game is a race to a goal, how far has the snake come?

    Its best run is then the quickest win with any seed, and not the highest score.
    """


@hookspec(firstresult=True)
def races_course_name(game: Game) -> str | None:
    """A hook of the window. What is this game known by in place of its seed, such as a date?"""


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(races_progress, window=True)
    registry.hook(races_course_name, window=True)
    registry.page(runs_page, name="runs", title="Ghost races", menu="extras", icon="ghost")


def race_flag(values: list[str], catalog: Catalog) -> Start:
    replay = catalog.open(values[-1], prepare=False)
    if not isinstance(replay, Replay):
        raise GlowsnakeError(f"{values[-1]} is a save, not a replay.")
    race = _race_of_a_friend(replay, catalog)
    if isinstance(race, str):
        raise GlowsnakeError(f"{values[-1]}: {race}")
    return race


def _race_of_a_friend(replay: Replay, catalog: Catalog) -> Start | str:
    return courses.race_of(replay, catalog, {"shown": True, "rival": replay.data})


@hookimpl
def replay_entries(replay: Replay) -> list[MenuEntry]:
    def race(player: Player) -> Start | None:
        return started(player, _race_of_a_friend(replay, player.catalog))

    return [MenuEntry("Race it", race, icon="ghost")]


def _progress(player: Player, game: Game, seat: int) -> int | None:
    progress: int | None = player.emit("races_progress", game=game, snake=game.snakes[seat])
    return progress


@hookimpl
def game_followed(player: Player, game: Game) -> None:
    state = player.state
    if "course" not in state:
        state["course"], runner = None, courses.runner_of(game)
        if runner:
            state["to_a_goal"] = _progress(player, game, runner.seat) is not None
            state["course"] = courses.course_of(game, any_seed=state["to_a_goal"])
            state["race"] = _race_in(player, game, runner.seat)
            state.setdefault("shown", ghosts_are_on(player))
    state["verdict"] = ""
    if game.over and state.get("race") and state["shown"]:
        state["verdict"] = state["race"].verdict(player, game)
        if state["verdict"] and state["to_a_goal"]:  # such a game may have a result of its own
            player.notify(state["verdict"], "ghost")


def _race_in(player: Player, game: Game, seat: int) -> Race | None:
    to_a_goal = player.state["to_a_goal"]
    if rival := player.state.get("rival"):
        return Race(
            Replay(game.catalog, rival, prepare=False), seat, own=False, to_a_goal=to_a_goal
        )
    if not (run := best_runs.runs_of(player).get(player.state["course"])):
        return None
    replay = run.open(player.catalog)
    if replay and courses.runner_of(replay.game) and courses.same_design(replay.game, game):
        return Race(replay, seat, own=True, to_a_goal=to_a_goal)
    player.state["outdated"] = True
    return None


@hookimpl
def draw_over(player: Player, game: Game, canvas: Canvas) -> None:
    race: Race | None = player.state.get("race")
    if not (race and player.state["shown"]) or game.over:
        return
    race.keep_pace(game, partial(_progress, player))
    if race.replay.mismatch:
        player.state.update(race=None, outdated=race.own)
        player.notify("The ghost has left, since its replay no longer matches.", "ghost")
    else:
        draw_race(player, race, game, canvas)


@hookimpl
def game_recorded(player: Player, game: Game) -> None:
    state, snake = player.state, player.snake
    if not (state.get("course") and snake) or game.altered:
        return
    if not (snake in game.winners if state["to_a_goal"] else snake.score > 0):
        return
    group: best_runs.Group = "goal"
    detail = player.changes_in_words(game)
    if not state["to_a_goal"]:
        name = player.emit("races_course_name")
        group, detail = ("named", str(name)) if name else ("seed", f"#{game.seed}  {detail}")
    try:
        best_runs.offer(
            player,
            game,
            state["course"],
            group,
            detail.strip(),
            replace=state.get("outdated", False),
        )
    except GlowsnakeError as error:  # such as a full disk
        player.notify(str(error), "ghost")
    else:
        state["seed_kept"] = group == "seed"


@hookimpl
def result_note(player: Player) -> str | None:
    return player.state.get("verdict") or None


@hookimpl(trylast=True)
def result_blocks(player: Player) -> list[Block]:
    """Play again has a new seed, so this is the way back to the same one."""
    state = player.state
    run = best_runs.runs_of(player).get(state["course"]) if state.get("seed_kept") else None
    if not (run and ghosts_are_on(player)):
        return []
    hint = "The same board again, against your best run on it."
    return [Button("Race your ghost", racing(run), icon="ghost", hint=hint)]


@hookimpl
def menu_entries(player: Player, menu: str) -> list[MenuEntry]:
    if menu != "pause" or not player.state.get("race"):
        return []
    state = player.state  # a button's function gets another

    def switch(player: Player) -> None:
        state["shown"] = not state["shown"]
        switch_ghosts(player, state["shown"])

    return [MenuEntry("Hide ghost" if state["shown"] else "Show ghost", switch, icon="ghost")]
