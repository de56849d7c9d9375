import itertools

import pytest

from moodloop.v1.catalog_pb2 import ListDesignsRequest
from tests.stacks.base import eventually, refusal


@pytest.fixture
def designs(client, photos):
    report = client.ingest(photos(range(24)), "few")
    return {int(file.source.removesuffix(".jpg")): file.design for file in report.files}


def hops(path):
    return set(map(frozenset, itertools.pairwise(path)))


def test_paths_take_pinned_hops_and_never_banned_ones(client, designs):
    first, last = designs[0], designs[1]
    usual = client.path(first, last, length=5)
    detour = next(name for name in designs.values() if name not in usual)
    client.pin(detour, first, "Both by <b>Lalique</b>")
    path = client.find_path(first, last, length=5)
    assert (path.designs[1].name, path.hops[0].caption) == (detour, "Both by <b>Lalique</b>")
    assert [hop.curated for hop in path.hops] == [True, False, False, False]
    client.delete_connection(first, detour)
    assert client.path(first, last, length=5) == usual
    client.ban(usual[1], first)
    assert frozenset(usual[:2]) not in hops(client.path(first, last, length=5)) | hops(
        client.path(last, first, length=5)
    )
    assert refusal(client.path, first, usual[1], length=2) == "NO_PATH"
    assert refusal(client.pin, first, first) == "SAME_DESIGN"


def test_a_withheld_design_is_in_no_path_or_search(client, designs):
    first, last, withheld = designs[0], designs[1], designs[2]
    client.pin(first, withheld)
    client.withhold(withheld)
    assert [design.name for design in client.list_withheld("few")] == [withheld]
    assert withheld not in client.path(first, last, length=23)
    assert withheld not in client.path(first, last, method="shortest") + client.path(first, last, method="linear")
    assert len(client.search("few", first, count=50)) == 22
    assert refusal(client.path, first, withheld) == "DESIGN_WITHHELD"
    client.withhold(withheld, False)
    assert withheld in client.path(first, last)


def test_below_the_designer_role_a_withheld_design_is_not_listed_or_proposed(stack, client, designs):
    visitor = stack.client(client.browser_token("ana").token)
    session = visitor.start_session("few", seed=1)
    withheld = session.propose(6)[0].design
    client.withhold(withheld)
    assert [design.name for design in client.list_designs("few") if design.withheld] == [withheld]
    for outsider in (visitor, stack.client(client.create_key("read-only").api_key)):
        pages = list(outsider.pages(outsider.catalogs.ListDesigns, ListDesignsRequest(parent="catalogs/few"), 1))
        assert [len(page.designs) for page in pages] == [1] * 23
        assert withheld not in [page.designs[0].name for page in pages]
    assert withheld not in [proposal.design for proposal in session.propose(24)]
    assert withheld in [proposal.design for proposal in client.start_session("few", seed=1).propose(6)]


def test_a_table_is_imported_and_what_is_deleted_drops_out(stack, client, designs, tmp_path):
    table = tmp_path / "connections.csv"
    table.write_text("From;To;Caption;Kind\n0.jpg;5;Cut glass;\n5;1;;pin\n0;1;;ban\n0;teapot;;\n")
    printed = stack.cli("connections", "import", table, "--catalog", "few", key=client.api_key).stdout
    assert "Pinned 2 and banned 1" in printed and "line 5 is left out" in printed
    assert client.path(designs[0], designs[1], length=3)[1] == designs[5]
    assert len(list(client.list_connections("few", designs[5]))) == 2
    client.delete_design(designs[5])
    assert designs[5] not in client.path(designs[0], designs[1], length=3)
    assert [connection.banned for connection in client.list_connections("few")] == [True]
    client.withhold(designs[2])
    client.delete_catalog("few")
    prefix = f"t:{client.whoami().tenant.removeprefix('tenants/')}:catalog:*"
    eventually(lambda: not [key for end in ("connections*", "withheld") for key in stack.redis().keys(prefix + end)])
