import io

import numpy as np
import pytest
from PIL import Image

from moodloop.v1 import map_pb2 as pb
from tests.end_to_end.bottles import fits
from tests.stacks.base import eventually, one_line, refusal


def cells(client, catalog):
    found = {place.design.name: (place.column, place.row) for place in client.map_places(catalog)}
    assert len(set(found.values())) == len(found)
    return found


def dots(whole):
    return np.count_nonzero(np.asarray(Image.open(io.BytesIO(whole.overview)))[..., 3])


def test_a_kiosk_opens_the_map_first_but_cannot_lay_it_out_again(stack, client, photos):
    names = {file.design for file in client.ingest(photos(range(12)), "spring").files}
    with stack.client(client.create_key("read-only").api_key) as kiosk:
        assert cells(kiosk, "spring").keys() == names
        assert refusal(kiosk.lay_out_map, "spring") == "ROLE_TOO_LOW"


def test_designs_stay_put_as_the_catalog_grows_from_nothing_until_it_is_laid_out_again(client, photos):
    client.create_catalog("spring")
    before, layouts = cells(client, "spring"), set()
    assert before == {}
    for count in (1, 2, 30, 33):
        client.ingest(photos(range(count)), "spring")
        now, whole = cells(client, "spring"), client.get_map("spring")
        assert len(now) == whole.design_count == dots(whole) == count
        assert before.items() <= now.items()
        before, layouts = now, layouts | {whole.layout}
    assert (len(layouts), whole.added_count) == (1, 32)
    again = client.lay_out_map("spring")
    assert (again.added_count, again.design_count) == (0, 33)
    assert again.layout not in layouts
    assert cells(client, "spring") != before


def test_deleted_and_withheld_designs_vanish_at_once(client, photos):
    client.ingest(photos(range(10)), "spring")
    before = cells(client, "spring")
    deleted, withheld = list(before)[:2]
    client.delete_design(deleted)
    client.withhold(withheld)
    whole = client.get_map("spring", wait=False)
    assert (whole.design_count, dots(whole), whole.waiting_count) == (8, 8, 0)
    assert client.locate("spring", [deleted, withheld]) == []
    assert sum(place.count for place in client.map_places("spring", level=2)) == 8
    client.withhold(withheld, False)
    assert cells(client, "spring") == {name: cell for name, cell in before.items() if name != deleted}


def test_the_overview_is_sent_only_when_it_is_new(designer):
    whole = designer.get_map("bottles")
    request = pb.GetMapRequest(catalog=whole.catalog, known_revision=whole.revision)
    assert whole.overview
    assert not designer.call(designer.maps.GetMap, request).overview


def test_designs_are_located_in_the_order_asked_for(designer):
    known = cells(designer, "bottles")
    names = sorted(known)[:5]
    places = designer.locate("bottles", [*names, "catalogs/bottles/designs/none"])
    assert [(place.design.name, (place.column, place.row)) for place in places] == [(n, known[n]) for n in names]
    assert refusal(designer.locate, "bottles", ["catalogs/other/designs/1"]) == "OTHER_CATALOG"


@pytest.mark.parametrize("fields", [{"level": 17}, {"level": -1}, {"columns": 33, "rows": 32}, {"columns": -1}])
def test_a_region_past_the_limits_is_refused(designer, fields):
    request = pb.GetMapRegionRequest(catalog="catalogs/bottles", **fields)
    assert refusal(designer.call, designer.maps.GetMapRegion, request) == "OUT_OF_RANGE"


def test_shading_is_strongest_where_the_liked_kind_lies(designer):
    wanted = {design.name for design in designer.list_designs("bottles") if fits(design, {"color": "blue"})}
    session = designer.start_session("bottles", seed=1)
    for _ in range(3):
        session.feedback(liked=[proposal.design for proposal in session.propose(18) if proposal.design in wanted])
    shading = designer.shade_map("bottles", session.name)
    strengths = np.reshape(shading.strengths, (shading.rows, shading.columns))
    at = {name: strengths[row, column] for name, (column, row) in cells(designer, "bottles").items()}
    assert np.mean([at[name] for name in wanted]) > 3 * np.mean([at[name] for name in at.keys() - wanted])
    session.delete()


def test_deleting_a_catalog_deletes_its_map(laptop_stack, photos):
    with laptop_stack.new_tenant() as client:
        folder = laptop_stack.folder / "data/objects/tenants"
        others = set(folder.glob("*/maps/*/*"))
        client.ingest(photos(range(3)), "spring")
        client.get_map("spring")
        client.lay_out_map("spring")
        [file] = set(folder.glob("*/maps/*/*")) - others
        client.delete_catalog("spring")
        eventually(lambda: not file.exists())


def test_the_command_draws_the_map_with_a_path_and_a_taste(stack, designer, tmp_path):
    def draw(name, *options):
        done = stack.cli(
            "map", "--catalog", "bottles", "--width", 600, "-o", tmp_path / name, *options, key=designer.api_key
        )
        assert done.returncode == 0, done.stderr
        return np.asarray(Image.open(tmp_path / name), float)

    session, ends = designer.start_session("bottles"), sorted(cells(designer, "bottles"))[:2]
    plain, marked = draw("plain.png"), draw("marked.png", "--path", *ends, "--session", session.name)
    assert 500 < plain.shape[1] <= 600
    assert plain.std() > 20
    assert np.abs(plain - marked).mean() > 5
    session.delete()


def test_the_command_says_when_there_is_nothing_to_draw(stack, client, tmp_path):
    client.create_catalog("spring")
    assert "no designs" in one_line(
        stack.cli("map", "--catalog", "spring", "-o", tmp_path / "m.png", key=client.api_key)
    )
