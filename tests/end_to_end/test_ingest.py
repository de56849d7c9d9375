import io
import os
import threading

import httpx
import numpy as np
import pytest
from PIL import Image

from moodloop import MoodloopError
from tests.stacks.base import refusal


def statuses(report):
    return {file.source: file.status for file in report.files}


def designs(report):
    return {file.source: file.design for file in report.files}


def proposed(client, catalog):
    return {proposal.design for proposal in client.start_session(catalog).propose(100)}


def test_every_file_gets_a_status_and_bad_ones_stop_nothing(client, photos):
    folder = photos({"a.jpg": 0, "spring/été 香水.JPG": 1, "spring/z copy.png": 0, "no-extension": 2, "._a.jpg": 3})
    (folder / "cut.jpg").write_bytes((folder / "a.jpg").read_bytes()[:2000])
    (folder / "cut again.jpg").write_bytes((folder / "cut.jpg").read_bytes())
    for name, text in {"empty.png": "", "notes.txt": "x", "LICENSE": "MIT", "logo.svg": "<svg/>"}.items():
        (folder / name).write_text(text)
    with (folder / "huge.tif").open("wb") as file:
        file.truncate(200_000_001)
    (folder / "dangling.jpg").symlink_to("nowhere")
    (folder / "spring/loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.jpg")

    report = client.ingest(folder, catalog="spring")

    refused = ["cut.jpg", "cut again.jpg", "empty.png", "logo.svg", "huge.tif", "dangling.jpg", "pipe.jpg"]
    assert statuses(report) == {
        **dict.fromkeys(["a.jpg", "spring/été 香水.JPG", "no-extension"], "added"),
        "spring/z copy.png": "duplicate",
        **dict.fromkeys(["._a.jpg", "notes.txt", "LICENSE"], "ignored"),
        **dict.fromkeys(refused, "refused"),
    }
    reasons = {file.source: file.reason for file in report.files}
    assert "ends in the middle" in reasons["cut.jpg"] and "200 MB" in reasons["huge.tif"]
    assert designs(report)["spring/z copy.png"] == designs(report)["a.jpg"]
    assert proposed(client, "spring") == set(designs(report).values()) - {None}


def test_a_second_ingest_sends_and_describes_only_the_new_files(client, photos):
    first = client.ingest(photos(range(30)), "spring")
    totals = {}
    second = client.ingest(
        photos(range(30, 33)), "spring", progress=lambda step, _, total: totals.update({step: total})
    )
    assert second.counts == {"duplicate": 30, "added": 3}
    assert (totals["Uploading"], totals["Describing"]) == (3, 3)
    assert designs(first).items() <= designs(second).items()


@pytest.mark.parametrize("step", ["Uploading", "Describing"])
def test_an_interrupted_ingest_resumes(client, bottle_folder, step):
    def interrupt(current, done, _):
        if current == step and threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt
        if current == step and done == 210:
            raise RuntimeError("the network went away")

    with pytest.raises((KeyboardInterrupt, MoodloopError)):
        client.ingest(bottle_folder, "spring", progress=interrupt)
    report = client.ingest(bottle_folder, "spring")
    assert report.counts["added"] + report.counts["duplicate"] == 240
    assert [design.ready for design in client.list_designs("spring")] == [True] * 240


def test_two_ingests_of_one_folder_at_once_make_each_design_once(client, photos):
    folder, reports = photos(range(40)), []
    threads = [threading.Thread(target=lambda: reports.append(client.ingest(folder, "spring"))) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sum(report.counts["added"] for report in reports) == 40
    assert len(proposed(client, "spring")) == 40


def test_metadata_gives_ids_titles_and_attributes(client, photos):
    folder = photos({"a.jpg": 0, "same.jpg": 0, "b.jpg": 1})
    (folder / "Metadata.CSV").write_text("File;ID;Title;Price\na.jpg;A1;Night;12,50\nsame.jpg;A2;Day;\n")
    report = client.ingest(folder, "spring")
    assert report.counts == {"added": 3, "ignored": 1}
    night = client.find_design("spring", "A1")
    assert (night.title, night.source, dict(night.attributes)) == ("Night", "a.jpg", {"price": 12.5})
    assert client.find_design("spring", "DAY").id == "A2"
    assert client.find_design("spring", "b").name == designs(report)["b.jpg"]


def test_a_broken_table_is_refused_and_its_images_go_in(client, photos):
    (photos([0]) / "metadata.csv").write_text("sku,price\n1,2\n")
    assert statuses(client.ingest(photos([]), "spring")) == {"0.jpg": "added", "metadata.csv": "refused"}


def test_only_sync_applies_changes_and_removals(client, photos):
    folder = photos({"kept.jpg": 0, "changed.jpg": 1, "gone.jpg": 2, "moved.jpg": 3, "priced.jpg": 4, "spoiled.jpg": 5})
    (folder / "metadata.csv").write_text("file,id,price\nchanged.jpg,C,1\npriced.jpg,P,1\n")
    before = designs(client.ingest(folder, "spring"))
    client.update_design(before["priced.jpg"], attributes={"price": 1, "note": "mine"})
    photos({"changed.jpg": 6})
    (folder / "gone.jpg").unlink()
    (folder / "moved.jpg").rename(folder / "renamed.jpg")
    (folder / "metadata.csv").write_text("file,id,price\nchanged.jpg,C,1\npriced.jpg,P,2\n")
    (folder / "spoiled.jpg").write_bytes(b"")

    plain = client.ingest(folder, "spring")
    assert plain.counts == {"duplicate": 3, "refused": 2, "ignored": 1}
    assert client.get_design(before["priced.jpg"]).attributes["price"] == 1

    synced = client.ingest(folder, "spring", sync=True)
    assert synced.counts == {"duplicate": 1, "updated": 3, "removed": 1, "refused": 1, "ignored": 1}
    assert [file.design for file in synced.removed] == [before["gone.jpg"]]
    assert designs(synced)["renamed.jpg"] == before["moved.jpg"]
    assert dict(client.get_design(before["priced.jpg"]).attributes) == {"price": 2, "note": "mine"}
    changed = client.get_design(before["changed.jpg"])
    assert httpx.get(changed.image.original_url).content == (folder / "changed.jpg").read_bytes()
    assert proposed(client, "spring") == set(before.values()) - {before["gone.jpg"], None}


@pytest.mark.parametrize("files", [{}, {"README": "no extension"}, {"other.jpg": "not even an image"}])
def test_syncing_the_wrong_folder_deletes_nothing(client, photos, tmp_path, files):
    client.ingest(photos([0]), "spring")
    (wrong := tmp_path / "wrong").mkdir()
    for name, text in files.items():
        (wrong / name).write_text(text)
    assert refusal(client.ingest, wrong, "spring", sync=True) == "WRONG_FOLDER"
    assert client.get_catalog("spring").design_count == 1


@pytest.mark.parametrize("table", [b"file,id\n0.jpg,B\n1.jpg,B\n", b"file,id\n0.jpg,\xc9\n1.jpg,B\n"])
def test_a_mistake_in_the_metadata_stops_a_sync(client, photos, table):
    (photos([0, 1]) / "metadata.csv").write_text("file,id\n0.jpg,A\n1.jpg,B\n")
    client.ingest(photos([]), "spring")
    before = list(client.list_designs("spring"))
    (photos([]) / "metadata.csv").write_bytes(table)
    assert refusal(client.ingest, photos([]), "spring", sync=True) == "BAD_METADATA"
    assert list(client.list_designs("spring")) == before


def test_a_sync_keeps_the_designs_of_files_that_are_only_out_of_reach(client, photos, tmp_path):
    folder = photos({"a.jpg": 0, "b.jpg": 1, "shoot/c.jpg": 2})
    client.ingest(folder, "spring")
    (folder / "shoot").rename(tmp_path / "drive")
    (folder / "shoot").symlink_to(tmp_path / "unplugged")
    (folder / "b.jpg").rename(folder / ".b.jpg.icloud")
    (folder / "itself.jpg").symlink_to("itself.jpg")
    assert client.ingest(folder, "spring", sync=True).counts == {"duplicate": 1, "refused": 3}
    assert client.get_catalog("spring").design_count == 3


def test_an_edited_file_is_a_new_design_and_the_report_says_why(client, photos):
    client.ingest(photos({"a.jpg": 0}), "spring")
    [file] = client.ingest(photos({"a.jpg": 1}), "spring").files
    assert (file.status, file.notable) == ("added", True) and "sync" in file.reason


def test_a_subfolders_table_adds_to_the_one_above(client, photos):
    folder = photos({"spring/a.jpg": 0, "spring0/a.jpg": 1})
    (folder / "metadata.csv").write_text("file,id,price,color\nspring/a.jpg,A,5,red\n")
    (folder / "spring/metadata.csv").write_text("file,color\na.jpg,blue\n")
    client.ingest(folder, "spring")
    assert dict(client.find_design("spring", "A").attributes) == {"price": 5, "color": "blue"}


def test_a_file_rewritten_with_its_old_size_and_time_is_seen_as_changed(client, tmp_path, monkeypatch):
    monkeypatch.setattr("moodloop.client.folders._SETTLED_SECONDS", 0)
    path = tmp_path / "a.bmp"
    for color in ("red", "blue"):
        Image.new("RGB", (100, 100), color).save(path)
        os.utime(path, (1, 1))
        assert client.ingest(tmp_path, "spring").counts == {"added": 1}


def test_a_30_mb_photo_is_kept_as_uploaded_with_upright_thumbnails(client, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (3000, 4000, 3), np.uint8)
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.fromarray(noise).save(tmp_path / "photo.jpg", quality=99, subsampling=0, exif=turned)
    assert (tmp_path / "photo.jpg").stat().st_size > 30_000_000

    image = client.get_design(client.ingest(tmp_path, "spring").files[0].design).image

    assert (image.width, image.height) == (3000, 4000)
    assert httpx.get(image.original_url).content == (tmp_path / "photo.jpg").read_bytes()
    sizes = [
        Image.open(io.BytesIO(httpx.get(url).content)).size
        for url in (image.small_url, image.medium_url, image.large_url)
    ]
    assert sizes == [(144, 192), (384, 512), (960, 1280)]
