from playwright.sync_api import expect

from moodloop.v1.preference_pb2 import Round

# Protobuf merges a message with what follows it.
SETTLED = Round(settled=True).SerializeToString()


def test_locks_become_chips_and_lose_no_marks(studio, sessions):
    first = studio.round(1)
    studio.tiles.first.click()
    studio.act(1, "Lock its color")
    second = studio.steered("Color locked")
    studio.act(2, "Lock its shape")
    studio.steered("Color locked", "Shape locked")
    [session] = sessions()
    assert (session.state.steering.color_of, session.state.steering.shape_of) == (first[1], second[2])
    assert session.liked() == [first[0]]

    studio.panel("Steer")
    studio.enter("Add a color", "deep blue, #c4202c")
    studio.page.get_by_role("slider", name="Variety").press("End")
    studio.button("Remove Shape locked").click()
    studio.steered("Palette locked", "Adventurous")
    assert studio.errors == []
    studio.enter("Add a color", "blurple")
    studio.says("is not a color")


def test_filters_narrow_the_round_and_say_when_nothing_is_left(studio, designer):
    attributes = {design.name: design.attributes for design in designer.list_designs("bottles")}
    studio.panel("Steer")
    studio.unfold("Color").get_by_role("button", name="blue").click()
    studio.unfold("Volume ml")
    studio.enter("Volume ml from", "100")
    shown = [attributes[name] for name in studio.steered("Color: blue", "Volume ml: at least 100")]
    assert shown and all(design["color"] == "blue" and design["volume_ml"] >= 100 for design in shown)
    expect(studio.page.get_by_role("region", name="Steering")).to_contain_text("No more designs are within")

    studio.enter("Volume ml from", "9000")
    expect(studio.page.get_by_role("heading", name="No more designs are within the limits")).to_be_visible()
    studio.button("Remove Volume ml: at least 9000").click()
    assert studio.steered("Color: blue")
    assert studio.errors == []


def test_a_round_steered_elsewhere_keeps_its_marks(studio, sessions):
    liked = studio.round(1)[0]
    studio.tiles.first.click()
    [session] = sessions()
    session.filter({"color": "blue"})
    session.propose()
    studio.button("Next round").click()
    studio.says("Your marks are kept")
    studio.steered("Color: blue")
    assert session.liked() == [liked]


def test_scorers_show_limit_and_tilt_and_admit_their_error(client, photos, visit, link):
    client.ingest(photos(range(24)), "few")
    rows = [f"{number}.jpg,{number * 7 % 5}" for number in range(24)]
    client.import_attributes("few", "\n".join(["file,luck", *rows]).encode())
    warning = client.train_scorer("few", "luck", name="sales").warning
    studio = visit(link(client))
    studio.panel("Steer")
    expect(studio.unfold("Sales")).to_contain_text("Learned from 24 designs. Off by")
    studio.says(warning[1:])
    studio.unfold("Novelty").get_by_role("button", name="Show on designs").click()
    studio.page.get_by_role("slider", name="Tilt by Sales").press("Home")
    studio.enter("Novelty from", "50")
    studio.steered("Novelty: at least 50%", "Sales: favor lower", "Novelty shown")
    scores = studio.page.locator(".tile-tags b").all_text_contents()
    assert scores and all(int(score.removesuffix("%")) >= 50 for score in scores)
    assert studio.errors == []


def test_a_settled_taste_is_a_hint_and_not_an_end(studio):
    def settle(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.body() + SETTLED)

    studio.page.route("**/ProposeDesigns", settle)
    studio.button("Next round").click()
    studio.says("Your taste has settled")
    assert len(studio.round(2)) == 18
