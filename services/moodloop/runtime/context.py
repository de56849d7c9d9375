"""The stores and clients that a process shares among its services."""

from functools import cached_property
from typing import TYPE_CHECKING

from moodloop.runtime.credentials import Credentials
from moodloop.runtime.image_urls import ImageUrls
from moodloop.runtime.jobs import Jobs
from moodloop.runtime.objects import Objects
from moodloop.runtime.operations import Operations
from moodloop.runtime.peers import Peers
from moodloop.runtime.quotas import Quotas
from moodloop.runtime.redis_connections import connect
from moodloop.runtime.settings import Settings

if TYPE_CHECKING:
    from moodloop.runtime.inference import Inference
    from moodloop.runtime.views import Views


class Runtime:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = connect(settings)
        self.binary_db = connect(settings, text=False)
        self.objects = Objects(settings)
        self.jobs = Jobs(self.db, settings)
        self.operations = Operations(self.db)
        self.quotas = Quotas(self.db, settings)
        self.credentials = Credentials(self.db, settings.secret.get_secret_value())
        self.peers = Peers(settings, self.credentials)
        self.image_urls = ImageUrls(settings.public_url, settings.secret.get_secret_value())

    @cached_property
    def inference(self) -> "Inference":
        # Imported late, since most services are installed without a network runtime.
        from moodloop.runtime.inference import Inference

        return Inference(self.settings, self.db, self.objects)

    @cached_property
    def views(self) -> "Views":
        from moodloop.runtime.views import Views

        return Views(self)

    def tenants(self) -> list[str]:
        return self.db.hkeys("tenants")
