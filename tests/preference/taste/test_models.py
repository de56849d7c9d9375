import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances, roc_auc_score
from sklearn.svm import SVC

from moodloop.likeness.pool import Pool
from moodloop.preference.taste import MODELS, Evidence, fit, restore

every_model = pytest.mark.parametrize("model", MODELS)


@every_model
def test_a_taste_ranks_designs_that_it_has_not_seen(start, model):
    loop = start(model=model)
    wanted = loop.kinds < 3
    loop.answer(range(120), wanted)
    chances = loop.fit().chances(loop.of(slice(120, None)))
    assert roc_auc_score(wanted[120:], chances) > 0.95
    assert 0 <= chances.min() < chances.max() <= 1


@every_model
@pytest.mark.parametrize("answers", [0, 60, 400])
def test_a_restored_taste_gives_the_same_chances(start, model, answers):
    loop = start(model=model)
    loop.answer(range(answers), loop.kinds < 3)
    taste = loop.fit()
    arrays = taste.arrays()
    restored = restore(model, Pool(loop.aspects), loop.evidence, arrays)
    assert restored.chances(loop.aspects) == pytest.approx(taste.pool_chances(np.arange(1200)), abs=1e-4)
    assert all(array.dtype.kind in "if" for array in arrays.values())
    assert sum(array.nbytes for array in arrays.values()) < 32_000


@every_model
def test_a_taste_is_restored_after_the_catalog_has_changed(start, model):
    loop = start(model=model)
    loop.answer(range(60), loop.kinds < 3)
    taste = loop.fit()
    restored = restore(model, Pool(loop.of(slice(900))), loop.evidence, taste.arrays())
    assert restored.chances(loop.aspects) == pytest.approx(taste.chances(loop.aspects), abs=0.15)


@every_model
def test_arrays_fitted_to_other_evidence_are_refused(start, model):
    loop = start(model=model)
    loop.answer(range(18), loop.kinds < 5)
    arrays = loop.fit().arrays()
    loop.answer(range(18, 36), loop.kinds < 5)
    with pytest.raises(ValueError, match="fitted to 18 answers, not 36"):
        restore(model, loop.pool, loop.evidence, arrays)


@every_model
@pytest.mark.parametrize("size", [0, 1, 2, 50])
def test_contradictions_and_far_designs_give_valid_chances_in_any_catalog(start, model, size):
    others = start(40)
    pool = start(size, identical=size == 50).pool
    evidence = Evidence(others.of([0, 0, 1, 1]), [True, False, True, False], [1, 1, 1, 1])
    taste = fit(model, pool, evidence, np.random.default_rng(0))
    chances = taste.chances({name: 1000 * vectors for name, vectors in others.aspects.items()})
    assert chances.shape == (40,)
    assert ((chances >= 0) & (chances <= 1)).all()
    assert taste.chances(others.of([])).shape == (0,)


@pytest.mark.parametrize("aspect", ["tone", "shape", "proportions"])
def test_the_default_finds_the_aspect_that_matters(start, aspect):
    loop = start()
    values = loop.aspects[aspect][:, 0]
    loop.answer(range(72), values > np.quantile(values, 0.85))
    assert loop.fit().importance()[aspect] > 0.6


def test_the_default_learns_an_aspect_that_it_knows_nothing_about(start):
    loop = start()
    loop.aspects["text"] = np.random.default_rng(1).normal(size=(1200, 4)).astype(np.float32)
    loop.pool = Pool(loop.aspects)
    loop.answer(range(72), loop.aspects["text"][:, 0] > 1)
    assert loop.fit().importance()["text"] > 0.6


def test_the_default_tolerates_slips(start):
    loop = start()
    wanted = loop.kinds < 3
    slips = np.random.default_rng(1).random(1200) < np.where(wanted, 0.2, 0.03)
    loop.answer(range(140), wanted ^ slips)
    assert roc_auc_score(wanted, loop.fit().chances(loop.aspects)) > 0.95


def test_the_default_keeps_rare_likes_in_a_long_session(start):
    loop = start()
    wanted = loop.kinds == 0
    loop.answer(np.flatnonzero(wanted)[:5], wanted)
    for rows in np.flatnonzero(~wanted)[:1080].reshape(60, 18):
        loop.answer(rows, wanted)
    assert roc_auc_score(wanted, loop.fit().chances(loop.aspects)) > 0.98


def test_the_papers_model_is_two_svms_joined_by_logistic_regression(start):
    loop = start(300, model="paper")
    wanted = loop.kinds < 4
    loop.answer(range(54), wanted)
    margins = []
    for vectors in (loop.aspects["look"], loop.aspects["hsv"]):
        variance = np.percentile(pairwise_distances(vectors)[np.triu_indices(300, 1)], 10) / 2
        machine = SVC(C=100, gamma=1 / (2 * variance)).fit(vectors[:54], wanted[:54])
        margins.append(machine.decision_function(vectors))
    joined = np.transpose(margins)
    expected = LogisticRegression().fit(joined[:54], wanted[:54]).predict_proba(joined)[:, 1]
    assert loop.fit().chances(loop.aspects) == pytest.approx(expected, abs=5e-3)


def test_an_unknown_model_is_refused_with_the_choices(start):
    with pytest.raises(ValueError, match="default, paper"):
        start(model="oracle").fit()


def test_evidence_of_unequal_lengths_is_refused(start):
    with pytest.raises(ValueError, match="2 designs, 1 answers"):
        Evidence(start().of([0, 1]), [True], [1])
