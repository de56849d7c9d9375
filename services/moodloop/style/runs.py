"""An operation's record: the recipes that it is to carry out, and how far it has come."""

from collections.abc import Sequence

from google.longrunning.operations_proto_pb2 import Operation

from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import get_design
from moodloop.runtime.context import Runtime
from moodloop.runtime.database import Database, Pipeline, Record, load, tenant_key
from moodloop.runtime.errors import Invalid, WrongState, check_count, quoted
from moodloop.runtime.jobs import Job, Queue
from moodloop.runtime.names import new_id, not_found
from moodloop.runtime.operations import running_key
from moodloop.runtime.times import DAY
from moodloop.style.inputs import Inputs
from moodloop.style.stylings import completed, style_hashes
from moodloop.style.transfer import TooFewEditions, family
from moodloop.v1.recipes_pb2 import Recipe, Styling

KEPT_SECONDS = 7 * DAY
STEPS = 100
"""An operation's units of work for each picture."""
_MAX_EDITIONS = 48
_USUAL_EDITIONS = 8


class Run(Record, frozen=True):
    caller: Caller
    uid: str
    """Its operation's too."""
    recipes: tuple[bytes, ...]

    def key(self, part: str) -> str:
        return _key(self.caller.tenant, self.uid, part)

    def job(self, index: int) -> Job:
        """Each picture is a job, so that others get their turn within a family."""
        queue: Queue = "heavy" if style_hashes(Recipe.FromString(self.recipes[index]).styling) else "short"
        return Job("style.make_picture", self.caller.tenant, {"run": self.uid, "index": index}, queue, self.uid)

    def designs(self, db: Database) -> list[str]:
        made = db.hgetall(self.key("designs"))
        return [made[index] for index in sorted(made, key=int)]


def get_run(db: Database, tenant: str, uid: str) -> Run:
    if not (stored := db.get(_key(tenant, uid, "record"))):
        raise not_found("operation", f"operations/{uid}")
    return load(Run, stored)


def one_picture(runtime: Runtime, caller: Caller, asked: Styling) -> list[Recipe]:
    styling = completed(runtime, caller, asked, Styling.QUALITY_FINE)
    Inputs(runtime, caller.tenant, styling)
    return [Recipe(styling=styling)]


def editions(runtime: Runtime, caller: Caller, asked: Styling, count: int) -> list[Recipe]:
    check_count("The number of editions", count, _MAX_EDITIONS)
    styling = completed(runtime, caller, asked, Styling.QUALITY_DRAFT)
    if not styling.HasField("look"):
        raise Invalid("NO_STYLE", "A family varies the main look. Give it a style or a palette.")
    inputs = Inputs(runtime, caller.tenant, styling)
    recipes, seed = [], styling.seed
    try:
        looks = family(inputs.look, count or _USUAL_EDITIONS, seed)
    except TooFewEditions as error:
        raise Invalid("TOO_FEW_EDITIONS", str(error)) from None
    for index, look in enumerate(looks):
        styling.look.CopyFrom(inputs.to_proto(look))
        styling.seed = (seed + index) % 2**32
        recipes.append(Recipe(styling=styling))
    return recipes


def same_again(runtime: Runtime, caller: Caller, name: str) -> list[Recipe]:
    _, design = get_design(runtime.db, caller.tenant, name)
    recipe = Recipe.FromString(design.origin.recipe if design.origin else b"")
    if not recipe.HasField("styling"):
        raise WrongState("NOT_MADE", f"{quoted(name)} was not made by style transfer, so it cannot be made again.")
    # Any designer can store a recipe, so it is checked like a request.
    recipe.styling.CopyFrom(completed(runtime, caller, recipe.styling, Styling.QUALITY_DRAFT))
    return [recipe]


def start(runtime: Runtime, caller: Caller, kind: str, recipes: Sequence[Recipe], request_id: str) -> Operation:
    uid = new_id(request_id, caller.tenant, kind)
    run = Run(caller, uid, tuple(recipe.SerializeToString() for recipe in recipes))

    def change(pipe: Pipeline) -> list[Job]:
        if runtime.operations.exists(caller.tenant, uid):
            return []
        runtime.quotas.check_operation(caller.tenant)
        pipe.multi()
        pipe.delete(run.key("designs"))
        pipe.set(run.key("record"), run.dump(), ex=KEPT_SECONDS)
        runtime.operations.begin(pipe, caller.tenant, uid, kind, recipes[0].styling.content.design)
        return [run.job(0)]

    runtime.jobs.transaction(change, running_key(caller.tenant))
    return runtime.operations.get(caller.tenant, uid)


def _key(tenant: str, uid: str, part: str) -> str:
    return tenant_key(tenant, "styling", uid, part)
