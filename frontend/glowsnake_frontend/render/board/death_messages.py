"""What killed a player's snake, in words."""

from glowsnake import Scene, SceneEvent
from glowsnake_frontend.game_setup.seats import NAME_LETTERS
from glowsnake_frontend.text.language import snake_name, tr, tr_content, tr_later
from glowsnake_frontend.text.wording import shortened

_CAUSES = {
    "edge": tr_later("Hit the edge"),
    "wall": tr_later("Hit a wall"),
    "self": tr_later("Bit your own tail"),
    "snake": tr_later("Ran into {name}"),
    "head_on": tr_later("Head-on with {name}"),
    "food": tr_later("Ate something deadly"),
    "killed": tr_later("Killed"),
}
_NAMELESS = {"snake": tr_later("Ran into a rival"), "head_on": tr_later("Head-on with a rival")}


def death_message(death: SceneEvent, scene: Scene) -> str:
    if death.text not in _CAUSES:  # a mod's own word
        return tr("Out: {cause}", cause=tr_content(death.text.replace("_", " ")))
    x, y = death.cells[0]
    # A rival that died in the same crash has left its place, so look where it was.
    bodies = {snake.seat: snake.body for snake in scene.snakes}
    crash = (e for e in scene.events if e.kind == "death" and e.at_ms == death.at_ms)
    bodies |= {event.seat: event.cells for event in crash if event.seat is not None}
    near = [
        snake_name(snake)
        for snake in scene.snakes
        if snake.seat != death.seat
        and any(abs(x - a) + abs(y - b) <= 1 for a, b in bodies[snake.seat])
    ]
    if len(near) != 1 and death.text in _NAMELESS:
        return tr(_NAMELESS[death.text])
    return tr(_CAUSES[death.text], name=shortened(near[0], NAME_LETTERS) if near else "")
