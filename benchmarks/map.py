"""Measure the map: frames while panning in Chromium, what opening a large one fetches, and what adding costs."""

import os
import shutil
import time
from unittest import mock

import numpy as np
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.large_catalogs import grown
from benchmarks.setting import images_in, ingested, parser, running_stack
from moodloop.connections.atlas.growth import extended
from moodloop.connections.atlas.layout import Layout
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings
from moodloop.runtime.vector_sets import open_shards, read_table
from moodloop.vectors import Shard, VectorTable
from tests.studio.conftest import BROWSERS
from tests.studio.test_map import SETTLED, map_link

ADDED = 100
FRAMES = 300
# Drags in wide loops, a step a frame, and returns the times between frames.
PAN = """async (frames) => {
  const canvas = document.querySelector("canvas"), gaps = [];
  for (let step = 0, last = await new Promise(requestAnimationFrame); step < frames; step++) {
    const [clientX, clientY] = [640 + 600 * Math.sin(step / 40), 400 + 300 * Math.sin(step / 27)];
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def main():
    options = parser(__doc__).parse_args()
    files = images_in(options)
    name = options.folder.name + "-quick" * options.quick
    with running_stack(options.keep) as stack, sync_playwright() as playwright:
        client = stack.client()
        ingested(client, name, files, range(len(files)))
        with mock.patch.dict(os.environ, stack.deployment_environment()):
            runtime = Runtime(Settings())
        source = get_catalog(runtime.db, runtime.tenants()[0], f"catalogs/{name}")
        large, _ = grown(runtime, source, 20_000 if options.quick else 100_000)
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS))))
        for catalog in (source, large):
            started = time.perf_counter()
            whole = client.lay_out_map(catalog.name)
            print(f"{whole.design_count:,} designs: laid out in {time.perf_counter() - started:.1f} s")
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                open_map(page, map_link(client.browser_token("kiosk", "read-only").studio_url, catalog=catalog.name))
                for zoom in (2, 8):
                    pan(page, zoom)
        add(runtime, large)


def open_map(page, link):
    fetched, started = [], time.perf_counter()
    page.on("request", lambda request: "/images/" in request.url and fetched.append(request.url))
    page.goto(link)
    page.wait_for_selector(SETTLED, timeout=120_000)
    print(f"  opens in {time.perf_counter() - started:.1f} s, fetching {len(fetched)} thumbnails")


def pan(page, zoom):
    for key in "0" + "+" * int(np.log2(zoom)):
        page.keyboard.press(key)
    page.wait_for_timeout(200)
    page.wait_for_selector(SETTLED, timeout=120_000)
    page.mouse.move(640, 400)
    page.mouse.down()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    gaps = np.array(page.evaluate(PAN, FRAMES))
    metrics = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
    devtools.detach()
    page.mouse.up()
    median, slow = np.percentile(gaps, [50, 95])
    print(
        f"  panning at {zoom}x: a frame every {median:.1f} ms, {slow:.1f} ms at the 95th percentile,"
        f" {np.count_nonzero(gaps > 50)} of {len(gaps)} over 50 ms;"
        f" {1000 * metrics['TaskDuration'] / FRAMES:.1f} ms of the page's CPU a frame"
    )


def add(runtime, catalog):
    """Do a worker's part, from the stored vectors and layout to the new layout's bytes, on one core."""
    manifest, table = read_table(runtime.db, runtime.objects, catalog)

    def timed(stored, *more):
        started = time.process_time()
        layout = extended(
            Layout.from_bytes(stored), VectorTable([*open_shards(runtime.objects, manifest.served_files), *more])
        )
        return layout.to_bytes(), time.process_time() - started

    with threadpool_limits(1):
        stored, building = timed(Layout.empty().to_bytes(), Shard(table.ids[:0], {}, table.ids[-ADDED:]))
        _, adding = timed(stored)
    print(f"  adding {ADDED} takes {adding:.2f} s of CPU, {adding / building:.1%} of building's {building:.1f} s")


if __name__ == "__main__":
    main()
