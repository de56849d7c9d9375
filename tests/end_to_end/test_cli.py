import json

import pytest
from PIL import Image

from moodloop.cli.laptop.processes import free_ports
from tests.stacks.base import clean_environment, one_line, run_cli


def test_a_new_tenant_ingests_lists_and_describes(stack, photos):
    key = json.loads(stack.cli("tenant", "create", "acme", "--json").stdout)["api_key"]
    folder = photos([0, 1])
    (folder / "bad\x1b[31m.jpg").write_text("<html>")

    ingested = stack.cli("ingest", folder, "--catalog", "spring", key=key)

    assert ingested.returncode == 0
    assert ingested.stdout.splitlines()[-1] == "catalogs/spring: 2 added, 1 refused"
    assert ingested.stdout.startswith("bad\\x1b[31m.jpg: the file is a web page")
    assert json.loads(stack.cli("catalog", "list", "--json", key=key).stdout)[0]["design_count"] == 2
    assert "1.jpg" in stack.cli("design", "list", "--catalog", "spring", "--title", "1", key=key).stdout
    described = json.loads(stack.cli("describe", folder / "0.jpg", "--json", "-k", 3, key=key).stdout)
    assert described["aspect_ratio"] > 0.2
    assert sum(swatch["share"] for swatch in described["palette"]) == pytest.approx(1)
    assert stack.cli("status", key=key).returncode == 0
    assert stack.cli("studio", "--no-browser", key=key).stdout.startswith(f"{stack.web}/#token=")


def test_the_demo_can_be_loaded_into_any_tenant(stack, client):
    assert stack.cli("demo", "--count", 20, key=client.api_key).returncode == 0
    assert len(client.start_session("demo").propose(18)) == 18


def test_simulate_plots_each_method_and_leaves_no_catalog(stack, designer, tmp_path):
    before = designer.list_catalogs()
    options = ["--catalog", "bottles", "-o", tmp_path / "plot.png", "--runs", 1, "--rounds", 3, "--json"]
    by_rules = json.loads(
        stack.cli("simulate", *options, "--method", "default", "--method", "rand", key=designer.api_key).stdout
    )
    assert (
        sum(by_rules["default"]["likes"]) > 1.5 * sum(by_rules["rand"]["likes"])
        and by_rules["default"]["auc"][-1] > 0.8
    )
    assert Image.open(tmp_path / "plot.png").width > 1000
    assert designer.list_catalogs() == before
    assert "'sparkly'" in one_line(
        stack.cli("simulate", *options, "--by", "Color", "--value", "sparkly", key=designer.api_key)
    )


def test_each_mistake_gives_one_clear_line(stack, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    nobody = f"127.0.0.1:{free_ports(1)[0]}"
    assert "wrong" in one_line(stack.cli("catalog", "list", key="ml_wrong"))
    assert "no catalog 'nope'" in one_line(stack.cli("design", "list", "--catalog", "nope"))
    assert "does not exist" in one_line(stack.cli("ingest", tmp_path / "nope", "--catalog", "x"))
    assert "nope.jpg: No such file" in one_line(stack.cli("describe", "nope.jpg"))
    assert "cut.jpg: the file ends" in one_line(stack.cli("describe", tmp_path / "cut.jpg"))
    assert nobody in one_line(run_cli("status", env=clean_environment(address=nobody, api_key="k")))
    assert "not running" in one_line(run_cli("status", env=clean_environment(data_dir=tmp_path)))
    assert "MOODLOOP_REDIS_URL" in one_line(run_cli("serve", "catalog", env=clean_environment()))
