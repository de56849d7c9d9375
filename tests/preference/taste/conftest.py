import numpy as np
import pytest

from moodloop.likeness.pool import Pool
from moodloop.preference.taste import Evidence, fit, propose


class Loop:
    """One person's rounds over a made-up catalog, whose `look` shows each design's kind, one of 20."""

    def __init__(self, size=1200, *, model="default", method="default", seed=0, identical=False, mixed=False):
        rng = np.random.default_rng(0)
        self.kinds = rng.integers(20, size=size)
        look = rng.normal(size=(20, 128))[self.kinds] + 0.7 * rng.normal(size=(size, 128))
        # Unless the catalog is mixed, its kinds have much in common, as kinds of shoe do.
        look += 0 if mixed else 1.4
        tone = rng.normal((50, 0, 0), 15, size=(size, 3))
        aspects = {
            "look": look / np.linalg.norm(look, axis=1, keepdims=True),
            "tone": tone,
            "hsv": np.column_stack([tone / 100, rng.normal(0, 0.02, size)]),
            "shape": rng.normal(size=(size, 8)),
            "proportions": rng.normal(size=(size, 1)),
        }
        self.aspects = {name: vectors.astype(np.float32) for name, vectors in aspects.items()}
        if identical:
            self.aspects = self.of([0] * size)
        self.pool, self.model, self.method = Pool(self.aspects), model, method
        self.rng = np.random.default_rng(seed)
        self.available = np.ones(size, bool)
        self.shown, self.liked, self.rounds = [], [], []

    def of(self, rows):
        return {name: vectors[rows] for name, vectors in self.aspects.items()}

    @property
    def evidence(self):
        return Evidence(self.of(self.shown), self.liked, self.rounds)

    def fit(self):
        return fit(self.model, self.pool, self.evidence, self.rng)

    def propose(self, count=18):
        return propose(self.method, self.fit(), self.pool, self.evidence, self.available, count, self.rng)

    def answer(self, rows, wanted):
        rows = list(rows)
        self.rounds += [max(self.rounds, default=0) + 1] * len(rows)
        self.shown += rows
        self.liked += list(wanted[rows])
        self.available[rows] = False

    def play(self, wanted, rounds, count=18):
        """Return the rows shown in each round."""
        history = []
        for _ in range(rounds):
            history.append([pick.row for pick in self.propose(count)])
            self.answer(history[-1], wanted)
        return history


@pytest.fixture
def start():
    return Loop
