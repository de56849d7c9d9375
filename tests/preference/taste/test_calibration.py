import numpy as np
import pytest

from moodloop.preference.taste import Evidence
from moodloop.preference.taste.models.calibration import length_factor, with_promising_odds


def answers(count):
    indexes = np.arange(count)
    return Evidence({"tone": np.zeros((count, 3))}, indexes % 3 == 0, 1 + indexes // 18)


@pytest.mark.parametrize("count", [1, 18, 130, 5000])
def test_calibration_keeps_the_order_of_chances(count):
    chances = np.linspace(0, 1, 1001)
    calibrated = with_promising_odds(chances, length_factor(answers(count), 0))
    assert (np.diff(calibrated) > 0).all()
    assert calibrated[[0, 50, -1]] == pytest.approx(chances[[0, 50, -1]])


def test_odds_are_raised_early_lowered_late_and_raised_again_after_a_turn():
    assert length_factor(answers(36), 0) > 1 > length_factor(answers(360), 0)
    assert length_factor(answers(360), 19) == length_factor(answers(36), 0)


def test_hints_and_passes_alone_raise_no_odds():
    assert length_factor(Evidence({"tone": np.zeros((2, 3))}, [True, False], [0, 1]), 0) == 1
