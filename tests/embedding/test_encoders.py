"""The encoder setting."""

import numpy as np
import pytest
import torch
import transformers

from moodloop.demo import render, sample_bottle
from moodloop.embedding.encoders import bundle_folder, fetch_bundle
from moodloop.runtime.errors import Invalid
from moodloop.runtime.inference.onnx_sessions import open_session
from moodloop.runtime.settings import DEFAULT_ENCODER, ModelSettings


def run(bundle, device, images):
    session = open_session(bundle / f"{device}.onnx")
    return np.concatenate([session.run(None, {"input": image[None]})[0] for image in images])


def test_both_exports_agree_with_the_pytorch_model():
    images = np.stack([render(sample_bottle(seed), 126) for seed in range(100, 106)])
    processor = transformers.AutoImageProcessor.from_pretrained(DEFAULT_ENCODER)
    inputs = processor(list(images), do_resize=False, do_center_crop=False, return_tensors="pt")
    with torch.no_grad():
        features = transformers.AutoModel.from_pretrained(DEFAULT_ENCODER)(**inputs).pooler_output
    expected = torch.nn.functional.normalize(features).numpy()
    for device in ("cpu", "gpu"):
        assert (run(fetch_bundle(ModelSettings()), device, images) * expected).sum(axis=1).min() > 0.99


def test_a_local_folder_is_an_encoder_named_for_its_contents(small_encoder, tmp_path):
    settings = ModelSettings(look_encoder=str(small_encoder), cache_dir=tmp_path)
    bundle = fetch_bundle(settings)
    vectors = run(bundle, "cpu", np.random.default_rng(0).integers(0, 256, (2, 64, 64, 3), np.uint8))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1])
    assert bundle_folder(settings.model_copy(update={"look_size": 96})) != bundle


def test_an_encoder_that_cannot_be_loaded_is_named(tmp_path):
    (tmp_path / "model").mkdir()
    with pytest.raises(Invalid, match=r"encoder .*model.* cannot be loaded"):
        fetch_bundle(ModelSettings(look_encoder=str(tmp_path / "model"), cache_dir=tmp_path))
    assert not [path for path in (tmp_path / "bundles").iterdir() if path.is_dir()]
