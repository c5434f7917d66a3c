"""The one line that holds the address and the code."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glowsnake_frontend.net import addresses, invitation


@pytest.mark.parametrize(
    "line",
    [
        "10.0.0.2:80/K7QM2",
        "  10.0.0.2:80/K7QM2.\r\n",
        ". 10.0.0.2 : 80 / k7q m2 .",
        '"10.0.0.2:80/K7QM2",',
        "(“10.0.0.2:80/K7QM2”)!",
        "`10.0.0.2:80/K7QM2`",
        "\u200e10.0.0.2:80/K7QM2\u200b\xa0",
        "１０.０.０.２：８０／Ｋ７ＱＭ２。",
    ],
)
def test_as_people_paste_and_type_it(line):
    address, code = invitation.parse(line)
    assert (addresses.parse(address), code) == (("10.0.0.2", 80), "K7QM2")


@pytest.mark.parametrize("line", ["den:80", "den:80.", "ws://den:80/", "den:80/ ."])
def test_an_address_alone_has_no_code(line):
    assert invitation.parse(line) == ("den:80", "")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(["10.0.0.2:80", "[fd00::2]:7625"]),
    st.text("aZ9-./%!\"'<#éß蛇🐍", min_size=1, max_size=12).map(invitation.chosen_code),
)
def test_any_code_that_a_host_picks_survives_the_invitation(address, code):
    assert invitation.parse(f" {invitation.written(address, code)}. ") == (address, code)
