"""A game with nothing on its board, to draw on."""

from glowsnake_frontend.screens import places


def empty_board(catalog):
    """With the default rules and one player."""
    size = catalog.new_game(seats=["human"]).size
    game = catalog.new_game(seats=["human"], rules={"size": list(size)})
    for item in (*game.foods, *game.tiles):
        game.remove(item)
    return game


def edit_empty_board(sitting):
    app = sitting.app
    app.pause(app.match_of(empty_board(app.session.catalog)))
    app.open(places.EDIT_BOARD)
    sitting.wait(0.1)
