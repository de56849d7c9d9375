"""The Python client."""

from moodloop.client.client import Client
from moodloop.client.errors import MoodloopError
from moodloop.client.ingest import IngestedFile, IngestReport
from moodloop.client.operations import Progress
from moodloop.client.session import Proposal, Session

__all__ = ["Client", "IngestReport", "IngestedFile", "MoodloopError", "Progress", "Proposal", "Session"]
