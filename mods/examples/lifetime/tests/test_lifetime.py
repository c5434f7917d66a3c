def test_finished_games_are_counted_and_charted(glowsnake):
    window = glowsnake.page("lifetime")
    assert "Finish a game, and it is counted here." in window.texts

    for score in 30, 10:
        game = glowsnake.load().new_game("classic", seed=1, rules={"size": [9, 5]})
        game.snakes[0].score = score
        game.end()
        window.record(game)
        window.record(game)
    chart, table = window.open("lifetime").blocks
    assert (chart.series[0].values, chart.labels) == ((30, 10), ("1", "2"))
    figures = dict(table.rows)
    assert [figures[each] for each in ("Games played", "Best score", "Average score")] == [
        2,
        30,
        20,
    ]
