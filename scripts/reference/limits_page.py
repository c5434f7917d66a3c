"""The page of limits. A plugin keeps its own, since the core knows no feature by name."""

from collections.abc import Iterator

from plugins.rules.creatures import formulas as creature_formulas
from plugins.rules.creatures import herd
from plugins.rules.stories import talking
from plugins.rules.strikes import plugin as strikes
from scripts.reference.markdown import table

from glowsnake import limits
from glowsnake.assets import animations
from glowsnake.engine.rules.board import layout
from glowsnake.files.reading import size
from glowsnake_frontend.bots import client, incoming, server
from glowsnake_frontend.render.icons import raster_pool


def limits_page() -> Iterator[str]:
    yield "# Limits"
    yield (
        "Input past a limit is refused with a message that names it. A mod that passes one in play"
        " is silenced for that game. No number may be `nan` or `inf`."
    )
    side, png = limits.BOARD_SIDE, limits.PICTURE_SIDE
    frame = animations.LEAST_COUNTED_SIDE
    rows = {
        "Board": f"{side}×{side}",
        "A page": (
            f"{limits.BLOCKS:,} blocks, {limits.PAGE_PARTS:,} with their items, and"
            f" {limits.PAGE_BUTTONS} buttons along its foot"
        ),
        "Rows, cards, badges, stops or options of a block": f"{limits.BLOCK_ITEMS:,}",
        "Columns of a table, or series of a chart": f"{limits.TABLE_COLUMNS}",
        "Values of a chart's series": f"{limits.CHART_POINTS:,}",
        "Text of a block": f"{limits.BLOCK_TEXT:,} characters; {limits.LABEL} in a label or a cell",
        "All the text blocks of a page": f"{limits.PAGE_TEXT:,} characters",
        "Height of a picture block": f"{limits.LOWEST_PICTURE} to {limits.TALLEST_PICTURE}",
        "Entries that one handler adds to a menu": f"{limits.MENU_ENTRIES}",
        "Seats": f"{limits.SEATS}",
        "Time between moves": f"1 to {limits.INTERVAL_MS:,} ms",
        "Speed factor": f"{limits.SLOWEST} to {limits.FASTEST}",
        "Any time": f"{limits.SECONDS:,} s",
        "One change to a score, a length or lives": f"{limits.AMOUNT:,}",
        "Files that a mod includes": (
            f"{limits.INCLUDED_FILES:,}, of {limits.TOML_BYTES // limits.MB} MB in all"
        ),
        "Formula": f"{limits.FORMULA_LENGTH} characters, {limits.FORMULA_DEPTH} deep",
        "Counters of a snake, the game or a profile": f"{limits.COUNTERS:,}",
        "Foods of one spawner": f"{limits.SPAWNER_COUNT:,}",
        "Tiles of one kind in `scatter`": f"{limits.SPAWNER_COUNT:,}; fewer if"
        f" {layout.TRIES_FOR_EACH_TILE} tries for each find no room",
        "Effects and hooks inside each other": f"{limits.CALL_DEPTH}",
        "Effects and hooks in one instant": f"{limits.CALLS_AN_INSTANT:,}",
        "Effects looked at to judge one worth": f"{limits.CALLS_A_JUDGEMENT:,}",
        # 25, 250 and 90 are rough sums of many costs, so no constant holds them.
        "A mod's work in a second of game time": f"{limits.WORK_A_SECOND:,} units. Effects,"
        " triggers and creatures pay for all that the engine does for them: a plain effect costs"
        " about 25, a period 250 and a creature's move 90, and more where they go through many"
        " items or segments, or search a crowded board. In a mod's own hook, looking is free and a"
        " verb costs 1, or more if it lays a whole snake or searches. An item that lasts, or a"
        f" spawner's beat, under {limits.BRIEF_MS // 1000} s costs"
        f" {limits.WORK_OF_A_BRIEF_THING} more. Judging an effect costs {limits.WORK_OF_JUDGING},"
        f" but an AI or a hook has the first {limits.FREE_JUDGING} of each judgement free. Past the"
        f" limit, the mod's briefer spawners and foods slow to {limits.BRIEF_MS // 1000} s, and its"
        " creatures leave",
        "One call of a hook, an AI or an import": f"{limits.CODE_SECONDS} s, or the player's"
        " `mod_timeout_s`; none under a debugger",
        "Timers pending": f"{limits.TIMERS:,}",
        "Choices": f"{limits.OPTIONS} options in each, {limits.CHOICES} waiting",
        "With no play between them": f"{limits.ROUNDS_AN_INSTANT} levels, and"
        f" {limits.CHOICES_AN_INSTANT} lines of dialogue and offers",
        "One `say`": f"{talking.MOST_LINES} lines, of {talking.LONGEST_LINE} characters each",
        "Creatures; more are not released": f"{herd.MOST_CREATURES:,}",
        "Counters of a creature": f"{creature_formulas.MOST_COUNTERS}",
        "Cells that strikes mark; a strike past this does not happen": f"{strikes.MOST_CELLS:,}",
        "Clicks of one action; more are ignored": f"{limits.CLICKS_A_SECOND} a second for a snake",
        "Presses waiting in a turn-based game; more are ignored": f"{limits.PRESSES}",
        "Moves to undo; the oldest are forgotten": f"{limits.UNDO_MOVES:,}, of"
        f" {size(limits.UNDO_BYTES)} in all",
        "Cells put to `may_spawn` for one item; then it lands anyway": f"{limits.SPAWN_TRIES}",
        "Drawn in one frame; the rest is left out": f"{limits.MARKS:,} marks,"
        f" {limits.LIGHTS} lights, {limits.HUD_ENTRIES} entries on each card,"
        f" {limits.PANELS} panels and meters",
        "A panel, and what guests see of a result": f"{limits.PANEL_LINES} blocks; of the lines"
        f" that they make, the first {limits.PANEL_LINES} are shown",
        "A text with formulas in braces": f"{limits.FILLED_TEXT:,} characters, or its key's limit",
        "TOML": f"{size(limits.TOML_BYTES)}, {limits.TOML_DEPTH} deep",
        "A line of TOML": size(limits.TOML_LINE),
        "Added mods": f"{limits.MODS:,}",
        "Share code": f"{limits.CODE_LENGTH:,} characters; {limits.CODE_FILES} files and"
        f" {size(limits.CODE_BYTES)} unpacked",
        "A source's index": f"{size(limits.INDEX_BYTES)};"
        f" {size(limits.INDEX_PICTURE_BYTES)} for each picture",
        "A download from a source": f"{limits.SOURCE_SECONDS} s of silence, or as far behind"
        f" {size(limits.SOURCE_BYTES_A_SECOND)} a second",
        "Zip": f"{limits.ZIP_ENTRIES:,} entries, {size(limits.ZIP_BYTES)} unpacked",
        "Not in a zip": "`..`, a link, a name that Windows reserves, a password,"
        " or compression other than deflate",
        "SVG": f"{size(limits.SVG_BYTES)}, or {size(limits.SVG_FILE_BYTES)} with its embedded"
        f" pictures; {limits.SVG_DEPTH} deep",
        "Elements that an SVG draws": f"{limits.SVG_ELEMENTS:,}",
        "Not in an SVG": "a picture or an `href` in another file, or an entity that is not a"
        " short, plain text",
        "PNG, JPEG, GIF or WebP": f"{png}×{png}; {limits.JPEG_SCANS} scans in a JPEG",
        "An animation; past this it stays still": f"{limits.FRAMES} frames, and"
        f" {limits.ANIMATION_PIXELS:,} pixels in all of them",
        "A mod's animations": f"{limits.MOD_ANIMATION_PIXELS:,} pixels; a frame counts as at"
        f" least {frame}×{frame}",
        "A camera's JPEG, which is shrunk": f"{limits.PHOTO_SIDE}×{limits.PHOTO_SIDE}",
        "Drawing a mod's picture; past this it is a dot": f"{raster_pool.PICTURE_SECONDS} s of"
        f" processor time, {raster_pool.MEMORY_MB} MB",
        f"Drawing all of a mod's SVGs that take over {raster_pool.SLOW_SECONDS} s": (
            f"{raster_pool.MOD_SECONDS} s"
        ),
        "Font file": f"{limits.FONT_BYTES // limits.MB} MB; drawn within a picture's limits",
        "Sound": f"{limits.SOUND_SECONDS} s",
        "Picture, sound or shader file": size(limits.ASSET_BYTES),
        "A mod's files other than SVG, PNG and plain WAV": f"{size(limits.DECODED_BYTES)} decoded,"
        " at a byte a pixel and 10 MB a minute",
        "A bot's answer": size(client.ANSWER_BYTES),
        "A request to `serve`": f"{size(server.REQUEST_BYTES)}, with a board of"
        f" {incoming.MOST_SIDE}×{incoming.MOST_SIDE}",
        "A translation": f"{size(limits.TRANSLATION_BYTES)} a file,"
        f" {size(limits.LANGUAGE_BYTES)} a language, {limits.TRANSLATED_TEXT:,} characters a text;"
        f" the last {limits.TRANSLATED_PATTERNS:,} with placeholders are tried on content",
        "Placeholders in a translated text": f"{limits.PLACEHOLDERS},"
        f" and each at most {limits.PLACEHOLDER_USES} times",
        "Translations that a host sends a guest": size(limits.LENT_TRANSLATION_BYTES),
        "Save": size(limits.SAVE_BYTES),
        "A mod's store": size(limits.STORE_BYTES),
    }
    yield table(["Input", "Limit"], rows.items())
