"""Where a trail's stops lie: in bands that wind down the page, with a lane for each branch."""

from dataclasses import dataclass

from glowsnake.blocks import Stop, Stretch, Trail

_COLUMNS, _MOST_COLUMNS = 6, 8
_MOST_LANES = 3


@dataclass(slots=True)
class Band:
    stretch: Stretch
    row: int
    columns: int
    lanes: int = 1


@dataclass(slots=True)
class Place:
    stop: Stop
    band: Band
    step: int
    """Its column, counted the way that the band runs."""
    lane: float
    after: tuple[int, ...]

    @property
    def column(self) -> int:
        """Every other band runs from right to left."""
        return self.band.columns - 1 - self.step if self.band.row % 2 else self.step

    @property
    def across(self) -> float:
        """From 0 at the left to 1."""
        return self.column / (self.band.columns - 1)


def laid_out(block: Trail) -> tuple[list[Band], list[Place]]:
    """Each stretch begins a band."""
    bands: list[Band] = []
    places: list[Place] = []
    for stretch in (each for each in block.stretches if each.stops):
        first = len(places)
        afters = [_after(stop, first + n) for n, stop in enumerate(stretch.stops)]
        spots = _spots(stretch, afters, first)
        steps = max(step for step, _ in spots) + 1
        branches = any(lane for _, lane in spots)
        columns = max(steps, _COLUMNS) if branches and steps <= _MOST_COLUMNS else _COLUMNS
        own = [Band(stretch, len(bands) + n, columns) for n in range(-(-steps // columns))]
        for stop, after, (step, lane) in zip(stretch.stops, afters, spots, strict=True):
            band = own[step // columns]
            band.lanes = max(band.lanes, lane + 1)
            places.append(Place(stop, band, step % columns, lane, after))
        for place, (step, _) in zip(places[first:], spots, strict=True):
            is_alone = sum(step == other for other, _ in spots) == 1
            if is_alone and sum(each >= first for each in place.after) != 1:  # a fork or a join
                place.lane = (place.band.lanes - 1) / 2
        bands += own
    return bands, places


def _after(stop: Stop, index: int) -> tuple[int, ...]:
    named = [index - 1] if stop.after is None else stop.after
    return tuple(each for each in named if 0 <= each < index and stop.style != "extra")


def _spots(stretch: Stretch, afters: list[tuple[int, ...]], first: int) -> list[tuple[int, int]]:
    """Each stop's step and lane. It lies beyond all that lead to it, in the lane of the first."""
    spots: dict[int, tuple[int, int]] = {}
    taken: set[tuple[int, int]] = set()
    for n in sorted(range(len(afters)), key=lambda n: stretch.stops[n].style == "extra"):
        stop = stretch.stops[n]
        before = [spots[each - first] for each in afters[n] if each - first in spots]
        step = max((each + 1 for each, _ in before), default=0)
        if stop.style == "extra":
            step = max((each for each, _ in taken), default=0)
        wished = before[0][1] if before and stop.style != "boss" else 0
        while not (free := [k for k in (wished, *range(_MOST_LANES)) if (step, k) not in taken]):
            step += 1
        spots[n] = step, free[0]
        taken.add(spots[n])
    return [spots[n] for n in range(len(afters))]
