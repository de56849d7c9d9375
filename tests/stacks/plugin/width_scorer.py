"""A scorer as an operator would install it. Every stack in the tests has this folder on its path."""

import numpy as np


def width(aspects):
    return np.exp(aspects["proportions"][:, 0])
