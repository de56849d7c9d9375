"""The scratch catalog's bounds and its clock, on a real Redis and store."""

import time

import numpy as np
import pytest

from moodloop.catalog import designs, made, regions, uploads
from moodloop.runtime.attributes import every_design
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import scratch_catalog
from moodloop.runtime.images import Regions, uploads_key
from moodloop.runtime.times import DAY
from moodloop.v1 import access_pb2, catalog_pb2
from tests.runtime.conftest import group, runtime  # noqa: F401
from tests.style.drawings import band, png


@pytest.fixture
def shop(runtime):  # noqa: F811
    return Shop(runtime)


class Shop:
    def __init__(self, held):
        self.runtime, self.scratch = held, scratch_catalog("shop")

    def upload(self, data):
        return uploads.store_uploads(self.runtime, "shop", [[(data, True)]])[0]

    def make(self, level, user="ana", **styling):
        sha256 = self.upload(png(np.full((4, 4), level, np.uint8)))
        asked = catalog_pb2.Design(title=str(level), image={"sha256": sha256}, recipe={"styling": styling})
        return made.create_made(self.runtime, Caller("shop", access_pb2.ROLE_DESIGNER, "key", user), asked)[1]

    def levels(self):
        return sorted(int(design.title) for design in every_design(self.runtime.db, self.scratch))

    def swept(self):
        uploads.delete_some_unused(self.runtime, "shop")
        return set(self.runtime.db.hkeys(uploads_key("shop")))


def skip_days(monkeypatch, days):
    later = time.time() + days * DAY
    monkeypatch.setattr(time, "time", lambda: later)


def test_the_oldest_unkept_designs_make_room_and_their_files_go_at_once(shop, monkeypatch):
    monkeypatch.setattr(made, "MOST_FOR_AN_OWNER", 3)
    monkeypatch.setattr(made, "MOST_FOR_A_TENANT", 5)
    shop.make(100, "ben")
    made.keep_designs(shop.runtime, "shop", [shop.make(0).uid])
    for level in range(1, 7):
        shop.make(level)
    assert shop.levels() == [0, 4, 5, 6, 100]
    assert len(shop.swept()) == 5
    shop.make(200, "cy"), shop.make(201, "cy")
    assert shop.levels() == [0, 4, 5, 6, 200, 201]
    assert shop.runtime.quotas.used("shop", "designs") == 0


def test_after_a_week_only_liked_and_saved_designs_are_left_with_what_their_recipes_need(shop, monkeypatch):
    needs = [shop.upload(band(0, share)) for share in (0.2, 0.4, 0.6)]
    liked, saved, _ = (shop.make(level, content={"sha256": sha256}) for level, sha256 in enumerate(needs))
    made.keep_designs(shop.runtime, "shop", [liked.uid])
    made.save_design(shop.runtime, "shop", shop.scratch.design_name(saved.uid), "catalogs/kept", "")
    skip_days(monkeypatch, 6.9)
    assert not made.expired(shop.runtime.db, "shop")
    fresh = shop.make(9)
    skip_days(monkeypatch, 0.2)
    made.drop_some_expired(shop.runtime, "shop")
    assert shop.levels() == [0, 9]
    assert shop.swept() == {liked.image.sha256, saved.image.sha256, fresh.image.sha256, *needs[:2]}


def test_a_mask_is_kept_until_it_is_replaced_or_its_design_is_deleted(shop, monkeypatch):
    design = shop.make(1)
    name = shop.scratch.design_name(design.uid)
    old, new = shop.upload(band(0, 0.2)), shop.upload(band(0, 0.4))
    regions.set_regions(shop.runtime, "shop", name, Regions(old, old))
    shop.runtime.db.delete(shop.scratch.key("stale"))
    regions.set_regions(shop.runtime, "shop", name, Regions(new, parts=(("cap", new),)))
    assert shop.runtime.db.smembers(shop.scratch.key("stale")) == {design.uid}
    skip_days(monkeypatch, 2)
    assert shop.swept() == {design.image.sha256, new}
    designs.delete_design(shop.runtime, "shop", name)
    assert shop.swept() == set()
