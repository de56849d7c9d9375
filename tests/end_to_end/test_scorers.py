import json

import numpy as np
import pytest
from PIL import Image

from tests.end_to_end.bottles import attribute, pick
from tests.stacks.base import refusal


@pytest.fixture(scope="module")
def owner(stack, bottle_folder, bottle_rows):
    """Dark bottles cost more, and sales are pure chance."""
    client, rng = stack.new_tenant(), np.random.default_rng(0)
    client.ingest(bottle_folder, "bottles")
    lines = [f"{row['id']},{30 if row['color'] in ('black', 'blue') else 10},{rng.random():.2f}" for row in bottle_rows]
    client.import_attributes("bottles", "\n".join(["id,cost,sales", *lines]).encode())
    client.train_scorer("bottles", "Cost", name="cost")
    return client


def test_a_scorer_reports_its_error_and_warns_when_it_has_learned_nothing(stack, owner):
    trained = stack.cli("scorer", "train", "sales", "--catalog", "bottles", "--json", key=owner.api_key)
    cost, sales = owner.list_scorers()[:2]
    assert cost.error < 0.6 * cost.error_of_mean and not cost.warning and cost.design_count == 240
    assert "no better than" in sales.warning == json.loads(trained.stdout)["warning"]
    dark, pale = owner.evaluate("cost", [pick(owner, color="black"), pick(owner, color="pink")])
    assert dark > 24 and pale < 15


def test_training_on_text_or_on_nothing_names_the_cause(owner):
    assert (
        refusal(owner.train_scorer, "bottles", "material")
        == refusal(owner.train_scorer, "bottles", "nope")
        == "TOO_FEW_DESIGNS"
    )


def test_a_scorer_limits_a_session_and_shows_on_its_designs(owner):
    session = owner.start_session("bottles", seed=1)
    session.filter(scorers={"cost": (22, None)})
    shown = session.propose(18)
    assert len(shown) == 18 and all(p.scores["scorers/cost"] >= 22 for p in shown)
    assert attribute(shown, "cost").count(30) >= 16


def test_a_tilt_favors_without_ruling_out(owner):
    def mean_cost(weight):
        session = owner.start_session("bottles", seed=1)
        session.tilt({"cost": weight})
        return np.mean(attribute(session.propose(24), "cost"))

    assert mean_cost(1) > mean_cost(0) + 4 > mean_cost(-1) + 4
    session = owner.start_session("bottles", seed=1)
    session.tilt({"cost": 1})
    assert len(session.propose(100)) == 100


def test_a_deleted_scorer_stops_the_sessions_that_it_limits(owner):
    owner.train_scorer("bottles", "cost", name="temporary")
    session = owner.start_session("bottles")
    session.filter(scorers={"temporary": (20, None)})
    owner.delete_scorer("temporary")
    assert refusal(session.propose) == "SCORER_DELETED"
    session.filter()
    assert len(session.propose()) == 18


def test_novelty_is_low_for_a_copy_and_high_for_something_else(owner, tmp_path):
    copy = owner.copy_designs([owner.get_design(pick(owner))], "new").files[0].design
    Image.radial_gradient("L").save(tmp_path / "moon.png")
    moon = owner.ingest(tmp_path, "new").files[0].design
    assert owner.evaluate("catalogs/bottles/novelty", [copy, moon]) == [0, 1]
    own = owner.evaluate("catalogs/bottles/novelty", [design.name for design in owner.list_designs("bottles")])
    assert np.mean(own) == pytest.approx(0.5, abs=0.05)


def test_an_operators_scorer_comes_from_an_entry_point(owner):
    assert "scorers/width" in [scorer.name for scorer in owner.list_scorers()]
    session = owner.start_session("bottles", seed=1)
    session.show_scores("width")
    [proposal] = session.propose(1)
    assert proposal.scores["scorers/width"] == pytest.approx(owner.describe(proposal.design).aspect_ratio, abs=0.02)
