from glowsnake import Registry, hookimpl


@hookimpl
def register(registry: Registry) -> None:
    about = "Lists of twists. A date picks two or three of the lists, and one twist from each."
    registry.field("ruleset", "daily_twists", list[list[str]], [], about)
