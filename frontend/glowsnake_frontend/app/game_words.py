"""What mods' pages may say about a game, in the player's language."""

from glowsnake import Game
from glowsnake_frontend.player.records import change_words
from glowsnake_frontend.render.board.death_messages import death_message
from glowsnake_frontend.text.language import now, tr_content, tr_list


def changes_in_words(game: Game) -> str:
    changes = ", ".join(change_words.changes_in_words(game, game.changes))
    return changes and now(tr_list(changes))


def ending_in_words(game: Game) -> str:
    scene = game.scene()
    people = {snake.seat: snake for snake in game.snakes if snake.human}
    deaths = [event for event in scene.events if event.kind == "death" and event.seat in people]
    if deaths and not any(snake.lives for snake in people.values()):
        return now(death_message(deaths[-1], scene))
    return now(tr_content(scene.ended or ""))
