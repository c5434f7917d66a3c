"""What can be made, how each starts, and plain words for the keys that come first."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Kind:
    name: str
    about: str
    icon: str
    color: str
    nouns: tuple[str, ...]
    """A new one is named after one of these. Where it has an icon, that is the noun's."""
    first: tuple[str, ...]
    """The keys on its first page. The rest are one step on."""
    start: str
    """Its TOML, after the name."""
    saved: str


KINDS = {
    "food": Kind(
        "Food",
        "Something to eat, good or bad.",
        "cherry",
        "hotpink",
        ("cherry", "banana", "carrot", "pizza", "cookie", "candy", "egg", "donut", "lollipop"),
        ("icon", "color", "sound", "effects", "weight", "description"),
        'icon = "{noun}"\ncolor = "{color}"\n\n[food.{id}.effects]\nscore = 25\ngrow = 1\n',
        "Saved. Look for it in Neon.",
    ),
    "tile": Kind(
        "Tile",
        "A floor or a wall that does something.",
        "grid-2x2",
        "deepskyblue",
        ("snowflake", "flame", "cloud", "leaf", "flower", "magnet"),
        ("icon", "color", "sound", "solid", "effects"),
        'icon = "{noun}"\ncolor = "{color}"\n\n[tile.{id}.effects]\nscore = 5\n\n'
        '[ruleset.{id}]\nextends = "classic"\nscatter.{id} = 10\n',
        "Saved. It has a mode of its own in New game.",
    ),
    "creature": Kind(
        "Creature",
        "It wanders, chases or flees.",
        "bug",
        "springgreen",
        ("bug", "rabbit", "ghost", "turtle", "bird", "fish", "cat"),
        ("icon", "color", "moves", "every_s", "count", "effects"),
        'icon = "{noun}"\ncolor = "{color}"\nmoves = "flee"\nevery_s = 0.4\ncount = 2\n'
        'ruleset = "{id}"\n\n[creature.{id}.effects]\nscore = 50\nvanish = true\n\n'
        '[ruleset.{id}]\nextends = "classic"\n',
        "Saved. It has a mode of its own in New game.",
    ),
    "skin": Kind(
        "Skin",
        "A new look for your snake.",
        "shirt",
        "violet",
        ("scales", "coat", "suit", "noodle"),
        ("shape", "pattern", "accent", "head", "trail", "hat"),
        'shape = "tube"\npattern = "stripes"\naccent = "{color}"\n',
        "Saved. Put it on under Skins.",
    ),
    "ruleset": Kind(
        "Mode",
        "Your own rules for a whole game.",
        "gamepad-2",
        "gold",
        ("dash", "feast", "race", "hunt"),
        ("interval_ms", "level", "walls", "lives", "time_limit_s"),
        'extends = "classic"\nwalls = "wrap"\nspawn.main.count = 3\n',
        "Saved. It is in New game.",
    ),
}

ADJECTIVES = (
    *("fizzy", "cosmic", "turbo", "wobbly", "sneaky", "mighty", "tiny", "spicy", "lucky", "wild"),
    *("frosty", "jolly", "grumpy", "magic", "super", "dizzy", "sleepy", "royal", "zippy", "bouncy"),
)
COLORS = {
    "white": "#ffffff",
    "tomato": "#ff6347",
    "orange": "#ffa500",
    "gold": "#ffd700",
    "greenyellow": "#adff2f",
    "springgreen": "#00ff7f",
    "cyan": "#00ffff",
    "deepskyblue": "#00bfff",
    "mediumslateblue": "#7b68ee",
    "violet": "#ee82ee",
    "hotpink": "#ff69b4",
    "peru": "#cd853f",
}


class Words(NamedTuple):
    label: str
    icon: str | None = None
    hint: str = ""
    step: float = 0
    start: Any = None
    """An effect's value when it is added."""


KEYS = {
    "icon": Words("Picture", "image", "There are hundreds to pick from."),
    "hat": Words("Hat", "crown", "Pick one, or draw your own."),
    "color": Words("Colour", "palette", "With white, a drawing keeps its own colours."),
    "accent": Words("Colour", "palette", "The colour of the pattern."),
    "sound": Words("Sound", "volume-2", "You hear each one as you pick it."),
    "effects": Words("What it does"),
    "weight": Words("How common", "dices", "An apple has 16. With 0, it never turns up.", 5),
    "description": Words("Description", "file-text", "A few words that tell players what it does."),
    "solid": Words("Deadly wall", "brick-wall", "If not, snakes cross it."),
    "moves": Words("How it moves", "footprints", "It can chase you, or flee from you."),
    "every_s": Words("Time between moves", "gauge", "Less is faster.", 0.05),
    "interval_ms": Words("Time between moves", "gauge", "Less is faster.", 10),
    "count": Words("How many", "copy", "So many are there at a time.", 1),
    "shape": Words("Shape", "shapes", "The preview shows each one."),
    "pattern": Words("Pattern", "brush", "The preview shows each one."),
    "head": Words("Head", "eye", "The preview shows each one."),
    "trail": Words("Trail", "sparkles", "What the tail leaves behind."),
    "level": Words("Board", "map", "The preview shows each one."),
    "walls": Words("Edges", "square-dashed", "What happens at the edge of the board."),
    "lives": Words("Lives", "heart", "So many at the start."),
    "time_limit_s": Words("Time limit", "timer", "With 0, there is none.", 30),
    "lifetime_s": Words("Vanishes after", None, "With 0, it stays."),
    "factor": Words("Times as fast", "gauge", "2 is twice as fast, and 0.5 half.", 0.25),
    "seconds": Words("Seconds", "timer", "How long it lasts.", 1),
}
EFFECTS = {
    "score": Words("Points", "star", "Below 0, it takes points away.", 5, 25),
    "grow": Words("Longer", "ruler", "Below 0, it makes the snake shorter.", 1, 2),
    "speed": Words(
        "Speed", "zap", "Faster or slower for a while.", 0, {"factor": 1.5, "seconds": 5}
    ),
    "shield": Words("Shield", "shield", "For so many seconds, nothing can hurt the snake.", 1, 5),
    "lives": Words("Extra lives", "heart", "Below 0, it takes lives away.", 1, 1),
    "show": Words("Say something", "message-circle", "The words float over the board.", 0, "Yum!"),
    "teleport": Words("Teleport", "sparkles", "The snake jumps to a safe place.", 0, True),
    "flip": Words("Turn around", "arrow-left-right", "The head and the tail swap.", 0, True),
    "shake": Words("Earthquake", "vibrate", "The board shakes.", 0, True),
    "die": Words("Deadly", "skull", "It costs a life.", 0, True),
    "vanish": Words("It is caught", "hand", "The creature leaves the board.", 0, True),
}
CHOICES = {
    each.lower().replace(" ", "_"): each
    for each in (
        *("Beads", "Tube", "Diamonds", "Blocks", "Scales", "Spikes", "Ribs", "Plain", "Stripes"),
        *("Zigzag", "Spots", "Spine", "Fade", "Rainbow", "Pulse", "Visor", "Horned", "Sparks"),
        *("Bubbles", "Embers", "Coin", "Boing", "Zap", "Gulp", "Crunch", "Sparkle", "Burp"),
    )
} | {
    "round": "Rounded",
    "wander": "Wanders",
    "chase": "Chases you",
    "flee": "Runs away",
    "straight": "Goes straight",
    "patrol": "Goes to and fro",
    "bounce": "Bounces",
    "follow": "Follows in line",
    "home": "Goes home",
    "still": "Stands still",
}
"""The options of the keys that come first, written out so that they are translated."""
ONLY_FOR = {"vanish": "creature"}

PICTURES = {
    "Food": "cherry apple banana grape citrus carrot pizza cookie candy candy-cane lollipop donut"
    " cake cake-slice ice-cream-cone ice-cream-bowl popsicle croissant sandwich hamburger egg"
    " egg-fried drumstick beef ham fish popcorn soup salad nut bean wheat milk cup-soda coffee",
    "Animals": "bug cat dog rabbit rat squirrel turtle snail bird fish worm panda shell feather"
    " paw-print bone ghost skull bot baby eye",
    "Nature": "flame snowflake droplet cloud cloud-lightning sun moon star sparkles zap rainbow"
    " leaf clover flower flower-2 sprout tree-pine mountain wind tornado earth",
    "Things": "heart gem crown coins key gift bomb rocket shield sword swords magnet trophy bell"
    " music dice-5 puzzle wand-sparkles flask-conical hourglass anchor car plane umbrella glasses"
    " graduation-cap hard-hat chef-hat party-popper",
}
"""Icons to start from, by group."""
