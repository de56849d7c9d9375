import numpy as np
from PIL import Image

from tests.end_to_end.bottles import attribute, names, pick, share
from tests.preference.briefs.test_swatch_files import swatch_file
from tests.stacks.base import refusal


def test_prose_shapes_the_first_round_and_its_words_are_shown(designer):
    brief = designer.create_brief(text="A men's cologne: Deep blue, tall and slim. No pink.")
    assert [(word.text, word.avoided) for word in brief.words] == [
        ("Deep blue", False),
        ("tall", False),
        ("slim", False),
        ("pink", True),
    ]
    shown = designer.start_session("bottles", seed=1, brief=brief.name).propose(6)
    assert share(shown, color="blue") >= 0.6 and share(shown, color="pink") == 0
    assert np.mean([designer.describe(p.design).aspect_ratio for p in shown]) < 0.6
    assert {p.reason for p in shown} == {"fits the brief"}
    everything = designer.evaluate(f"{brief.name}/fit", [design.name for design in designer.list_designs("bottles")])
    assert min(p.scores[f"{brief.name}/fit"] for p in shown) > np.quantile(everything, 0.9)


def test_a_swatch_file_an_inspiration_and_an_example_each_lead(stack, bottle_folder, client, tmp_path):
    client.ingest(bottle_folder, "bottles")
    (tmp_path / "brand.ase").write_bytes(swatch_file((b"RGB ", 0.7, 0.1, 0.15)))
    meadow = np.random.default_rng(0).normal((40, 130, 70), 14, (200, 200, 3))
    Image.fromarray(meadow.astype(np.uint8)).save(tmp_path / "meadow.png")
    for color, fields in {
        "red": {"swatch_file": tmp_path / "brand.ase"},
        "green": {"inspirations": [tmp_path / "meadow.png"]},
        "black": {"examples": [pick(client, color="black")]},
    }.items():
        session = client.start_session("bottles", seed=1, brief=client.create_brief(**fields).name)
        assert share(session.propose(6), color=color) >= 0.6


def test_a_brief_holds_for_as_long_as_the_likes_agree_with_it(designer):
    session = designer.start_session("bottles", seed=1, brief=designer.create_brief(colors="blue").name)
    session.feedback(session.propose(12)[:2])
    assert 0.7 <= share(session.propose(9), color="blue") < 1


def test_feedback_outweighs_a_brief_but_not_its_limits(designer):
    brief = designer.create_brief(colors=["red"], limits={"material": "glass"})
    session = designer.start_session("bottles", seed=1, brief=brief.name)
    session.propose(8)
    session.feedback()
    session.rate([pick(designer, color="blue", material=material) for material in ("glass", "matte", "metal")])
    shown = session.propose(8)
    assert share(shown, color="blue") >= 0.5 and set(attribute(shown, "material")) == {"glass"}


def test_an_edit_reaches_the_session_and_so_does_a_deletion(designer):
    brief = designer.create_brief(title="Spring", colors="#c4202c")
    session = designer.start_session("bottles", seed=1, brief=brief.name)
    first = session.propose(6)
    designer.update_brief(brief.name, title="Summer")
    assert session.propose(6) == first
    assert designer.update_brief(brief.name, colors=["Navy"]).title == "Summer"
    assert not set(names(session.propose(6))) & set(names(first))
    designer.delete_brief(brief.name)
    assert len(session.propose(6)) == 6 and "deleted" in session.round.notes[0]
    assert refusal(designer.get_brief, brief.name) == "BRIEF_NOT_FOUND"


def test_a_tilt_by_fit_follows_the_sessions_brief_and_outlives_it(designer):
    first, second = (designer.create_brief(colors=color).name for color in ("red", "blue"))
    session = designer.start_session("bottles", seed=1, brief=first)
    session.tilt({"fit": 1})
    session.set_brief(second)
    assert [tilt.scorer for tilt in session.state.steering.tilts] == [f"{second}/fit"]
    designer.delete_brief(second)
    assert len(session.propose(6)) == 6 and any("tilt" in note for note in session.round.notes)


def test_a_visitor_sees_only_their_own_briefs(stack, client):
    visitor, other = (stack.client(client.browser_token(user).token) for user in ("first", "second"))
    secret, own = client.create_brief(title="Unreleased"), visitor.create_brief(title="Mine")
    assert [brief.name for brief in client.list_briefs()] == [own.name, secret.name]
    assert list(visitor.list_briefs()) == [own] and list(other.list_briefs()) == []
    assert refusal(visitor.get_brief, secret.name) == refusal(other.delete_brief, own.name) == "BRIEF_NOT_FOUND"
