"""The studio as a person sees it."""

import pytest
from playwright.sync_api import expect

from tests.stacks.base import eventually
from tests.stacks.servers import succeeds

on_one_stack = pytest.mark.parametrize("stack", ["laptop"], indirect=True)


class StudioPage:
    def __init__(self, page):
        self.page = page
        self.tiles = page.locator(".tile-face")
        self.likes = page.get_by_role("region", name="Likes so far").get_by_role("listitem")
        self.chips = page.get_by_role("region", name="Steering").locator(".chip")
        self.errors = []
        self.requests = []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tool(self, name):
        self.page.get_by_role("navigation", name="Tools").get_by_role("link", name=name).click()

    def says(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def round(self, number):
        return self.grid(f"Round {number}")

    def grid(self, name, other_than=None):
        """Wait for a grid, and return its designs' names."""
        grid = self.page.get_by_role("list", name=name, exact=True)
        if other_than:
            eventually(lambda: self._names(".tile") != other_than, 60)
        expect(grid).to_have_attribute("aria-busy", "false")
        return self._names(".tile")

    def pressed(self):
        return self._names(".tile:has([aria-pressed=true])")

    def act(self, place, action):
        """Choose from a tile's menu."""
        self.page.locator(".tile").nth(place).hover()
        self.page.locator(".tile-more").nth(place).click()
        self.button(action).click()

    def panel(self, name):
        self.button(name).click()
        return self.page.get_by_role("complementary")

    def unfold(self, title):
        fold = self.page.locator("details", has=self.page.locator(f"summary > span:text-is('{title}')"))
        fold.locator("summary").click()
        return fold

    def steered(self, *chips, number=1):
        """Wait for exactly these chips, and return the round that they made."""
        expect(self.chips).to_have_text(list(chips))
        return self.round(number)

    def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def choose(self, files, button="Add a folder"):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(files)

    def drop(self, folder):
        """Drag a real folder in, which a script on the page cannot imitate."""
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        expect(self.button("Add a folder")).to_be_visible()
        devtools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}

        def dropped():
            for step in ("dragEnter", "dragOver", "drop"):
                devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})
            return succeeds(lambda: self.page.get_by_role("dialog").wait_for(timeout=5000))

        # On a busy machine, an instant drag is now and then lost while the page is still changing.
        eventually(dropped)

    def _names(self, selector):
        return self.page.locator(selector).evaluate_all("tiles => tiles.map(tile => tile.dataset.design)")
