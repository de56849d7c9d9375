"""A round trip through every service, the workers and the encoder."""

import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from moodloop.cli.demo import write_bottles
from moodloop.client import Client, MoodloopError


def play_a_round(client: Client) -> str:
    catalog = f"check-{uuid.uuid4().hex[:8]}"
    try:
        with tempfile.TemporaryDirectory() as folder:
            write_bottles(Path(folder), range(36), 128, lambda *_: None)
            client.ingest(folder, catalog)
        session = client.start_session(catalog)
        first = [proposal.design for proposal in session.propose(18)]
        session.feedback(liked=first[:3])
        second = [proposal.design for proposal in session.propose(18)]
        if len({*first, *second}) != 36 or session.liked() != first[:3] or not client.describe(first[0]).palette:
            raise MoodloopError("INTERNAL", "CHECK_FAILED", "The two rounds did not show each design once.")
    finally:
        with suppress(MoodloopError):
            client.delete_catalog(catalog)
    return f"moodloop at {client.address} ingested 36 images and played two rounds."
