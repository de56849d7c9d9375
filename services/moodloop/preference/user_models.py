"""A session's user model: kept in Redis as plain arrays, and fitted from the log when outdated."""

from dataclasses import dataclass

import numpy as np
import safetensors.numpy

from moodloop.preference import taste
from moodloop.preference.guidance import Guidance
from moodloop.preference.history import LIKES, History
from moodloop.preference.sessions import Session
from moodloop.preference.taste import Answer, Evidence, Taste
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.library import Library, reference
from moodloop.runtime.names import digest
from moodloop.runtime.times import DAY

_HINTS_A_PART = 3


@dataclass(frozen=True)
class UserModel:
    taste: Taste
    evidence: Evidence
    designs: list[str]
    """The design behind each answer in the evidence."""

    @property
    def has_own_likes(self) -> bool:
        """Whether the person has liked something, and not only the brief."""
        return bool(self.evidence.rounds[self.evidence.favored].any())


def user_model(library: Library, session: Session, catalog: Catalog, history: History, guidance: Guidance) -> UserModel:
    view = library.view(catalog)
    answers = {ref: found for ref, found in _hints(library, catalog, guidance).items() if ref not in history.answers}
    answers |= {ref: (answer, min(number, session.round)) for ref, (answer, number) in history.answers.items()}
    designs, aspects = library.described(list(answers), view.version)
    places = {ref: place for place, ref in enumerate(designs)}
    kinds, rounds = ([answers[ref][part] for ref in designs] for part in (0, 1))
    pairs = [(places[better], places[worse]) for better, worse in history.pairs if better in places and worse in places]
    evidence = Evidence(aspects or view.table.take(np.arange(0)), np.isin(kinds, LIKES), rounds, kinds, pairs)

    facts = (taste.VERSION, view.version, view.revision, session.round, pairs, evidence.kinds.tobytes(), rounds)
    stamp = digest(str(facts), "".join(designs)).encode()
    stored = library.runtime.binary_db.get(session.key("taste")) or b""
    if stored.startswith(stamp):
        arrays = safetensors.numpy.load(stored.removeprefix(stamp))
        return UserModel(taste.restore(session.model, view.pool, evidence, arrays), evidence, designs)
    fitted = taste.fit(session.model, view.pool, evidence, np.random.default_rng([session.seed, session.round, 0]))
    arrays = {name: np.asarray(array, order="C") for name, array in fitted.arrays().items()}
    library.runtime.binary_db.set(session.key("taste"), stamp + safetensors.numpy.save(arrays), ex=DAY)
    return UserModel(fitted, evidence, designs)


def _hints(library: Library, catalog: Catalog, guidance: Guidance) -> dict[str, tuple[Answer, int]]:
    """Put the brief as answers from round 0, which real ones can outweigh."""
    view = library.view(catalog)
    if not (guidance.brief and len(view.pool) and (wishes := guidance.wishes)):
        return {}

    def best_fitting() -> dict[str, tuple[Answer, int]]:
        parts = wishes.fit_by_part(view.pool, view.pool.aspects)
        kinds = {"color": Answer.COLOR} if wishes.palettes else {}
        kinds |= {"shape": Answer.SHAPE} if wishes.proportion in ("tall", "wide") else {}
        hints = {}
        for part, kind in kinds.items():
            # Not the very tallest, which would be an oddity.
            step = 1 if part == "color" else max(len(view.pool) // 30, 1)
            for row in np.argsort(-parts[part], kind="stable")[step - 1 :: step][:_HINTS_A_PART]:
                hints[reference(catalog, view, row)] = (kind, 0)
        return hints

    return view.memo(("hints", guidance.brief), best_fitting) | dict.fromkeys(
        guidance.brief.examples, (Answer.LIKED, 0)
    )
