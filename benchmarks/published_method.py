"""The paper's model and method on the paper's own features, in this process.

They are a network's raw pooled output for the whole picture, and the mean color. ResNet-50 at 160 px stands in for
Xception.
"""

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.resnet import resnet_features
from moodloop.cli.simulation.study import ROUND_SIZE, Run, is_held_out
from moodloop.likeness.pool import Pool
from moodloop.preference import taste


class PublishedMethod:
    """Plays as a `Study` does."""

    def __init__(self, files, keep=None):
        self.features, self._colors = resnet_features(files, keep)
        held = np.array([is_held_out(place) for place in range(len(files))])
        self._places, self._held_out = np.flatnonzero(~held), np.flatnonzero(held)
        self._pool = Pool(self._aspects(self._places))

    def play(self, method, seed, designers, scored):
        rng, run, rows = np.random.default_rng(seed), Run([], [], []), []
        evidence = taste.Evidence(self._aspects(rows), [], [])
        learned = taste.fit("paper", self._pool, evidence, rng)
        for number, designer in enumerate(designers, 1):
            available = ~np.isin(np.arange(len(self._pool)), rows)
            rows += [
                pick.row for pick in taste.propose(method, learned, self._pool, evidence, available, ROUND_SIZE, rng)
            ]
            shown = self._places[rows]
            evidence = taste.Evidence(
                self._aspects(shown), designer.likes[shown], np.arange(len(rows)) // ROUND_SIZE + 1
            )
            learned = taste.fit("paper", self._pool, evidence, rng)
            run.shown.append(shown[-ROUND_SIZE:].tolist())
            run.likes.append(int(designer.wants[run.shown[-1]].sum()))
            run.auc.append(self._auc(learned, designer) if number in scored else np.nan)
        return run

    def _auc(self, learned, designer):
        wanted = designer.wants[self._held_out]
        return roc_auc_score(wanted, learned.chances(self._aspects(self._held_out))) if wanted.any() else np.nan

    def _aspects(self, places):
        return {"look": self.features[places], "hsv": self._colors[places]}
