"""The demo's parametric perfume bottle: its parameters, a sampler and a renderer."""

from moodloop.demo.bottle import CHOICES, COLORS, RANGES, Bottle
from moodloop.demo.rendering import render
from moodloop.demo.sampling import sample_bottle

__all__ = ["CHOICES", "COLORS", "RANGES", "Bottle", "render", "sample_bottle"]
