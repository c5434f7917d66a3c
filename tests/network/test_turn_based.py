"""A guest in a turn-based game."""

from glowsnake import Direction


def test_a_guest_moves_undoes_a_death_and_gives_up(host):
    party = host(ruleset="classic", rules={"turn_based": True, "size": [12, 5]})
    game = party.start(guest := party.call())
    own, start = game.snakes[guest.view.seat], [snake.body for snake in game.snakes]
    others = [snake for snake in game.snakes if snake is not own]
    guest.turn(Direction.UP)
    party.until(lambda: guest.view.latest.turns.moves == 1 and game.waiting)
    assert [snake.moves for snake in (own, *others)] == [1, *(0 for _ in others)]
    for _ in range(5):
        guest.turn(Direction.UP)
    party.until(lambda: not guest.view.latest.snakes[own.seat].body)
    guest.rewind("undo")
    party.until(lambda: guest.view.latest.snakes[own.seat].body)
    guest.rewind("restart")
    party.until(lambda: [list(snake.body) for snake in guest.view.latest.snakes] == start)
    guest.rewind("redo")
    party.until(lambda: guest.view.latest.turns.undoable == 1)
    for _ in range(5):
        guest.turn(Direction.UP)
        game.turn(others[0], Direction.UP)
    party.until(lambda: guest.view.latest.ended)
    guest.rewind("give_up")
    party.until(lambda: not game.undoable)
    assert game.over
