import numpy as np

from moodloop.likeness.pool import Pool, take
from moodloop.preference.narrowing import color_lock, locked, shape_lock


def test_a_color_lock_tells_black_on_a_white_sole_from_a_gray_of_the_same_mean():
    # Rows of (lightness, share): the locked design, its body with less white, gray, and gray on white.
    designs = np.array([[(15, 0.7), (99, 0.3)], [(15, 0.85), (99, 0.15)], [(40, 1), (0, 0)], [(32, 0.88), (99, 0.12)]])
    palettes, tones = np.zeros((4, 6, 4), np.float32), np.zeros((4, 3), np.float32)
    palettes[:, :2, 0], palettes[:, :2, 3] = designs.transpose(2, 0, 1)
    tones[:, 0] = designs.prod(axis=2).sum(axis=1)
    pool = Pool({"palette": palettes.reshape(4, 24), "tone": tones})
    kept, _ = locked(np.arange(4) > 0, [color_lock(pool, 4, take(pool.aspects, np.array([0])))], 1)
    assert np.flatnonzero(kept).tolist() == [1]


def test_a_shape_lock_passes_over_an_outline_that_is_found_but_not_seen():
    # The locked design, one whose top fades into the ground, one slightly narrower, and two quite unlike.
    shapes = np.array([[1, 1, 0], [1, 1, 0], [0.9, 0.9, 0], [0, 1, 1], [1, 0, 1]], np.float32)
    figures = shapes.copy()
    figures[1, 0] = 0.1
    pool = Pool({"shape": shapes, "figure": figures, "proportions": np.zeros((5, 1), np.float32)})
    kept, _ = locked(np.arange(5) > 0, [shape_lock(pool, 5, take(pool.aspects, np.array([0])))], 1)
    assert np.flatnonzero(kept).tolist() == [2]


def test_a_color_lock_does_not_take_bright_yellow_for_white_trim():
    # Yellow with a black cap, the same with a navy cap, and white with a black cap.
    yellow, white, black, navy = (97, -15, 60, 0.8), (97, 0, 0, 0.8), (10, 0, 0, 0.2), (20, 15, -45, 0.2)
    swatches = np.array([[yellow, black], [yellow, navy], [white, black]], np.float32)
    pool = Pool({"palette": swatches.reshape(3, 8), "tone": (swatches[..., :3] * swatches[..., 3:]).sum(axis=1)})
    misfit, _ = color_lock(pool, 0, take(pool.aspects, np.array([0])))
    assert misfit[1] < 1.5 < misfit[2]
