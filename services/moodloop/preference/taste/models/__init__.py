"""Taste models: each turns feedback into the chance of a like."""

from collections.abc import Mapping

import numpy as np

from moodloop.likeness.pool import Pool
from moodloop.preference.taste.evidence import Evidence
from moodloop.preference.taste.models.base import Arrays, Taste
from moodloop.preference.taste.models.default import AveragedTaste
from moodloop.preference.taste.models.paper import PaperTaste

MODELS: Mapping[str, type[Taste]] = {"default": AveragedTaste, "paper": PaperTaste}

VERSION = 3
"""The format of `Taste.arrays()`. Arrays stored under another version must be fitted again."""


def fit(model_name: str, pool: Pool, evidence: Evidence, rng: np.random.Generator) -> Taste:
    """Learn a taste from every design shown so far."""
    return _model(model_name).fit(pool, evidence, rng)


def restore(model_name: str, pool: Pool, evidence: Evidence, arrays: Arrays) -> Taste:
    """Rebuild a taste from its arrays and the same evidence. The pool may have changed since."""
    return _model(model_name).restore(pool, evidence, arrays)


def _model(name: str) -> type[Taste]:
    if name not in MODELS:
        raise ValueError(f"there is no taste model {name!r}. Choose one of: {', '.join(MODELS)}")
    return MODELS[name]
