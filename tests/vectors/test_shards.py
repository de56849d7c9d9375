import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from moodloop.embedding.compaction import run_to_merge
from moodloop.runtime.vector_sets import ShardFile
from moodloop.vectors import Shard, VectorTable, indexed, read_shard, shard_bytes, to_numbers, to_uid

IDS = [0, 1, 2, 2**53 + 1, 2**64 - 1]


def shard(changes):
    rows = {number: value for number, value in changes.items() if value is not None}
    aspects = {"look": np.array([[value, -value] for value in rows.values()], np.float16)} if rows else {}
    return Shard(to_numbers(map(to_uid, rows)), aspects, to_numbers(map(to_uid, changes.keys() - rows.keys())))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from(IDS), st.none() | st.integers(0, 99))), st.integers(0, 5))
def test_the_last_change_wins_however_shards_are_merged(history, cut):
    expected = {
        n: value for n, value in {k: v for step in history for k, v in step.items()}.items() if value is not None
    }
    shards = [shard(changes) for changes in history]
    table = VectorTable([*shards[:cut], VectorTable(shards[cut:]).merged()])
    assert table.ids.tolist() == sorted(expected)
    rows = table.rows_of(np.array(IDS, np.uint64))
    assert {
        n: table.take(np.array([row]))["look"][0, 0] for n, row in zip(IDS, rows, strict=True) if row >= 0
    } == expected


def test_a_shard_is_a_plain_safetensors_file(tmp_path):
    (path := tmp_path / "shard").write_bytes(shard_bytes(shard({2**64 - 1: 7, 2: None})))
    assert safetensors.numpy.load_file(path)["aspects/look"].tolist() == [[7, -7]]
    mapped = read_shard(path)
    assert (mapped.ids.tolist(), mapped.removed.tolist()) == ([2**64 - 1], [2])
    assert mapped.aspects["look"].tolist() == [[7, -7]]


def test_a_shard_of_a_later_format_is_not_misread(tmp_path):
    safetensors.numpy.save_file({"ids": np.zeros(1, np.uint64)}, tmp_path / "shard", {"format": "99"})
    with pytest.raises(ValueError, match="format 99"):
        read_shard(tmp_path / "shard")


def test_the_index_finds_nearly_all_the_true_neighbors_in_every_kind_of_shard(tmp_path):
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(40, 16))[rng.integers(40, size=9000)] + 0.3 * rng.normal(size=(9000, 16))
    ids = np.arange(9000, dtype=np.uint64)
    shards = []
    for number, part in enumerate([slice(5000), slice(5000, 8500), slice(8500, None)]):
        (path := tmp_path / str(number)).write_bytes(
            shard_bytes(indexed(Shard(ids[part], {"look": vectors[part]}, ids[:0])))
        )
        shards.append(read_shard(path))
    table = VectorTable([*shards, Shard(ids[:0], {}, ids[:1])])
    found = table.near("look", vectors[:30], 11)
    exact = np.argsort(((vectors[:30, None] - vectors[1:]) ** 2).sum(axis=2))[:, :10]
    assert [bool(shard.indexes) for shard in shards] == [True, True, False]
    assert np.mean([np.isin(true, rows).mean() for true, rows in zip(exact, found, strict=True)]) > 0.9


def test_compaction_keeps_shards_few_and_rewrites_each_row_only_a_few_times():
    files, rewritten = (), 0
    for number in range(2000):
        files += (ShardFile(str(number), 64),)
        if run := run_to_merge(files):
            rewritten += (rows := sum(file.rows for file in run))
            files = (*files[: -len(run)], ShardFile(f"merged {number}", rows))
        assert len(files) < 25
    assert rewritten / (2000 * 64) < 8
