"""The queue of what waits for players: offers, lines of dialogue, and the effects behind them."""

from collections.abc import Iterator
from contextlib import contextmanager

from glowsnake import hookspecs, limits
from glowsnake.content.formulas.formula import FormulaError
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.applying import Delayed, run_effects
from glowsnake.engine.rules.effects.formulas import calculate
from glowsnake.engine.rules.effects.judging import judge
from glowsnake.engine.state import since
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice, Offer, World
from glowsnake.problems import GlowsnakeError

SKIP = 1
"""The option of a line that skips the rest of the dialogue."""
NOTHING_TO_TAKE = "Nothing here can be taken."


def put(world: World, choice: Choice) -> None:
    if len(world.choices) >= limits.CHOICES:
        raise GlowsnakeError(f"there are choices waiting over the limit of {limits.CHOICES}.")
    if world.ended is None:
        world.guard.count_in_instant("lines of dialogue and offers", limits.CHOICES_AN_INSTANT)
        world.guard.work += costs.TIMER * len(choice.options)
        world.choices.append(choice)


def offer(world: World, choice: Choice) -> None:
    """An offer with nothing to take is passed over, with a few words in its place."""
    if any(option.enabled for option in choice.options):
        put(world, _with_context(world, choice))
    else:
        _pass_over(world, choice)


def _with_context(world: World, choice: Choice) -> Choice:
    """Keep what the running effects are about, for those that run after the answer."""
    if world.rules_version < since.CHOICES_KEEP_THEIR_CONTEXT:
        return choice
    return choice._replace(event=world.event or None, focus=world.focus or None, spot=world.spot)


@contextmanager
def _in_context(world: World, choice: Choice) -> Iterator[None]:
    before, world.event = world.event, choice.event or {}
    try:
        with world.focusing(choice.focus or {}, choice.spot):
            yield
    finally:
        world.event = before


def say(
    world: World, snake: Snake | None, text: str, speaker: str, icon: str | None, color: str
) -> None:
    """With no snake, the first person reads it."""
    reader = snake or next(iter(_people(world)), world.snakes[0])
    options = [Offer(name.lower(), name, "", color, icon, None) for name in ("Continue", "Skip")]
    put(world, Choice((reader.follows or reader).seat, speaker, options, text))


def run_after(world: World, delayed: Delayed) -> None:
    """Run effects when all that is waiting now has been answered."""
    if not world.choices:
        delayed.run(world)
        return
    snake, options = delayed.snake, [Offer("", "", "", "#ffffff", None, delayed.calls)]
    choice = Choice(snake.seat if snake else 0, "", options, source=delayed.source)
    put(world, _with_context(world, choice._replace(unasked=True, has_snake=snake is not None)))


def best(world: World, choice: Choice) -> int:
    """Of the options that can be taken, the one that is worth most, and the first among equals."""
    snake = world.snakes[choice.seat]
    with _in_context(world, choice):
        worths = {
            index: judge(world, option.effects or (), snake, choice.source)
            for index, option in enumerate(choice.options)
            if option.enabled
        }
    return max(worths, key=worths.__getitem__, default=0)


def choose(world: World, choice: Choice, index: int) -> None:
    option = choice.options[index]
    if not option.enabled:
        raise GlowsnakeError(f"the option {option.name!r} cannot be taken: its if does not hold.")
    _answer(world, choice, option)
    if not choice.text:
        snake = world.snakes[choice.seat]
        world.emit(hookspecs.choice_made, game=world.game, snake=snake, option=option.id)
    elif index == SKIP:
        _skip_dialogue(world, choice.seat)


def _skip_dialogue(world: World, seat: int) -> None:
    """It stops at an offer, at another's line and at a new round."""
    while world.choices and not world.next_round:
        first = world.choices[0]
        if not (first.unasked or (first.text and first.seat == seat)):
            return
        _answer(world, first, first.options[0])


def _answer(world: World, choice: Choice, option: Offer) -> None:
    """What the option's effects say or offer comes before all that was waiting already."""
    world.choices.remove(choice)
    snake = world.snakes[choice.seat] if choice.has_snake else None
    behind: list[Choice] = []
    if world.rules_version >= since.ANSWERS_COME_FIRST:
        behind, world.choices = world.choices, []
    try:
        with _in_context(world, choice):
            run_effects(world, option.effects or (), snake, choice.source)
    finally:
        world.choices += behind


def resolve_one(world: World) -> bool:
    """Deal with one entry of the queue that needs no person. False if there is none."""
    if (first := world.choices[0]).unasked:
        _answer(world, first, first.options[0])
        return True
    people = [snake.seat for snake in _people(world)]
    others = (
        n for n, each in enumerate(world.choices) if not (each.unasked or each.seat in people)
    )
    place = next(others, 0)
    choice = world.choices[place] = _up_to_date(world, world.choices[place])
    if not any(option.enabled for option in choice.options):
        _pass_over(world, world.choices.pop(place))
    elif choice.seat in people:
        return False
    else:
        choose(world, choice, best(world, choice))
    return True


def _up_to_date(world: World, choice: Choice) -> Choice:
    """An earlier answer may have spent the coins that an option's `if` counted on."""
    if not any(option.condition for option in choice.options):
        return choice
    options = [
        option._replace(enabled=_holds(world, choice, option.condition))
        if option.condition
        else option
        for option in choice.options
    ]
    return choice._replace(options=options)


def _holds(world: World, choice: Choice, condition: str) -> bool:
    formula, snake = world.contents.saved_formula(condition), world.snakes[choice.seat]
    try:
        with _in_context(world, choice):
            return bool(formula and calculate(world, formula, snake, choice.source))
    except FormulaError:
        return False


def _pass_over(world: World, choice: Choice) -> None:
    if (snake := world.snakes[choice.seat]).human:
        world.show("text", (snake.head,), text=NOTHING_TO_TAKE)


def _people(world: World) -> list[Snake]:
    return [snake for snake in world.snakes if snake.human and snake.ai is None]
