import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from moodloop.imaging import MAX_BYTES, ImageError, decode
from tests.imaging.scenes import png, psd, saved

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (40, 48, 3), np.uint8))
FILES = {name: saved(NOISE, name) for name in ["JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF"]} | {
    "progressive JPEG": saved(NOISE, "JPEG", progressive=True),
    "compressed TIFF": saved(NOISE, "TIFF", compression="tiff_lzw"),
    "animated GIF": saved(NOISE, "GIF", save_all=True, append_images=[NOISE.rotate(180)]),
    "PSD": psd(NOISE),
    "16-bit PSD": psd(NOISE, 16),
}


def refusal(data):
    with pytest.raises(ImageError) as caught:
        decode(data)
    return caught.value


def test_an_empty_file_is_named_as_such():
    assert refusal(b"").reason == "EMPTY_FILE"


@pytest.mark.parametrize(
    "data",
    [
        b"BMW price list, spring edition",
        b"%!PS-Adobe-3.0 EPSF-3.0\n",
        saved(NOISE, "PPM"),
        saved(NOISE, "ICO"),
    ],
    ids=["text", "EPS", "PPM", "ICO"],
)
def test_other_formats_are_not_opened(data):
    assert refusal(data).reason == "NOT_AN_IMAGE"


def test_a_saved_error_page_is_recognized():
    assert "web page" in str(refusal(b"<!DOCTYPE html><title>404</title>"))


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_anywhere_is_refused_as_truncated(name):
    data = FILES[name]
    for length in [20, 30, 100, len(data) // 2, len(data) * 9 // 10, len(data) - 4]:
        assert refusal(data[:length]).reason == "TRUNCATED_IMAGE", length


def test_a_heic_cut_short_is_refused_as_truncated():
    data = b"\0\0\0\x10ftypheic\0\0\0\0" + b"\0\0\x10\0mdat" + bytes(100)
    assert refusal(data).reason == "TRUNCATED_IMAGE"


@pytest.mark.parametrize("name", FILES)
def test_bytes_after_the_image_do_no_harm(name):
    assert decode(FILES[name] + b"a phone's own trailer").width == 48


def test_a_whole_file_with_garbled_pixels_is_damaged():
    data = FILES["PNG"]
    assert refusal(data[:41] + b"\xff" * 50 + data[91:]).reason == "DAMAGED_IMAGE"


@pytest.mark.parametrize("size", [(15_812, 15_812), (30_000, 30_000), (1, 200_000_000)])
def test_too_many_pixels_are_refused_from_the_header_alone(size):
    assert refusal(png(*size, depth=8, color_type=2, rows=[])).reason == "IMAGE_TOO_LARGE"


def test_too_many_bytes_are_refused():
    assert str(refusal(bytes(MAX_BYTES + 1))) == "the file is larger than 200 MB. Export it at a smaller size."


def test_an_image_just_under_the_limit_goes_in():
    picture = decode(png(15_808, 15_808, depth=1, color_type=0, rows=[bytes(1976)] * 15_808), 64)
    assert (picture.width, picture.rgb.shape, picture.rgb.max()) == (15_808, (64, 64, 3), 0)


def test_an_error_survives_being_copied():
    error = copy.copy(refusal(b""))
    assert (error.reason, str(error)) == ("EMPTY_FILE", "the file is empty. Export or download it again.")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(FILES)), st.dictionaries(st.integers(0, 400), st.integers(0, 255), max_size=4))
def test_a_corrupted_file_gives_a_picture_or_an_image_error(name, changes):
    data = bytearray(FILES[name])
    for at, value in changes.items():
        data[at] = value
    try:
        picture = decode(bytes(data), 32)
    except ImageError as error:
        assert str(error).endswith(".")
    else:
        assert picture.rgb.dtype == np.uint8
        assert 1 <= min(picture.rgb.shape[:2]) <= max(picture.rgb.shape[:2]) <= 32
