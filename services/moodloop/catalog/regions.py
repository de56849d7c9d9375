"""The regions that are saved with a design."""

from msgspec.structs import replace

from moodloop.catalog.designs import edit_design
from moodloop.catalog.uploads import require_uploads
from moodloop.runtime.catalogs import Catalog, Design
from moodloop.runtime.context import Runtime
from moodloop.runtime.images import Regions
from moodloop.runtime.pictures import check_regions


def set_regions(runtime: Runtime, tenant: str, name: str, regions: Regions) -> tuple[Catalog, Design]:
    admit_regions(runtime, tenant, regions)
    return edit_design(runtime, tenant, name, lambda old: replace(old, image=replace(old.image, regions=regions)))


def admit_regions(runtime: Runtime, tenant: str, regions: Regions) -> None:
    """Raise unless every mask can be read, and keep them from being swept meanwhile."""
    require_uploads(runtime.db, tenant, regions.masks)
    check_regions(runtime, tenant, regions)
