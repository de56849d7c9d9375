"""Trains a tenant's scorers, and trains them again when the vectors that they read are replaced."""

import numpy as np
import safetensors.numpy

from moodloop.runtime.attributes import attribute_of, every_design, folded
from moodloop.runtime.catalogs import Catalog, catalog_by_uid, catalog_deleted
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Pipeline, tenant_key
from moodloop.runtime.errors import AlreadyExists, WrongState, check_length, quoted
from moodloop.runtime.jobs import Job
from moodloop.runtime.names import check_chosen_name, digest, last_part, new_id, not_found
from moodloop.runtime.operations import running_key
from moodloop.runtime.scorers import SCORER_FORMAT, TrainedScorer, all_scorers, find_scorer, scorers_key
from moodloop.runtime.times import HOUR
from moodloop.runtime.vector_sets import read_manifest, read_table
from moodloop.scoring.installed import installed_scorers
from moodloop.scoring.regression import cross_validate, fit_regression
from moodloop.v1 import scorers_pb2 as pb
from moodloop.vectors import to_numbers

MAX_SCORERS = 200
_FEWEST, _MOST = 20, 20_000


def start_training(runtime: Runtime, catalog: Catalog, chosen: str, attribute: str, request_id: str) -> str:
    """Return the operation."""
    check_length("The attribute", attribute, 500)
    check_chosen_name("scorer", chosen := chosen or attribute)
    tenant, name = catalog.tenant, f"scorers/{chosen}"
    if name in installed_scorers():
        raise AlreadyExists("SCORER_EXISTS", f"An installed scorer has the name {quoted(chosen)}. Choose another.")
    if runtime.db.hlen(scorers_key(tenant)) >= MAX_SCORERS and not find_scorer(runtime.db, tenant, name):
        raise WrongState("TOO_MANY_SCORERS", f"A tenant can have {MAX_SCORERS} scorers. Delete one first.")
    operation = new_id(request_id, tenant, name)

    def change(pipe: Pipeline) -> list[Job]:
        if runtime.operations.exists(tenant, operation):
            return []
        runtime.quotas.check_operation(tenant)
        pipe.multi()
        runtime.operations.begin(pipe, tenant, operation, "train scorer", name)
        return [_training_job(catalog, name, attribute, operation)]

    runtime.jobs.transaction(change, running_key(tenant))
    return operation


def train(runtime: Runtime, tenant: str, catalog_uid: str, name: str, attribute: str, operation: str) -> None:
    """Without an operation, this renews a scorer that there is."""
    if not (catalog := catalog_by_uid(runtime.db, tenant, catalog_uid)):
        raise catalog_deleted()
    previous = find_scorer(runtime.db, tenant, name)
    stale = runtime.db.smembers(catalog.key("stale"))
    manifest, table = read_table(runtime.db, runtime.objects, catalog)
    cells = {d.uid: attribute_of(d.attributes, folded(attribute)) for d in every_design(runtime.db, catalog)}
    known = {uid: value for uid, value in sorted(cells.items()) if isinstance(value, float | bool) and uid not in stale}
    rows = table.rows_of(to_numbers(known))
    values, rows = np.array(list(known.values()), float)[rows >= 0][:_MOST], rows[rows >= 0][:_MOST]
    if len(rows) < _FEWEST or not manifest.serving:
        text = next((value for value in cells.values() if isinstance(value, str)), None)
        cause = "" if text is None else f" Some have text there, such as {quoted(text)}."
        message = f"{len(rows)} designs have a number for {quoted(attribute)}, and training needs {_FEWEST}.{cause}"
        raise WrongState("TOO_FEW_DESIGNS", message)
    aspects = table.take(rows)
    validation = cross_validate(aspects, values)
    arrays = {part: np.ascontiguousarray(array) for part, array in vars(fit_regression(aspects, values)).items()}
    key = f"tenants/{tenant}/scorers/{new_id()}.safetensors"
    runtime.objects.put(key, safetensors.numpy.save(arrays, {"format": SCORER_FORMAT}))
    scorer = TrainedScorer(
        name, catalog.uid, catalog.name, attribute, manifest.serving.version, key, len(rows), **vars(validation)
    )

    def change(pipe: Pipeline) -> TrainedScorer | None:
        """Return the one that is left over."""
        current = find_scorer(runtime.db, tenant, name)
        if not (runtime.operations.is_running(tenant, operation) if operation else current and current == previous):
            return scorer
        pipe.multi()
        pipe.hset(scorers_key(tenant), name, scorer.dump())
        return current

    if unused := runtime.db.transaction(change, scorers_key(tenant), value_from_callable=True):
        runtime.objects.delete([unused.weights_key])
    runtime.operations.succeed(tenant, operation, scorer_to_proto(scorer))


def delete_scorer(runtime: Runtime, tenant: str, name: str) -> None:
    if not (scorer := find_scorer(runtime.db, tenant, name)):
        raise not_found("scorer", last_part("scorer", name))
    runtime.db.hdel(scorers_key(tenant), name)
    runtime.objects.delete([scorer.weights_key])


def renew_outdated(runtime: Runtime, tenant: str) -> None:
    for scorer in all_scorers(runtime.db, tenant):
        catalog = Catalog(tenant, scorer.catalog)
        serving = read_manifest(runtime.db, catalog).serving
        # Once an hour at most, since it fails for good if the attribute is gone.
        tried = tenant_key(tenant, "scorer-renewal", digest(scorer.weights_key))
        if serving and serving.version != scorer.version and runtime.db.set(tried, 1, nx=True, ex=HOUR):
            runtime.jobs.send(_training_job(catalog, scorer.name, scorer.attribute, ""))


def scorer_to_proto(scorer: TrainedScorer) -> pb.Scorer:
    warning = (
        f"This is no better than always guessing the mean: the images say little about {quoted(scorer.attribute)}."
    )
    return pb.Scorer(
        name=scorer.name,
        catalog=scorer.catalog_name,
        attribute=scorer.attribute,
        design_count=scorer.designs,
        error=scorer.error,
        error_of_mean=scorer.error_of_mean,
        warning="" if scorer.is_useful else warning,
    )


def _training_job(catalog: Catalog, name: str, attribute: str, operation: str) -> Job:
    arguments = {"catalog": catalog.uid, "name": name, "attribute": attribute, "operation": operation}
    return Job("embedding.train_scorer", catalog.tenant, arguments, queue="long", operation=operation)
