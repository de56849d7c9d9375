"""Reads catalogs and designs. The catalog service alone writes them."""

from collections.abc import Sequence

import msgspec

from moodloop.runtime.callers import CALLER, Caller
from moodloop.runtime.database import Database, Record, batches, load, tenant_key
from moodloop.runtime.errors import Invalid, NotFound, quoted
from moodloop.runtime.image_urls import ImageUrls
from moodloop.runtime.images import StoredImage
from moodloop.runtime.jobs import Job
from moodloop.runtime.names import digest, last_part, not_found
from moodloop.runtime.times import DAY, timestamp
from moodloop.v1 import access_pb2, catalog_pb2, recipes_pb2

Attributes = dict[str, str | float | bool]

SCRATCH = "catalogs/_scratch"
"""Where made designs start. Every tenant has it, with no record."""
SCRATCH_SECONDS = 7 * DAY


class Catalog(Record, frozen=True):
    tenant: str
    uid: str
    """Random, so that nothing of a deleted catalog reaches a new one of the same name."""
    name: str = ""
    created: float = 0
    title: str = ""
    description: str = ""
    request_id: str = ""
    text: bool = False

    @property
    def is_scratch(self) -> bool:
        return self.name == SCRATCH

    def key(self, part: str) -> str:
        return tenant_key(self.tenant, "catalog", self.uid, part)

    def design_name(self, design: str) -> str:
        return f"{self.name}/designs/{design}"


class Origin(Record, frozen=True):
    recipe: bytes
    """A `Recipe` message."""
    parents: tuple[str, ...] = ()
    images: tuple[str, ...] = ()
    """The uploads that the recipe needs."""


class Design(Record, frozen=True):
    uid: str
    image: StoredImage
    created: float
    source: str = ""
    id: str = ""
    title: str = ""
    attributes: Attributes = msgspec.field(default_factory=dict)
    origin: Origin | None = None
    """Set if moodloop made it."""
    owner: str = ""
    """Who it was made for, in the scratch catalog."""
    expires: bool = False

    @property
    def uploads(self) -> set[str]:
        """Return every upload that is kept for as long as this design is."""
        return {self.image.sha256, *self.image.regions.masks, *(self.origin.images if self.origin else ())}


def scratch_catalog(tenant: str) -> Catalog:
    return Catalog(tenant, digest(SCRATCH, tenant), SCRATCH, title="Made designs")


def owner_of(caller: Caller) -> str:
    return digest("user", caller.user) if caller.user else digest("key", caller.key)


def catalog_by_uid(db: Database, tenant: str, uid: str) -> Catalog | None:
    stored = db.hget(tenant_key(tenant, "catalogs"), uid)
    if stored:
        return load(Catalog, stored)
    return scratch if (scratch := scratch_catalog(tenant)).uid == uid else None


def all_catalogs(db: Database, tenant: str) -> list[Catalog]:
    """Return them all, with the scratch catalog."""
    return [*(load(Catalog, stored) for stored in db.hvals(tenant_key(tenant, "catalogs"))), scratch_catalog(tenant)]


def find_catalog(db: Database, tenant: str, name: str) -> Catalog | None:
    last_part("catalog", name)
    if name == SCRATCH:
        return None if _outsider() else scratch_catalog(tenant)
    uid = db.hget(tenant_key(tenant, "catalog-names"), name)
    return catalog_by_uid(db, tenant, uid) if uid else None


def get_catalog(db: Database, tenant: str, name: str) -> Catalog:
    if not (catalog := find_catalog(db, tenant, name)):
        raise not_found("catalog", last_part("catalog", name))
    return catalog


def catalog_deleted() -> NotFound:
    return NotFound("CATALOG_NOT_FOUND", "The catalog has been deleted.")


def read_designs(db: Database, catalog: Catalog, uids: Sequence[str]) -> dict[str, Design]:
    """Return those of the designs that exist, in the order asked for."""
    stored = (record for part in batches(uids) for record in db.hmget(catalog.key("designs"), part))
    return {design.uid: design for design in (load(Design, record) for record in stored if record)}


def withheld_key(catalog: Catalog) -> str:
    """Name the set of the designs that are withheld, which the connections service alone writes."""
    return catalog.key("withheld")


def withheld_from_caller(db: Database, catalog: Catalog) -> set[str]:
    """Return the uids of the designs that must not be listed or proposed to whoever is calling."""
    return db.smembers(withheld_key(catalog)) if _outsider() else set()


def refresh_job(catalog: Catalog, uids: Sequence[str], cause: str) -> Job:
    """Ask embedding to bring these designs' vectors up to date. `cause` tells equal requests apart."""
    return Job("embedding.refresh", catalog.tenant, {"catalog": catalog.uid, "designs": uids, "cause": cause})


def split_design_name(name: str) -> tuple[str, str]:
    """Return the catalog's name and the design's uid."""
    match name.split("/"):
        case ["catalogs", catalog, "designs", uid]:
            return f"catalogs/{catalog}", uid
    raise Invalid("BAD_NAME", f'{quoted(name)} is not a design\'s name, such as "catalogs/C/designs/D".')


def holding_catalog(db: Database, tenant: str, name: str) -> Catalog:
    """Return the catalog in a design's name. Whether a made design is the caller's is for `get_design` to say."""
    return scratch_catalog(tenant) if name == SCRATCH else get_catalog(db, tenant, name)


def get_design(db: Database, tenant: str, name: str) -> tuple[Catalog, Design]:
    catalog_name, uid = split_design_name(name)
    catalog = holding_catalog(db, tenant, catalog_name)
    design = read_designs(db, catalog, [uid]).get(uid)
    if not design or (catalog.is_scratch and _outsider() not in ("", design.owner)):
        raise not_found("design", name)
    return catalog, design


def designs_to_proto(
    db: Database, urls: ImageUrls, catalog: Catalog, designs: Sequence[Design]
) -> list[catalog_pb2.Design]:
    if not (uids := [design.uid for design in designs]):
        return []
    pipe = db.pipeline(transaction=False)
    pipe.smismember(catalog.key("stale"), uids)
    pipe.smismember(withheld_key(catalog), uids)
    stale, withheld = pipe.execute()
    return [
        catalog_pb2.Design(
            name=catalog.design_name(design.uid),
            id=design.id,
            title=design.title,
            source=design.source,
            attributes=design.attributes,  # type: ignore[arg-type]
            image=urls.to_proto(catalog.tenant, design.image),
            ready=not is_stale,
            withheld=bool(is_withheld),
            create_time=timestamp(design.created),
            recipe=recipes_pb2.Recipe.FromString(design.origin.recipe) if design.origin else None,
            parents=design.origin.parents if design.origin else (),
            regions=design.image.regions.to_proto() if design.image.regions.masks else None,
            expire_time=timestamp(design.created + SCRATCH_SECONDS) if design.expires else None,
        )
        for design, is_stale, is_withheld in zip(designs, stale, withheld, strict=True)
    ]


def _outsider() -> str:
    """Return the caller as an owner, if it may not see the work in progress of others.

    The check is here, where names are looked up, so that no service can forget it.
    """
    caller = CALLER.get(None)
    return owner_of(caller) if caller and caller.role < access_pb2.ROLE_DESIGNER else ""
