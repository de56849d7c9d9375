"""Reads a tenant's trained scorers. The embedding service alone writes them."""

from moodloop.runtime.database import Database, Record, load, tenant_key

SCORER_FORMAT = "1"


class TrainedScorer(Record, frozen=True):
    name: str
    catalog: str
    catalog_name: str
    attribute: str
    version: str
    """Of the vectors that it reads."""
    weights_key: str
    designs: int
    error: float
    error_of_mean: float
    is_useful: bool


def scorers_key(tenant: str) -> str:
    return tenant_key(tenant, "scorers")


def find_scorer(db: Database, tenant: str, name: str) -> TrainedScorer | None:
    stored = db.hget(scorers_key(tenant), name)
    return load(TrainedScorer, stored) if stored else None


def all_scorers(db: Database, tenant: str) -> list[TrainedScorer]:
    return [load(TrainedScorer, stored) for stored in db.hvals(scorers_key(tenant))]
