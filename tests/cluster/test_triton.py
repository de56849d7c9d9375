import os
from functools import partial
from unittest import mock

import numpy as np
import pytest
import torch
from google.protobuf import text_format
from tritonclient.grpc import model_config_pb2

from moodloop.demo import render, sample_bottle
from moodloop.embedding.encoders import fetch_bundle
from moodloop.learning.export import to_onnx
from moodloop.runtime.bundles import write_bundle
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import NotFound
from moodloop.runtime.inference import Inference
from moodloop.runtime.inference.repository import model_config
from moodloop.runtime.models import BUNDLE_FORMAT, ModelCard, current_encoder, get_model, publish_model
from moodloop.runtime.settings import ModelSettings, Settings
from tests.stacks.base import eventually
from tests.stacks.servers import succeeds
from tests.stacks.split import TRITONS


@pytest.fixture
def runtime(split_stack, tmp_path):
    with mock.patch.dict(os.environ, split_stack.env):
        return Runtime(Settings(cache_dir=tmp_path))


def in_process(runtime):
    return Inference(runtime.settings.model_copy(update={"triton_address": ""}), runtime.db, runtime.objects)


def test_triton_gives_the_vectors_that_the_process_does(runtime):
    images = np.stack([render(sample_bottle(seed), 126) for seed in range(70)])
    encoder = current_encoder(runtime.db)
    served, own = (backend.run("a", encoder, images) for backend in (runtime.inference, in_process(runtime)))
    assert (served * own).sum(axis=1).min() > 0.999
    assert (served[1:] * own[:-1]).sum(axis=1).max() < 0.99


def test_a_tenants_model_reaches_every_replica_is_its_alone_and_unloads_when_idle(split_stack, runtime, small_encoder):
    bundle = fetch_bundle(ModelSettings(look_encoder=str(small_encoder), cache_dir=split_stack.folder / "bundles"))
    card = publish_model(runtime.db, runtime.objects, "first", bundle)
    images = np.random.default_rng(0).integers(0, 256, (3, 64, 64, 3), np.uint8)

    def replicas_with_it():
        return [name for name in TRITONS if (split_stack.folder / name / card.served_name).exists()]

    assert replicas_with_it() == []
    expected = in_process(runtime).run("first", card, images)
    served = f'nv_inference_request_success{{model="{card.served_name}",version="1"}} '

    def has_run_on_both():
        if succeeds(lambda: runtime.inference.run("first", card, images)):
            return all(served in text and f"{served}0" not in text for text in map(split_stack.metrics, TRITONS))
        return False

    eventually(has_run_on_both, 60)
    assert runtime.inference.run("first", get_model(runtime.db, "first", card.name), images) == pytest.approx(
        expected, abs=1e-5
    )
    with pytest.raises(NotFound):
        get_model(runtime.db, "second", card.name)
    with pytest.raises(NotFound):
        runtime.inference.run("second", card, images)
    eventually(lambda: replicas_with_it() == [])
    unloaded = f"successfully unloaded '{card.served_name}'"
    eventually(lambda: all(unloaded in split_stack.children[name].log.read_text() for name in TRITONS))
    assert all((split_stack.folder / name / current_encoder(runtime.db).name).exists() for name in TRITONS)


def test_a_network_of_floats_takes_pictures_of_any_size(runtime, tmp_path):
    torch.manual_seed(0)
    network, free = torch.nn.Conv2d(3, 2, 3, padding=1).eval(), (-1, -1)
    exported = to_onnx(network, torch.zeros(1, 3, 8, 12), (2, 3))
    card = ModelCard("any-size", (3, *free), (2, *free), BUNDLE_FORMAT, input_type="float32")
    write_bundle(tmp_path, card, exported, exported)
    card = publish_model(runtime.db, runtime.objects, "first", tmp_path)
    for size in ((5, 7), (900, 700)):
        pictures = torch.rand(1, 3, *size)
        expected = network(pictures).detach().numpy()
        eventually(partial(succeeds, partial(runtime.inference.run, "first", card, pictures.numpy())))
        for backend in (runtime.inference, in_process(runtime)):
            assert np.abs(backend.run("first", card, pictures.numpy(), all_cores=True) - expected).max() < 1e-5


def test_a_gpu_replica_gets_gpu_instances_and_dynamic_batching(runtime):
    settings = runtime.settings.model_copy(update={"triton_device": "gpu", "triton_backend": "onnxruntime"})
    config = text_format.Parse(model_config(current_encoder(runtime.db), settings), model_config_pb2.ModelConfig())
    assert config.instance_group[0].kind == model_config_pb2.ModelInstanceGroup.KIND_GPU
    assert config.dynamic_batching.max_queue_delay_microseconds > 0 and list(config.input[0].dims) == [126, 126, 3]
