from types import SimpleNamespace

import numpy as np

from moodloop.likeness.pool import Pool
from moodloop.preference.briefs.sense import Sense
from moodloop.vectors import Shard, VectorTable


def test_meaning_ranks_the_designs_beyond_a_large_catalogs_sample():
    texts = np.random.default_rng(0).normal(size=(200, 16)).astype(np.float16)
    ids = np.arange(200, dtype=np.uint64)
    table = VectorTable([Shard(ids, {"look": texts, "text": texts}, ids[:0])])
    view = SimpleNamespace(table=table, pool=Pool(table.take(np.arange(100))), memo=lambda _, compute: compute())
    sense = Sense(view, {"wanted": texts[150].astype(np.float32)}, "leather")
    fits = sense.fit_of_rows(np.arange(200))
    assert fits.argmax() == 150
    np.testing.assert_allclose(fits[:100], sense.fit(view.pool, view.pool.aspects), rtol=1e-4)
