"""What is assumed about each aspect before any feedback."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Traits:
    word: str
    """What a designer calls the aspect."""
    interest: float = 1.0
    """How often a taste turns on it, relative to the other aspects."""
    reach: float = 0.7
    """How far a like carries, where two random designs are 1 apart."""
    presence: float = 1.0
    """Its part in the overall impression, relative to the other aspects."""
    trend: float = 8.0
    """How strongly a taste may run along it, as "the more the better"."""
    angular: bool = False
    """Whether only a vector's direction from the catalog's center counts, as with a network's output."""
    facet: str = ""
    """Whether it shows a design's "shape" or its "color", for answers that like only one of them."""


# In few dimensions a design's neighbors are much nearer than a random design, so the reach is shorter.
_TRAITS = {
    "look": Traits("look", interest=4.5, reach=0.58, presence=11.0, trend=7.0, angular=True),
    "tone": Traits("color", interest=4.0, reach=0.4, presence=0.5, trend=6.0, facet="color"),
    "proportions": Traits("proportions", interest=1.6, reach=0.4, presence=0.1, facet="shape"),
    "color": Traits("color", interest=3.0, reach=0.65, presence=2.0, trend=10.0, facet="color"),
    "shape": Traits("shape", presence=0.5, facet="shape"),
    "hsv": Traits("color", facet="color"),
}


def traits_of(aspect: str) -> Traits:
    return _TRAITS.get(aspect) or Traits(aspect)
