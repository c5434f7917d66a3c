"""Every limit on input, in one place. Input past a limit is refused quickly, by name."""

KB = 1024
MB = 1024 * KB

BOARD_SIDE = 512
SEATS = 8
INTERVAL_MS = 60_000
SLOWEST, FASTEST = 0.01, 100
SECONDS = 1_000_000
AMOUNT = 1_000_000_000
"""The most that one change adds to a score, a length or the lives."""
TOTAL = 2**53
"""The largest number in a snapshot: JSON readers keep no more digits."""
SPAWNER_COUNT = 1_000

CALL_DEPTH = 32
CALLS_AN_INSTANT = 10_000
CALLS_A_JUDGEMENT = 10_000
"""Effects looked at to judge the worth of one item."""
WORK_A_SECOND = 1_000_000
"""Each mod's budget for a second of game time. A verb costs 1, and the rest as follows."""
WORK_OF_JUDGING = 3
WORK_OF_A_CALL = 5
WORK_OF_A_BRIEF_THING = 25
WORK_OF_A_RESEAT = 50
BRIEF_MS = 2_000
"""An item that lasts less than this is brief, and so is a spawner's shorter beat."""
FREE_JUDGING = 100
"""What an AI or a hook may look at in each judgement for nothing."""
CODE_SECONDS = 5
TIMERS = 100_000
LONGEST_WAIT_MS = 600_000
"""If no snake has moved for this long, all of them count as frozen for good."""

SPAWN_TRIES = 40
CLICKS_A_SECOND = 20
"""Of one action by one snake, in game time."""
PRESSES = 32
"""That wait for their moves in a turn-based game."""
UNDO_MOVES = 10_000
UNDO_BYTES = 16 * MB
"""Of the states that undo goes back to. Past either limit, the oldest are forgotten."""
OPTIONS = 8
CHOICES = 64
CHOICES_AN_INSTANT = 500
"""Lines of dialogue and offers, one after another, before the clock runs again."""
ROUNDS_AN_INSTANT = 50
MARKS = 10_000
LIGHTS = 64
SMALLEST_SNAKE, LARGEST_SNAKE = 0.25, 3
"""What the drawn thickness of a snake may be multiplied by."""
HUD_ENTRIES = 16
PANELS = 512
"""In one frame. A meter on the cards counts once for each snake."""
PANEL_LINES = 32
PANEL_POINTS = 48
"""The latest values of a chart's series that a panel shows."""

BLOCKS = 500
"""Of one page, result or side pane."""
BLOCK_ITEMS = 1_000
"""The rows of a table, or the cards, badges, stops or options of one block."""
PAGE_PARTS = 10_000
"""Blocks and their items, in all."""
BLOCK_COLORS = 16
BLOCK_ICONS = 200
"""The colours, and the icons, that one block offers."""
PIXELS_SIDE = 32
"""Of a picture that is drawn on a page."""
BLOCK_TEXT = 2_000
COPIED_TEXT = 200_000
PAGE_TEXT = 50_000
"""The characters of all the texts that wrap on one page. Wrapping is slow."""
LABEL = 200
TABLE_COLUMNS = 8
CHART_POINTS = 1_000
LOWEST_PICTURE, TALLEST_PICTURE = 8, 400
PAGE_BUTTONS = 5
MENU_ENTRIES = 100
"""That one handler adds to one menu."""
NOTICES = 16
"""That wait to be shown."""

FORMULA_LENGTH = 500
FORMULA_DEPTH = 32
FILLED_TEXT = 4_000
"""Of a text with braces, before and after its formulas are filled in."""
COUNTERS = 1_000
"""Of one snake, of the game, and of the keys that `add` and `set` give one profile."""

TOML_BYTES = 4 * MB
TOML_DEPTH = 32
TOML_LINE = 8 * KB
INCLUDED_FILES = 1_000
MODS = 1_000
ZIP_ENTRIES = 10_000
ZIP_BYTES = 256 * MB
CODE_LENGTH = 100_000
CODE_BYTES = 2 * MB
CODE_FILES = 200
"""Of a share code: its characters, and what it unpacks to."""
INDEX_BYTES = 32 * MB
INDEX_PICTURE_BYTES = 256 * KB
SOURCE_SECONDS = 10
SOURCE_BYTES_A_SECOND = 8 * KB
"""A source is given up when it is silent for that long, or falls that far behind this rate."""

SVG_BYTES = 256 * KB
"""Without its embedded pictures."""
SVG_FILE_BYTES = 4 * MB
SVG_DEPTH = 64
SVG_ELEMENTS = 20_000
PICTURE_SIDE = 2048
PHOTO_SIDE = 6144
"""Of a JPEG file with no more scans than usual. It is shrunk as it is decoded."""
JPEG_SCANS = 500
FRAMES = 200
ANIMATION_PIXELS = 32_000_000
"""Width times height times frames."""
MOD_ANIMATION_PIXELS = 96_000_000
ASSET_BYTES = 32 * MB
FONT_BYTES = 4 * MB
SOUND_SECONDS = 30
DECODED_BYTES = 256 * MB
"""Of one mod's files that need converting. A pixel counts as a byte."""

TRANSLATION_BYTES = 1 * MB
LANGUAGE_BYTES = 2 * MB
"""Of all added mods' translations into one language."""
LENT_TRANSLATION_BYTES = 256 * KB
"""Of the translations that a host sends to a guest."""
TRANSLATED_TEXT = 2_000
PLACEHOLDERS = 16
"""In one translated text."""
PLACEHOLDER_USES = 3
"""Of one placeholder in one text. Each use multiplies whatever fills it."""
TRANSLATED_PATTERNS = 1_000
"""Entries with placeholders that are tried on what mods say. Later mods' come first."""

SAVE_BYTES = 64 * MB
STORE_BYTES = 4 * MB
