"""The real text model, fed as its bundles are. Exporting it would take a minute."""

import numpy as np
import torch
from PIL import Image, ImageDraw

from moodloop.demo import render, sample_bottle
from moodloop.embedding.export import load_encoder, load_words
from moodloop.embedding.tokens import to_tokens
from moodloop.runtime.settings import ModelSettings


def drawn(side, shape, color):
    image = Image.new("RGB", (side, side), "white")
    getattr(ImageDraw.Draw(image), shape)((50, 50, side - 50, side - 50), color)
    return np.asarray(image)


def test_words_are_nearest_to_the_picture_that_they_describe():
    source = ModelSettings.model_fields["text_encoder"].default
    (encoder, side), (tower, tokenizer) = load_encoder(source), load_words(source)
    pictures = {
        "Perfume bottle": render(sample_bottle(1), side),
        "A RED disc.": drawn(side, "ellipse", "red"),
        "red, square": drawn(side, "rectangle", "red"),
        "blue square": drawn(side, "rectangle", "blue"),
    }
    tokens = np.concatenate([to_tokens(tokenizer, text) for text in pictures])
    assert tokens.shape == (4, 64)
    with torch.no_grad():
        similarities = tower(torch.from_numpy(tokens)) @ encoder(torch.tensor(np.stack([*pictures.values()]))).T
    assert similarities.argmax(axis=1).tolist() == [0, 1, 2, 3]
