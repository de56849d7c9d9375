"""A session's user model: kept in Redis as plain arrays, and fitted from the log when outdated."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import safetensors.numpy

from moodloop.preference import taste
from moodloop.preference.sessions import Feedback, Session
from moodloop.preference.taste import Evidence, Taste
from moodloop.preference.views import View
from moodloop.runtime.database import Database
from moodloop.runtime.names import digest
from moodloop.runtime.times import DAY
from moodloop.vectors import to_numbers


@dataclass(frozen=True)
class UserModel:
    taste: Taste
    evidence: Evidence
    designs: list[str]
    """The design behind each row of the evidence."""


def user_model(
    binary_db: Database, session: Session, view: View, log: Sequence[Feedback], stale: Collection[str]
) -> UserModel:
    answers = [(uid, uid in entry.liked, entry.round) for entry in log for uid in entry.shown if uid not in stale]
    rows = view.table.rows_of(to_numbers(uid for uid, _, _ in answers))
    answers = [answer for answer, row in zip(answers, rows, strict=True) if row >= 0]
    designs = [uid for uid, _, _ in answers]
    liked, rounds = (np.array([answer[part] for answer in answers]) for part in (1, 2))
    evidence = Evidence(view.table.take(rows[rows >= 0]), liked, rounds)
    stamp = digest(str((taste.VERSION, view.version, view.revision, answers))).encode()
    stored = binary_db.get(session.key("taste")) or b""
    if stored.startswith(stamp):
        arrays = safetensors.numpy.load(stored.removeprefix(stamp))
        return UserModel(taste.restore(session.model, view.pool, evidence, arrays), evidence, designs)
    fitted = taste.fit(session.model, view.pool, evidence, np.random.default_rng([session.seed, len(log), 0]))
    arrays = {name: np.asarray(array, order="C") for name, array in fitted.arrays().items()}
    binary_db.set(session.key("taste"), stamp + safetensors.numpy.save(arrays), ex=DAY)
    return UserModel(fitted, evidence, designs)
