import numpy as np
import pytest

from moodloop.preference.taste.models.gaussian_process import (
    PRIOR_MEAN,
    STRAY_LIKE,
    Likelihood,
    Posterior,
    Sites,
    propagate,
)

KERNEL = 6 * np.exp(-np.square(np.subtract.outer(*[np.array([0, 0.4, 2.5])] * 2)))[None] + 2


def answering(liked):
    slips = np.where(liked, STRAY_LIKE, 0.05)
    return Likelihood(np.where(liked, 1, -1), np.full(len(liked), PRIOR_MEAN), slips)


def test_the_marginal_likelihoods_of_all_possible_answers_sum_to_one():
    answers = (np.arange(8)[:, None] >> np.arange(3)) % 2 == 1
    total = sum(np.exp(propagate(KERNEL, answering(liked), 40)[1][0]) for liked in answers)
    assert total == pytest.approx(1, abs=0.03)


def test_the_likelihood_of_one_like_is_its_prior_chance():
    one = KERNEL[:, :1, :1]
    indifferent = Posterior(one, Sites(np.array([[1e-9]]), np.array([[0.0]])))
    prior = indifferent.chances(one, one[:, 0])[0, 0]
    assert np.exp(propagate(one, answering(np.array([True])), 20)[1][0]) == pytest.approx(prior)
