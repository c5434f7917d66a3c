import glowsnake


def test_a_mode_has_its_medals_once_it_is_on():
    catalog = glowsnake.load(enable=["royale"])
    assert not catalog.problems
    assert catalog.get("ruleset", "royale")["medals"].gold == 330


def test_medals_out_of_order_are_refused(tmp_path):
    (tmp_path / "mod.toml").write_text(
        "[ruleset.odd]\nmedals = {bronze = 9, silver = 5, gold = 20}"
    )
    (problem,) = glowsnake.load(tmp_path).problems
    assert "silver must be more than bronze" in problem.message
