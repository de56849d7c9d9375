"""Fragrance names: a French noun, then a made-up word, so as not to hit on a real perfume."""

_NOTES = (
    "Ambre", "Iris", "Cedre", "Neroli", "Santal", "Figue", "Vetiver", "Myrrhe", "Sauge", "Tonka", "Brume",
    "Ombre", "Lune", "Sable", "Orage", "Soie", "Aube", "Givre", "Braise", "Onde", "Ciste", "Prune",
    "Mousse", "Lilas", "Safran", "Resine", "Seve", "Nacre", "Argile", "Plume", "Ecume", "Cassis", "Tilleul",
    "Anis", "Genet", "Opale",
)  # fmt: skip
_MOODS = (
    "Velune", "Orenne", "Solvee", "Nuvelle", "Aurine", "Elvane", "Sorele", "Mirelde", "Calvee", "Isorne",
    "Ondelle", "Lumece", "Vespre", "Nocelle", "Orive", "Selvane", "Aubrise", "Ivrane", "Ombrel", "Serive",
    "Tavelle", "Luzane", "Merune", "Olvine", "Faunel", "Hivrene", "Zephane", "Doriel", "Alvane", "Nerelle",
    "Sylvee", "Ardane",
)  # fmt: skip


def title_for(seed: int) -> str:
    """Return a name that repeats only every 1,152 seeds, so that a title finds one design."""
    lap, note = divmod(seed, len(_NOTES))
    return f"{_NOTES[note]} {_MOODS[(lap + 7 * note) % len(_MOODS)]}"
