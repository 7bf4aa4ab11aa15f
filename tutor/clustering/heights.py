"""The scales on which courses write the same distances."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HeightScale:
    """A cell of distance d is written as offset + factor·d^power, and a merge's height as `branch` times that."""

    name: str
    words: str
    symbol: str = "d"
    power: int = 1
    factor: float = 1.0
    offset: float = 0.0
    branch: float = 1.0
    ward_only: bool = False

    @property
    def reversed(self) -> bool:
        """Whether larger means closer."""
        return self.factor < 0

    def cell(self, distance: float) -> float:
        written = self.offset + self.factor * distance**self.power
        return 0.0 if self.offset and abs(written) < 1e-12 else written

    def height(self, distance: float) -> float:
        return self.branch * self.cell(distance)

    def distance(self, cell: float) -> float:
        """The distance that a written cell stands for; one that is off the scale counts as zero."""
        return float(max(0.0, (cell - self.offset) / self.factor) ** (1 / self.power))


HEIGHT_SCALES = {
    scale.name: scale
    for scale in (
        HeightScale("plain", "plain distances"),
        HeightScale("half", "halved heights", branch=0.5),
        HeightScale("squared", "squared distances", "d²", power=2),
        HeightScale("sse", "ΔSSE", "ΔSSE", power=2, factor=0.5, ward_only=True),
        HeightScale("similarity", "similarities", "s", factor=-1.0, offset=1.0),
    )
}
