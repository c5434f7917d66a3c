"""What killed a player's snake, in words."""

from glowsnake import Scene, SceneEvent
from glowsnake_frontend.seats import NAME_LETTERS
from glowsnake_frontend.wording import shortened

_CAUSES = {
    "edge": "Hit the edge",
    "wall": "Hit a wall",
    "self": "Bit your own tail",
    "snake": "Ran into {}",
    "head_on": "Head-on with {}",
    "food": "Ate something deadly",
    "killed": "Killed",
}


def epitaph(death: SceneEvent, scene: Scene) -> str:
    if death.text not in _CAUSES:  # a mod's own word
        return f"Out: {death.text.replace('_', ' ')}"
    x, y = death.cells[0]
    # A rival that died in the same crash has left its place, so look where it was.
    bodies = {snake.seat: snake.body for snake in scene.snakes}
    crash = (e for e in scene.events if e.kind == "death" and e.at_ms == death.at_ms)
    bodies |= {event.seat: event.cells for event in crash if event.seat is not None}
    near = [
        snake.name
        for snake in scene.snakes
        if snake.seat != death.seat
        and any(abs(x - a) + abs(y - b) <= 1 for a, b in bodies[snake.seat])
    ]
    rival = shortened(near[0], NAME_LETTERS) if len(near) == 1 else "a rival"
    return _CAUSES[death.text].format(rival)
