"""The `text` aspect's plumbing, with an untrained model. tests/embedding/test_text_model.py has the real one."""

import numpy as np
import pytest

from moodloop import MoodloopError
from moodloop.v1.embedding_pb2 import DescribeWordsRequest
from tests.stacks.base import eventually, refusal, run_cli
from tests.stacks.servers import succeeds


@pytest.fixture(autouse=True, scope="module")
def _fetched(stack, text_model):
    """The laptop downloads the model on first use, and the cluster's operator does so ahead."""
    if hasattr(stack, "collector"):
        assert run_cli("models", "fetch", "--with", "text", env=stack.env).returncode == 0


def words(client, text, catalog="range"):
    request = DescribeWordsRequest(catalog=f"catalogs/{catalog}", text=text)
    return np.array(client.call(client.embedding.DescribeWords, request).vector.values)


def fits(client, text, designs):
    return np.array(client.evaluate(f"{client.create_brief(text=text).name}/fit", designs))


def designs_of(report):
    return [file.design for file in report.files]


def test_words_work_once_an_ingest_with_text_returns(stack, client, photos):
    done = stack.cli("ingest", photos(range(6)), "--catalog", "range", "--text", key=client.api_key)
    assert done.returncode == 0, done.stderr
    red = words(client, "red glass")
    assert np.linalg.norm(red) == pytest.approx(1)
    assert words(client, "RED, glass!") == pytest.approx(red) and words(client, "blue glass") != pytest.approx(red)
    assert words(client, "bottle " * 200 + "red") != pytest.approx(words(client, "bottle " * 200 + "blue"))
    assert [refusal(words, client, text) for text in (" ?", "a" * 2001)] == ["NO_WORDS", "TOO_LONG"]


def test_a_briefs_prose_leads_the_round_and_counts_for_designs_added_later(client, photos):
    client.ingest(photos(range(20)), "range", text=True)
    designs = designs_of(client.ingest(photos(range(40)), "range"))
    wanted, avoided = fits(client, "leather", designs), fits(client, "no leather", designs)
    assert wanted.std() > 0.05 and np.corrcoef(wanted, avoided)[0, 1] < -0.5
    session = client.start_session("range", brief=client.create_brief(text="leather").name, seed=1)
    best = {designs[row] for row in np.argsort(-wanted)[:8]}
    assert {proposal.design for proposal in session.propose(6)} <= best


def test_switching_text_on_and_off_changes_no_taste(stack, client, photos):
    designs = designs_of(client.ingest(photos(range(20)), "range"))
    others = designs_of(client.ingest(photos(range(24)), "plain"))[-4:]
    session = client.start_session("range", seed=1)
    session.feedback(liked=[session.propose(6)[0].design])
    before = session.score(designs + others)
    with pytest.raises(MoodloopError, match="catalog update 'range' --text"):
        words(client, "red")

    client.update_catalog("range", text=True)
    told = []
    client.wait_for_words("range", lambda _, *counts: told.append(counts))
    assert all(done <= total == 20 for done, total in told)
    catalogs = [(catalog.words_ready, catalog.text_design_count) for catalog in client.list_catalogs()]
    assert catalogs == [(False, 0), (True, 20)]
    assert fits(client, "leather", designs).std() > 0.05
    assert session.score(designs + others) == pytest.approx(before, abs=0.01)

    client.update_catalog("range", text=False)
    assert refusal(words, client, "red") == "TEXT_OFF"
    assert set(fits(client, "leather", designs)) == {1}
    client.ingest(photos(range(25)), "range")
    with stack.redis() as db, stack.client() as operator:
        [uid] = [tenant.uid for tenant in operator.list_tenants() if tenant.name == client.whoami().tenant]
        manifests = f"t:{uid}:catalog:*:vectors"
        eventually(lambda: (found := db.mget(db.keys(manifests))) and "text" not in "".join(found))
    assert len(session.propose(6)) == 6


def test_a_brief_keeps_its_colors_while_embedding_is_down(stack, client, photos):
    if not hasattr(stack, "collector"):
        pytest.skip("A laptop's services stop together.")
    client.ingest(photos(range(12)), "range", text=True)
    stack.kill("embedding")
    try:
        session = client.start_session("range", brief=client.create_brief(text="blue leather").name)
        assert len(session.propose(4)) == 4
        assert "only the colors and proportions" in " ".join(session.round.notes)
    finally:
        stack.revive("embedding")
        stack.wait_until_ready()
    eventually(lambda: succeeds(lambda: words(client, "red")))
