"""A wrong entry in a list is one mistake, and does not make the list too short as well."""

import pytest

import glowsnake


@pytest.mark.parametrize(
    ("seats", "words"), [(["clever"], "no AI"), ([3], "must be text"), ([], "at least 1 entry")]
)
def test_each_list_gets_the_one_message_that_is_true(seats, words):
    with pytest.raises(glowsnake.GlowsnakeError) as refusal:
        glowsnake.load().new_game("classic", rules={"seats": seats})
    (line,) = str(refusal.value).splitlines()
    assert words in line
