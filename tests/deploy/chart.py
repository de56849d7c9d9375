"""Renders the chart, and reads what it makes."""

import json
import subprocess
from pathlib import Path

import yaml

from tests.stacks.servers import tool

ROOT = Path(__file__).parents[2]
CHART = ROOT / "charts/moodloop"
TRIAL, PRODUCTION = ROOT / "deploy/cpu-trial.yaml", ROOT / "deploy/gpu-production.yaml"
COMPONENT = "app.kubernetes.io/component"

SENTINEL = {
    "redis.external.host": "Primary",
    "redis.external.sentinels": ["one.example.com:26379", "two.example.com:26379"],
    "redis.external.sentinelPasswordSecret": "sentinel",
    "redis.external.caSecret": "redis-ca",
    "redis.external.username": "moodloop",
    "redis.external.database": 3,
}


def helm(*arguments, settings=None):
    options = [f"--set-json={name}={json.dumps(value)}" for name, value in (settings or {}).items()]
    command = [tool("helm"), *map(str, arguments), *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def render(values, settings=None):
    done = helm("template", "moodloop", CHART, "--namespace=design", f"--values={values}", settings=settings)
    assert done.returncode == 0, done.stderr
    return documents(done.stdout)


def documents(text):
    return [found for found in yaml.safe_load_all(text) if found]


def of_kind(objects, kind):
    return {found["metadata"]["name"]: found for found in objects if found["kind"] == kind}


def pods(objects):
    """Return the pod that each workload makes, by its component."""
    found = [item if item["kind"] == "Pod" else item.get("spec", {}).get("template") for item in objects]
    return {pod["metadata"]["labels"][COMPONENT]: pod for pod in found if pod}


def variables(container):
    return {entry["name"]: entry.get("value", entry.get("valueFrom")) for entry in container.get("env", [])}
