import itertools

import numpy as np
import pytest
from PIL import Image

from tests.end_to_end.bottles import fits, pick
from tests.stacks.base import eventually, one_line, refusal


@pytest.fixture(scope="module")
def ends(designer):
    return pick(designer, color="red"), pick(designer, color="blue")


def names(path):
    return [design.name for design in path.designs]


@pytest.mark.parametrize("by", ["look", "color", "shape", {"shape": 2, "texture": 1}])
def test_a_path_has_its_ends_its_length_and_no_repeat(designer, ends, by):
    path = designer.path(*ends, by=by, length=9)
    assert (path[0], path[-1], len(path), len(set(path))) == (*ends, 9, 9)


def test_hops_are_small_and_say_what_is_shared(designer, ends):
    hops, [leap] = designer.find_path(*ends).hops, designer.find_path(*ends, length=2).hops
    assert max(hop.distance for hop in hops) < 0.9 * leap.distance
    assert all(hop.caption and hop.shared and not hop.curated for hop in hops)


def test_random_ends_and_middles_come_again_with_their_seed(designer, ends):
    path = designer.find_path(catalog="bottles", via="random")
    assert names(designer.find_path(catalog="bottles", via="random", seed=path.seed)) == names(path)
    assert len(set(names(path))) == 8
    middle = pick(designer, color="green")
    through = designer.path(*ends, via=middle)
    assert middle in through[1:-1] and len(set(through)) == 8


def test_a_path_is_extended_and_fanned_out_without_repeats(designer, ends):
    path = designer.path(*ends, length=4)
    longer = names(designer.extend_path(path, 9, seed=1))
    assert longer[:4] == path and len(set(longer)) == 13
    goal = pick(designer, color="green")
    assert names(designer.extend_path(path[-1:], 3, last=goal))[3:] == [goal]
    arms = list(map(names, designer.fan_out(ends[0], 3, 5, seed=1)))
    assert {arm[0] for arm in arms} == {ends[0]} and len({name for arm in arms for name in arm}) == 13


def test_a_path_keeps_within_a_filter(designer, ends):
    path = designer.find_path(*ends, where={"silhouette": "round"})
    assert all(fits(design, {"silhouette": "round"}) for design in path.designs[1:-1])


def test_a_path_favors_a_sessions_taste(designer, ends):
    session = designer.start_session("bottles", seed=1)
    for _ in range(2):
        session.feedback([p.design for p in session.propose(18) if fits(p.details, {"silhouette": "round"})])
    plain, favored = (np.mean(session.score(designer.path(*ends, session=s)[1:-1])) for s in ("", session))
    assert favored > plain


@pytest.mark.parametrize("by", ["look", "color"])
@pytest.mark.parametrize("options", [{"method": "linear", "dimensions": 3}, {"method": "shortest", "neighbors": 12}])
def test_the_published_paths_go_by_name(designer, by, options):
    path = designer.find_path(catalog="bottles", by=by, seed=1, **options)
    assert len(path.hops) == len(path.designs) - 1 > 0
    if by == "color":
        assert all(any(designer.describe(name, aspects=True).aspects["dominant"].values) for name in set(names(path)))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"length": 1}, "OUT_OF_RANGE"),
        ({"length": 101}, "OUT_OF_RANGE"),
        ({"by": "smell"}, "UNKNOWN_ASPECT"),
        ({"by": "shape", "method": "linear"}, "BAD_METHOD"),
        ({"neighbors": 4}, "BAD_METHOD"),
        ({"method": "linear", "dimensions": 5000}, "OUT_OF_RANGE"),
        ({"method": "shortest", "neighbors": 1}, "NO_PATH"),
        ({"via": "catalogs/bottles/designs/nope"}, "DESIGN_NOT_FOUND"),
    ],
)
def test_a_bad_path_is_refused_with_its_cause(designer, ends, options, reason):
    assert refusal(designer.path, *ends, **options) == reason


def test_a_catalog_behaves_from_empty_to_a_few_designs(client, photos, tmp_path):
    client.create_catalog("few")
    assert client.search("few", colors="red") == []
    assert refusal(client.find_path, catalog="few") == refusal(next, client.wander("few")) == "TOO_FEW_DESIGNS"
    first = client.ingest(photos([1]), "few").files[0].design
    assert client.search("few", first) == []
    assert refusal(client.path, first, first) == "SAME_DESIGN"
    assert refusal(client.fan_out, first) == "TOO_FEW_DESIGNS"
    Image.open(photos([2]) / "2.jpg").convert("L").save(tmp_path / "gray.png")
    gray = client.create_design("few", tmp_path / "gray.png").name
    eventually(lambda: client.get_design(gray).ready)
    for method in ("default", "linear", "shortest"):
        assert client.path(first, gray, length=2, method=method) == [first, gray]
    assert refusal(client.path, first, gray) == "TOO_FEW_DESIGNS"
    assert refusal(client.path, gray, first, by="color", length=2) == "GRAY_OBJECT"
    walked = [step.design.name for step in itertools.islice(client.wander("few", first, seconds=0.1), 4)]
    assert walked == [first, gray, first, gray]
    third = client.ingest(photos([2]), "few").files[1].design
    assert client.path(first, gray, length=3) == [first, third, gray]
    client.delete_design(third)
    assert refusal(client.path, first, gray, length=3) == "TOO_FEW_DESIGNS"


def test_the_command_writes_a_picture(stack, designer, tmp_path):
    arguments = "path", "bottle-0001", "bottle-0002", "--catalog", "bottles"
    run = stack.cli(*arguments, "--length", 5, "-o", tmp_path / "path.png", key=designer.api_key)
    assert run.stdout.count("catalogs/bottles/designs/") == 5
    assert Image.open(tmp_path / "path.png").width > 5 * 192
    assert "from 2 to 100" in one_line(stack.cli(*arguments, "--length", 500, key=designer.api_key))
