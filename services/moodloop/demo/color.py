"""Colors as text, as light and by name."""

import colorsys

import numpy as np

from moodloop.demo.canvas import Field

_FAMILY_BELOW_HUE = (
    (14, "red"),
    (27, "orange"),
    (43, "amber"),
    (66, "yellow"),
    (162, "green"),
    (196, "teal"),
    (248, "blue"),
    (305, "purple"),
    (338, "pink"),
    (361, "red"),
)


def _channels(color: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(color[1:])]


def to_light(color: str) -> Field:
    """Return "#rrggbb" as linear light of shape (3, 1, 1), which broadcasts over a picture."""
    return np.square(np.array(_channels(color), np.float32)).reshape(3, 1, 1)


def from_hsv(degrees: float, saturation: float, value: float) -> str:
    channels = colorsys.hsv_to_rgb(degrees / 360 % 1, min(saturation, 1), min(value, 1))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def brightness(color: str) -> float:
    red, green, blue = _channels(color)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def color_family(color: str) -> str:
    """Return the everyday name of a color, such as "amber" or "blue"."""
    hue, saturation, value = colorsys.rgb_to_hsv(*_channels(color))
    if value < 0.19:
        return "black"
    if saturation < 0.11:
        return "white" if value > 0.85 else "gray"
    family = next(name for limit, name in _FAMILY_BELOW_HUE if hue * 360 < limit)
    if family == "red" and saturation < 0.55 and value > 0.7:
        return "pink"
    if family in ("orange", "amber") and value < 0.55:
        return "brown"
    return family
