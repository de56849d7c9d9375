"""Bottles drawn at random from the part of the space where proportions and colors go together."""

from dataclasses import dataclass
from random import Random

from moodloop.demo.bottle import RANGES, Bottle
from moodloop.demo.color import brightness, from_hsv
from moodloop.demo.titles import title_for

Span = tuple[float, float]


@dataclass(frozen=True)
class _Form:
    weight: float
    width: Span
    height_over_width: Span
    sections: str
    caps: str
    roundness: Span = (0.05, 0.4)
    slopes: tuple[float, ...] = (0.0,)


@dataclass(frozen=True)
class _Shade:
    weight: float
    hue: Span
    saturation: Span
    value: Span


_FORMS = {
    "square": _Form(
        2.4,
        (54, 72),
        (1.0, 1.5),
        "flat beveled beveled",
        "cylinder fluted block block faceted sphere",
        (0.03, 0.25),
        (0, 0, 0, 0.2),
    ),
    "column": _Form(
        1.7,
        (32, 46),
        (2.1, 2.9),
        "round round flat beveled faceted",
        "cylinder cylinder fluted dome block sphere",
        (0.08, 0.6),
        (0, 0, 0.5),
    ),
    "squat": _Form(
        1.2,
        (68, 86),
        (0.64, 0.84),
        "round flat beveled faceted",
        "cylinder sphere pebble block faceted fluted",
        (0.08, 0.55),
        (0, 0, 0.25),
    ),
    "arch": _Form(1, (48, 66), (1.15, 1.6), "round round flat cushion", "sphere cylinder dome fluted pebble"),
    "round": _Form(
        1.4,
        (68, 84),
        (0.9, 0.95),
        "round cushion flat beveled",
        "sphere cylinder fluted flared pebble faceted",
    ),
    "oval": _Form(0.8, (52, 64), (1.35, 1.65), "round cushion flat", "sphere dome flared cylinder"),
    "teardrop": _Form(1, (56, 72), (1.25, 1.7), "round round cushion", "sphere dome flared faceted"),
    "tapered": _Form(1, (58, 78), (1.05, 1.6), "round flat beveled faceted", "sphere flared block faceted cylinder"),
    "flask": _Form(
        1,
        (56, 72),
        (1.15, 1.5),
        "cushion flat beveled round",
        "cylinder block pebble fluted dome",
        (0.15, 0.6),
        (0, 0.2, 0.35),
    ),
    "urn": _Form(0.7, (54, 68), (1.3, 1.6), "round round cushion", "sphere flared dome faceted"),
    "waisted": _Form(
        0.8, (44, 58), (1.6, 2.1), "round cushion flat", "sphere dome cylinder pebble flared", (0.25, 0.6)
    ),
    "diamond": _Form(0.6, (70, 84), (0.95, 1.2), "faceted beveled", "faceted flared block", (0.02, 0.1)),
}

_SHADES = {
    "ruby": _Shade(1.3, (346, 358), (0.8, 0.92), (0.55, 0.8)),
    "coral": _Shade(0.6, (15, 23), (0.5, 0.74), (0.92, 0.98)),
    "amber": _Shade(1.3, (29, 39), (0.68, 0.88), (0.8, 0.94)),
    "cognac": _Shade(0.4, (21, 28), (0.88, 0.97), (0.46, 0.54)),
    "champagne": _Shade(0.8, (43.5, 47), (0.36, 0.62), (0.96, 0.99)),
    "sage": _Shade(0.5, (85, 150), (0.15, 0.26), (0.7, 0.82)),
    "emerald": _Shade(1.0, (145, 161), (0.7, 0.9), (0.34, 0.56)),
    "lagoon": _Shade(0.7, (172, 190), (0.4, 0.8), (0.55, 0.82)),
    "sky": _Shade(0.6, (200, 214), (0.26, 0.46), (0.84, 0.95)),
    "sapphire": _Shade(1.2, (215, 230), (0.72, 0.9), (0.42, 0.72)),
    "lilac": _Shade(0.4, (258, 278), (0.18, 0.32), (0.8, 0.92)),
    "plum": _Shade(0.6, (270, 303), (0.52, 0.7), (0.32, 0.5)),
    "rose": _Shade(1.3, (338, 358), (0.2, 0.42), (0.93, 0.98)),
    "black": _Shade(1.1, (215, 260), (0.03, 0.15), (0.1, 0.16)),
    "white": _Shade(0.7, (32, 46), (0.02, 0.07), (0.95, 0.98)),
}

_GOLD, _SILVER, _ROSE_GOLD = "#f0cd8a", "#dfe1e5", "#f0bda3"
_BLACK, _IVORY = "#151517", "#f8f4ea"
_WOODS = ("#7a4c2c", "#553320", "#b98a5a")


def sample_bottle(seed: int) -> Bottle:
    """Return the bottle that belongs to `seed`."""
    rng = Random(seed)
    silhouette = _weighted(rng, {name: form.weight for name, form in _FORMS.items()})
    form = _FORMS[silhouette]
    width = rng.uniform(*form.width)
    section = rng.choice(form.sections.split())
    material = _weighted(rng, {"glass": 6.6, "frosted": 0.9, "lacquer": 1.0, "matte": 0.7, "metal": 0.8})
    if material == "matte" and silhouette in ("squat", "round"):
        # Without highlights, a wide body reads as a lump.
        material = "lacquer"
    if material in ("matte", "metal") and "round" in form.sections and rng.random() < 0.6:
        section = "round"
    relief = _weighted(rng, {"smooth": 7, "fluted": 2, "ribbed": 0.5, "twisted": 0.5, "quilted": 0.5})
    if material == "matte" and (section != "round" or rng.random() < 0.5):
        relief = "fluted"
    if section == "faceted" or material == "frosted" or (material != "glass" and relief == "quilted"):
        relief = "smooth"

    color, trim = _colorway(rng, material)
    cap = rng.choice(form.caps.split())
    cap_material, cap_color = _cap_finish(rng, cap, material, color, trim)
    cap_width, cap_height = _cap_size(rng, cap, width)
    dark = brightness(color) < 0.4

    return Bottle(
        title=title_for(seed),
        silhouette=silhouette,
        section=section,
        relief=relief,
        width=round(width, 1),
        height=_fit("height", width * rng.uniform(*form.height_over_width)),
        shoulder_roundness=_fit("shoulder_roundness", rng.uniform(*form.roundness)),
        shoulder_slope=rng.choice(form.slopes),
        foot_roundness=_fit("foot_roundness", rng.uniform(*form.roundness) * 0.8),
        material=material,
        color=color,
        wall=_fit("wall", width * rng.uniform(0.05, 0.075)),
        base=_fit("base", rng.uniform(0.11, 0.21)),
        fill=_fit("fill", rng.uniform(0.84, 0.95)),
        tint=_fit("tint", rng.uniform(0.5, 1)) if rng.random() < (0.55 if dark else 0.15) else 0.0,
        fade=_fit("fade", rng.uniform(0.4, 1)) if rng.random() < 0.3 else 0.0,
        neck_width=_fit("neck_width", min(0.72 * cap_width, rng.uniform(15, 20))),
        neck_height=_fit("neck_height", rng.uniform(4, 8) + (4 if silhouette in ("teardrop", "urn") else 0)),
        trim_color=trim,
        cap=cap,
        cap_material=cap_material,
        cap_color=cap_color,
        cap_width=cap_width,
        cap_height=cap_height,
        label=_label(rng, silhouette, section, relief, material),
        label_color=_BLACK if rng.random() < (0.55 if cap_color == _BLACK or dark else 0.1) else _IVORY,
        label_size=_fit("label_size", rng.random()),
    )


def _weighted(rng: Random, weights: dict[str, float]) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _fit(name: str, value: float) -> float:
    low, high = RANGES[name]
    return round(min(max(value, low), high), 2)


def _colorway(rng: Random, material: str) -> tuple[str, str]:
    """Return the main color, and a metal that goes with it."""
    weights = {name: shade.weight for name, shade in _SHADES.items()}
    coated = material in ("lacquer", "matte")
    if coated:
        # Warm colors glow in a liquid, and look like clay or plastic as a coating.
        weights |= {"coral": 0, "amber": 0, "cognac": 0, "champagne": 0, "black": 2.6, "white": 1.3}
    elif material == "frosted":
        weights |= {"black": 0.2, "cognac": 0, "ruby": 0.3, "plum": 0.2, "rose": 2, "sky": 1.2, "sage": 1}
    name = _weighted(rng, weights)
    shade, trim = _SHADES[name], _trim(rng, name)
    if material == "metal" and (name in ("champagne", "amber", "white") or rng.random() < 0.35):
        return trim, trim
    saturation, value = rng.uniform(*shade.saturation), rng.uniform(*shade.value)
    if coated and saturation > 0.5:
        value *= 0.74
    elif coated:
        saturation *= 0.62
    return from_hsv(rng.uniform(*shade.hue), saturation, value), trim


def _trim(rng: Random, shade: str) -> str:
    if shade in ("sky", "sapphire", "lagoon", "lilac"):
        return _weighted(rng, {_SILVER: 3, _GOLD: 2})
    if shade in ("rose", "coral", "plum"):
        return _weighted(rng, {_ROSE_GOLD: 2, _GOLD: 2, _SILVER: 0.6})
    return _weighted(rng, {_GOLD: 4, _SILVER: 2 if shade in ("black", "white", "sage") else 0.4})


def _cap_finish(rng: Random, cap: str, body_material: str, color: str, trim: str) -> tuple[str, str]:
    weights = {"metal": 4, "brushed": 1, "lacquer": 3, "matte": 0.4}
    if cap == "faceted":
        weights = {"crystal": 6, "metal": 1.5, "lacquer": 0.7}
    if cap in ("block", "sphere"):
        weights["crystal"] = 2
    if cap in ("cylinder", "sphere", "block", "pebble", "dome"):
        weights |= {"wood": 1.2, "stone": 0.6}
    if body_material in ("matte", "lacquer"):
        weights["metal"] *= 3
    material = _weighted(rng, weights)
    # A pale cap in the liquid's color looks like plastic.
    matching = color if brightness(color) < 0.4 or body_material in ("matte", "lacquer") else _BLACK
    colors = {
        "metal": (trim,),
        "brushed": (trim,),
        "crystal": ("#f6f7f7", color),
        "wood": _WOODS,
        "stone": (_IVORY, _IVORY, _BLACK),
    }
    return material, rng.choice(colors.get(material, (_BLACK, _BLACK, _BLACK, matching, matching, _IVORY)))


def _cap_size(rng: Random, cap: str, body_width: float) -> tuple[float, float]:
    width = 14 + body_width * rng.uniform(0.16, 0.27)
    if body_width < 46 and cap in ("cylinder", "fluted", "dome", "block") and rng.random() < 0.5:
        width = body_width * 0.9
    elif cap in ("pebble", "faceted", "block"):
        width = min(width * rng.uniform(0.95, 1.15), 0.7 * body_width)
    tallness = {"pebble": (0.5, 0.7), "block": (0.55, 0.95), "faceted": (0.6, 0.85), "sphere": (1, 1)}
    return _fit("cap_width", width), _fit("cap_height", width * rng.uniform(*tallness.get(cap, (0.75, 1.15))))


def _label(rng: Random, silhouette: str, section: str, relief: str, material: str) -> str:
    straight = silhouette in ("square", "column", "squat", "arch")
    plain = relief == "smooth"
    if material == "metal" and section in ("round", "cushion", "faceted"):
        # No ink stays legible across a mirror's lights and darks.
        return "none" if section == "faceted" else rng.choice(("medallion", "medallion", "none"))
    if section == "faceted":
        return "none" if material == "glass" and rng.random() < 0.4 else "print"
    return _weighted(
        rng,
        {
            "none": 1.6 if material == "glass" and not plain else 0,
            "print": 5 if plain else 0,
            "paper": 4 if straight else 0.2,
            "plate": 1 if straight else 0.1,
            "medallion": 0.3 if straight else 1.2,
            "band": 0.7 if straight else 0,
        },
    )
