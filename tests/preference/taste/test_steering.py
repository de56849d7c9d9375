import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from moodloop.likeness.distances import distance
from moodloop.preference.taste import METHODS, MODELS, Answer, Evidence, fit, propose
from moodloop.preference.taste.methods import reasons

POSITIVE = [Answer.LIKED, Answer.SHAPE, Answer.COLOR]


def answered(loop, rows, kinds, rounds=None, pairs=None):
    loop.available[rows] = False
    return Evidence(loop.of(rows), np.isin(kinds, POSITIVE), rounds or [1] * len(rows), kinds, pairs)


def next_round(loop, evidence, **options):
    taste = fit(loop.model, loop.pool, evidence, loop.rng)
    return propose(loop.method, taste, loop.pool, evidence, loop.available, 18, loop.rng, **options)


def favorites(picks):
    return [pick.row for pick in picks if pick.reason != reasons.DIFFERENT]


def apart(loop, aspect, rows, others):
    return distance(loop.pool, aspect, loop.of(rows), loop.of(others)).mean()


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kinds", [list(Answer), [Answer.COMPARED] * 6, [Answer.DISLIKED] * 6, [Answer.COLOR] * 6])
@pytest.mark.parametrize("pairs", [None, [(5, 0), (0, 5), (2, 2), (4, 3)]])
def test_every_model_and_method_accepts_every_kind_of_answer(start, model, method, kinds, pairs):
    loop = start(100, model=model, method=method)
    picks = next_round(loop, answered(loop, list(range(6)), kinds, [0, 0, 1, 1, 1, 2], pairs))
    assert len(picks) == 18
    assert all(0 <= pick.chance <= 1 for pick in picks)


def test_a_liked_color_comes_back_in_many_shapes(start):
    loop = start()
    picks = next_round(loop, answered(loop, list(range(18)), [Answer.COLOR] + [Answer.PASSED] * 17))
    rows = favorites(picks)
    assert len(rows) >= 12
    assert apart(loop, "tone", rows, [0]) < 0.4
    assert apart(loop, "shape", rows, rows) > 0.8
    assert len(set(loop.kinds[rows])) >= 8
    assert {pick.reason for pick in picks if pick.like == 0} == {"color like one that you liked"}


def test_one_designs_shape_comes_back_in_anothers_color(start):
    loop = start(4000)
    rows = favorites(next_round(loop, answered(loop, list(range(18)), [Answer.SHAPE, Answer.COLOR] + [0] * 16)))
    everything = list(range(500))
    assert len(rows) >= 12
    assert apart(loop, "shape", rows, [0]) < 0.8 * apart(loop, "shape", everything, [0])
    assert apart(loop, "tone", rows, [1]) < 0.55 * apart(loop, "tone", everything, [1])


def test_a_dislike_counts_for_more_than_a_pass(start):
    loop = start()
    rows = np.flatnonzero(loop.kinds == 0)

    def chance(kind):
        taste = fit("default", loop.pool, answered(loop, rows[:2], [Answer.LIKED, kind]), loop.rng)
        return taste.pool_chances(rows[2:]).mean()

    assert chance(Answer.DISLIKED) < 0.8 * chance(Answer.PASSED)


def test_pairs_alone_teach_a_taste(start):
    loop = start()
    redness = loop.aspects["tone"][:, 1]
    pairs = [sorted(pair, key=lambda row: -redness[row]) for pair in np.arange(40).reshape(20, 2)]
    evidence = answered(loop, list(range(40)), [Answer.COMPARED] * 40, pairs=pairs)
    assert roc_auc_score(redness > 10, fit("default", loop.pool, evidence, loop.rng).chances(loop.aspects)) > 0.85
    assert redness[favorites(next_round(loop, evidence))].mean() > 15


def test_a_brief_shapes_the_first_round_and_feedback_outweighs_it(start):
    loop = start()
    redness = loop.aspects["tone"][:, 1]
    rows, kinds, rounds = [int(redness.argmin())], [Answer.COLOR], [0]
    history = []
    for number in range(1, 7):
        picks = next_round(loop, answered(loop, rows, kinds, rounds))
        history.append(picks)
        rows += [pick.row for pick in picks]
        kinds += [int(loop.kinds[pick.row] < 3 and redness[pick.row] > -10) for pick in picks]
        rounds += [number] * 18
    assert sum(redness[pick.row] < -20 for pick in history[0]) >= 12
    assert "color like your brief" in {pick.reason for pick in history[0]}
    assert sum(kinds[-18:]) >= 10


def test_the_dial_runs_from_no_exploring_to_mostly_exploring(start):
    loop = start()
    loop.answer(range(72), loop.kinds < 3)
    exploring = [18 - len(favorites(next_round(loop, loop.evidence, adventure=dial))) for dial in (0, 0.5, 0.75, 1)]
    assert exploring == [0, 2, 6, 11]
    with pytest.raises(ValueError, match="from 0 to 1"):
        next_round(loop, loop.evidence, adventure=float("nan"))


@pytest.mark.parametrize(("locked", "free"), [("tone", "shape"), ("shape", "tone")])
def test_the_first_round_spans_what_a_lock_leaves_free(start, locked, free):
    loop = start()
    nearness = distance(loop.pool, locked, loop.aspects, loop.of([0]))[:, 0]
    loop.available = nearness < np.quantile(nearness, 0.05)
    rows = [pick.row for pick in loop.propose()]
    assert loop.available[rows].all()
    assert apart(loop, free, rows, rows) > 0.8


def test_evidence_that_contradicts_itself_is_refused(start):
    aspects = start().of([0, 1])
    with pytest.raises(ValueError, match="`liked` must be true"):
        Evidence(aspects, [False, False], [1, 1], [Answer.SHAPE, Answer.PASSED])
    with pytest.raises(ValueError, match="a pair names"):
        Evidence(aspects, [False, False], [1, 1], pairs=[(0, 2)])
