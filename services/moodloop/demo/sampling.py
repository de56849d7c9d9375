"""Bottles drawn at random from the part of the space where proportions and colors go together."""

from dataclasses import dataclass
from random import Random

from moodloop.demo.bottle import RANGES, Bottle
from moodloop.demo.color import brightness, from_hsv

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
    "square": _Form(2.4, (54, 72), (1.0, 1.5), "flat beveled beveled", "cylinder fluted block block faceted sphere", (0.03, 0.25), (0, 0, 0, 0.2)),
    "column": _Form(1.7, (32, 46), (2.1, 2.9), "round round flat beveled faceted", "cylinder cylinder fluted dome block sphere", (0.08, 0.6), (0, 0, 0.5)),
    "squat": _Form(1.2, (68, 86), (0.64, 0.84), "round flat beveled faceted", "cylinder sphere pebble block faceted fluted", (0.08, 0.55), (0, 0, 0.25)),
    "arch": _Form(1, (48, 66), (1.15, 1.6), "round round flat cushion", "sphere cylinder dome fluted pebble"),
    "round": _Form(1.4, (68, 84), (0.9, 0.95), "round cushion flat beveled", "sphere cylinder fluted flared pebble faceted"),
    "oval": _Form(0.8, (52, 64), (1.35, 1.65), "round cushion flat", "sphere dome flared cylinder"),
    "teardrop": _Form(1, (56, 72), (1.25, 1.7), "round round cushion", "sphere dome flared faceted"),
    "tapered": _Form(1, (58, 78), (1.05, 1.6), "round flat beveled faceted", "sphere flared block faceted cylinder"),
    "flask": _Form(1, (56, 72), (1.15, 1.5), "cushion flat beveled round", "cylinder block pebble fluted dome", (0.15, 0.6), (0, 0.2, 0.35)),
    "urn": _Form(0.7, (54, 68), (1.3, 1.6), "round round cushion", "sphere flared dome faceted"),
    "waisted": _Form(0.8, (44, 58), (1.6, 2.1), "round cushion flat", "sphere dome cylinder pebble flared", (0.25, 0.6)),
    "diamond": _Form(0.6, (70, 84), (0.95, 1.2), "faceted beveled", "faceted flared block", (0.02, 0.1)),
}  # fmt: skip

_SHADES = {
    "ruby": _Shade(1.3, (346, 358), (0.8, 0.92), (0.55, 0.8)),
    "coral": _Shade(0.6, (15, 23), (0.6, 0.82), (0.9, 0.98)),
    "amber": _Shade(1.3, (29, 39), (0.68, 0.88), (0.8, 0.94)),
    "cognac": _Shade(0.4, (21, 28), (0.78, 0.9), (0.42, 0.54)),
    "champagne": _Shade(0.8, (44, 50), (0.36, 0.66), (0.93, 0.98)),
    "sage": _Shade(0.5, (88, 135), (0.2, 0.36), (0.68, 0.84)),
    "emerald": _Shade(1.0, (145, 161), (0.7, 0.9), (0.34, 0.56)),
    "lagoon": _Shade(0.7, (172, 190), (0.4, 0.8), (0.55, 0.82)),
    "sky": _Shade(0.6, (200, 214), (0.26, 0.46), (0.84, 0.95)),
    "sapphire": _Shade(1.2, (215, 230), (0.72, 0.9), (0.42, 0.72)),
    "lilac": _Shade(0.4, (258, 278), (0.18, 0.32), (0.8, 0.92)),
    "plum": _Shade(0.6, (270, 300), (0.56, 0.76), (0.36, 0.56)),
    "rose": _Shade(1.3, (338, 358), (0.2, 0.42), (0.93, 0.98)),
    "black": _Shade(1.1, (215, 260), (0.03, 0.15), (0.1, 0.16)),
    "white": _Shade(0.7, (32, 46), (0.02, 0.08), (0.92, 0.95)),
}

_GOLD, _SILVER, _ROSE_GOLD = "#f0cd8a", "#dfe1e5", "#f0bda3"
_BLACK, _IVORY = "#151517", "#f8f4ea"
_WOODS = ("#7a4c2c", "#553320", "#b98a5a")

_NOTES = (
    "Ambre", "Iris", "Cedre", "Neroli", "Santal", "Figue", "Vetiver", "Myrrhe", "Sauge", "Tonka", "Brume", "Ombre",
    "Lune", "Sable", "Orage", "Soie", "Aube", "Givre", "Braise", "Onde", "Ciste", "Prune", "Mousse", "Lilas",
    "Safran", "Resine", "Seve", "Nacre", "Argile", "Plume", "Ecume", "Cassis", "Tilleul", "Anis", "Genet", "Opale",
)  # fmt: skip
_MOODS = (
    "Nuit", "Calme", "Polaire", "Vesper", "Tendre", "Lucide", "Rare", "Minuit", "Fauve", "Boreale", "Lente", "Pale",
    "Serein", "Zenith", "Nomade", "Fugace", "Austral", "Sonore", "Agile", "Songe", "Oblique", "Sepia", "Adagio",
    "Lisiere", "Sud", "Hiver", "Matin", "Rivage", "Reverie", "Tacite", "Ardent", "Vague",
)  # fmt: skip


def sample_bottle(seed: int) -> Bottle:
    """Return the bottle that belongs to `seed`, the same one on every machine."""
    rng = Random(seed)
    silhouette = _weighted(rng, {name: form.weight for name, form in _FORMS.items()})
    form = _FORMS[silhouette]
    width = rng.uniform(*form.width)
    section = rng.choice(form.sections.split())
    material = _weighted(rng, {"glass": 6.2, "frosted": 1.1, "lacquer": 1.3, "matte": 0.8, "metal": 0.7})
    relief = _weighted(rng, {"smooth": 7, "fluted": 2, "ribbed": 0.5, "twisted": 0.5, "quilted": 0.5})
    if section == "faceted" or material == "frosted":
        relief = "smooth"

    shade_name = _weighted(rng, {name: shade.weight for name, shade in _SHADES.items()})
    shade = _SHADES[shade_name]
    hue = rng.uniform(*shade.hue)
    color = from_hsv(hue, rng.uniform(*shade.saturation), rng.uniform(*shade.value))
    trim = _trim(rng, shade_name)
    cap = rng.choice(form.caps.split())
    cap_material, cap_color = _cap_finish(rng, cap, color, trim)
    cap_width, cap_height = _cap_size(rng, cap, width)
    dark = brightness(color) < 0.4

    return Bottle(
        title=f"{rng.choice(_NOTES)} {rng.choice(_MOODS)}",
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
        label=_label(rng, silhouette, section, relief),
        label_color=_BLACK if rng.random() < (0.55 if cap_color == _BLACK else 0.12) else _IVORY,
        label_size=_fit("label_size", rng.random()),
    )


def _weighted(rng: Random, weights: dict[str, float]) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _fit(name: str, value: float) -> float:
    low, high = RANGES[name]
    return round(min(max(value, low), high), 2)


def _trim(rng: Random, shade: str) -> str:
    if shade in ("sky", "sapphire", "lagoon", "lilac"):
        return _weighted(rng, {_SILVER: 3, _GOLD: 2})
    if shade in ("rose", "coral", "plum"):
        return _weighted(rng, {_ROSE_GOLD: 2, _GOLD: 2, _SILVER: 0.6})
    return _weighted(rng, {_GOLD: 4, _SILVER: 2 if shade in ("black", "white", "sage") else 0.4})


def _cap_finish(rng: Random, cap: str, color: str, trim: str) -> tuple[str, str]:
    weights = {"metal": 4, "brushed": 1, "lacquer": 3, "matte": 0.6}
    if cap in ("faceted", "block", "sphere"):
        weights["crystal"] = 6 if cap == "faceted" else 1.5
    if cap in ("cylinder", "sphere", "block", "pebble", "dome"):
        weights |= {"wood": 1.2, "stone": 0.6}
    material = _weighted(rng, weights)
    colors = {
        "metal": (trim,),
        "brushed": (trim,),
        "crystal": ("#f6f7f7", color),
        "wood": _WOODS,
        "stone": (_IVORY, _IVORY, _BLACK),
    }
    return material, rng.choice(colors.get(material, (_BLACK, _BLACK, _BLACK, color, color, _IVORY)))


def _cap_size(rng: Random, cap: str, body_width: float) -> tuple[float, float]:
    width = 14 + body_width * rng.uniform(0.16, 0.27)
    if body_width < 46 and cap in ("cylinder", "fluted", "dome", "block") and rng.random() < 0.5:
        width = body_width * 0.9
    elif cap in ("pebble", "faceted", "block"):
        width *= rng.uniform(1.0, 1.25)
    tallness = {"pebble": (0.5, 0.7), "block": (0.55, 0.95), "faceted": (0.6, 0.95), "sphere": (1, 1)}
    return _fit("cap_width", width), _fit("cap_height", width * rng.uniform(*tallness.get(cap, (0.75, 1.15))))


def _label(rng: Random, silhouette: str, section: str, relief: str) -> str:
    straight = silhouette in ("square", "column", "squat", "arch")
    plain = relief == "smooth" and section != "faceted"
    return _weighted(
        rng,
        {
            "none": 0.2 if plain else 2,
            "print": 5 if plain else 0,
            "paper": 4 if straight else 0.7,
            "plate": 1 if straight else 0.4,
            "medallion": 0.3 if straight else 1.5,
            "band": 0.7 if straight else 0,
        },
    )
