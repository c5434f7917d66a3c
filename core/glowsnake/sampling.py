"""Trying random cells by the thousand, with the draws that `Board.free_cell` would make.

On a crowded board `scatter` makes 50,000 tries that fail. Stored digests depend on the random state
after them, so they cannot be left out, only made cheap.
"""

import struct
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter
from typing import Protocol

TAKEN, UNFIT, USED, FINISHED = 1, 2, 3, 4
"""What came of a try: the cell is not free, or will not do, or has been used, or was the last."""
_OFF_BOARD = 5
_BATCH = 512
_STEP = 0x9E3779B97F4A7C15


class SplitMix(Protocol):
    state: int


def try_cells(random: SplitMix, cells: int, tries: int, attempt: Callable[[int], int]) -> int:
    """Call `attempt` with the numbers of random cells, each at most once. It must not use `random`.

    Returns the tries that are left if free cells become too rare to find this way, and else 0.
    """
    bits, start = cells.bit_length(), random.state
    known = bytearray(cells) + bytes([_OFF_BOARD]) * (2**bits - cells)
    batches = _draws(start, bits)
    drawn = settled = misses = 0
    while tries:
        batch = next(batches)
        # Most batches on a crowded board hold nothing new, and can be counted in one go.
        outcomes = bytes(itemgetter(*batch)(known))
        unfit, last = outcomes.count(UNFIT), outcomes.rfind(UNFIT)
        on_board = bytes([TAKEN]) * misses + outcomes.replace(bytes([_OFF_BOARD]), b"")
        too_rare = bytes([TAKEN]) * (cells // 8 + 1)
        if 0 not in outcomes and 0 < unfit < tries and too_rare not in on_board:
            tries, settled, misses = tries - unfit, drawn + last + 1, outcomes.count(TAKEN, last)
            batch = ()
        for number, cell in enumerate(batch, drawn + 1):
            if (outcome := known[cell]) == _OFF_BOARD:
                continue
            if not outcome:
                outcome = attempt(cell)
                known[cell] = UNFIT if outcome == UNFIT else TAKEN
            if outcome == TAKEN:
                misses += 1
            else:
                settled, misses, tries = number, 0, 0 if outcome == FINISHED else tries - 1
            if not tries or misses > cells // 8:
                random.state = (start + settled * _STEP) % 2**64
                return tries
        drawn += _BATCH
    return 0


def _draws(state: int, bits: int) -> Iterator[tuple[int, ...]]:
    """Batches of what `Chance.getrandbits` gives, made in the 128-bit lanes of one integer."""
    ones, steps, low, lanes = _lanes()
    states, stride = state * ones + steps, _STEP * _BATCH * ones
    while True:
        states &= low
        mixed = ((states ^ states >> 30) & low) * 0xBF58476D1CE4E5B9 & low
        mixed = ((mixed ^ mixed >> 27) & low) * 0x94D049BB133111EB & low
        # The generator's last step leaves the top 31 bits as they are, and a board needs only 19.
        yield lanes.unpack((mixed >> 64 - bits).to_bytes(lanes.size, "little"))
        states += stride


@cache
def _lanes() -> tuple[int, int, int, struct.Struct]:
    def packed(numbers: list[int]) -> int:
        return int.from_bytes(b"".join(n.to_bytes(16, "little") for n in numbers), "little")

    ones, steps = packed([1] * _BATCH), packed([_STEP * n for n in range(1, _BATCH + 1)])
    return ones, steps, ones * (2**64 - 1), struct.Struct("<" + "I12x" * _BATCH)
