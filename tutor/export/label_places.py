"""Where to write each point's name, so that it covers no point and no other name."""

from collections.abc import Sequence

Place = tuple[float, float]
_AROUND = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -2), (0, 2))


def label_places(points: Sequence[Place], widths: Sequence[float], height: float) -> list[Place]:
    """The middle of each name: the first place round its point that is free, or else the least crowded."""
    taken = [(x, y, height * 0.8) for x, y in points]
    for (x, y), width in zip(points, widths, strict=True):
        spots = [(x + across * (width + height) / 2, y + down * height * 1.1) for across, down in _AROUND]
        crowding = [
            sum(abs(a - at[0]) < (width + other) / 2 and abs(b - at[1]) < height for a, b, other in taken)
            for at in spots
        ]
        taken.append((*spots[crowding.index(min(crowding))], width))
    return [(x, y) for x, y, _ in taken[len(points) :]]
