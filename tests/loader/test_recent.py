import weakref

from glowsnake.loader.build.recent import Recent


class Thing:
    pass


def test_it_keeps_the_last_few_and_what_is_in_use_and_lets_the_rest_go():
    recent = Recent()
    used = recent.get("used", Thing)
    made = [weakref.ref(recent.get(str(number), Thing)) for number in range(10)]
    assert [each() is not None for each in made] == [False] * 6 + [True] * 4
    assert recent.get("used", Thing) is used
