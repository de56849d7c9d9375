import numpy as np

from moodloop.likeness.pool import Pool, take
from moodloop.preference.narrowing import color_lock, locked


def test_a_color_lock_tells_black_on_a_white_sole_from_a_gray_of_the_same_mean():
    # Rows of (lightness, share): the locked design, its body with less white, gray, and gray on white.
    designs = np.array([[(15, 0.7), (99, 0.3)], [(15, 0.85), (99, 0.15)], [(40, 1), (0, 0)], [(32, 0.88), (99, 0.12)]])
    palettes, tones = np.zeros((4, 6, 4), np.float32), np.zeros((4, 3), np.float32)
    palettes[:, :2, 0], palettes[:, :2, 3] = designs.transpose(2, 0, 1)
    tones[:, 0] = designs.prod(axis=2).sum(axis=1)
    pool = Pool({"palette": palettes.reshape(4, 24), "tone": tones})
    kept, _ = locked(np.arange(4) > 0, [color_lock(pool, 4, take(pool.aspects, np.array([0])))], 1)
    assert np.flatnonzero(kept).tolist() == [1]
