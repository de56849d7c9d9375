import numpy as np
import pytest
from PIL import Image, ImageCms

from moodloop.imaging import WORK_SIDE, decode, find_object, palette
from tests.imaging.scenes import (
    BODY,
    CAP,
    as_ingested,
    flask,
    icc_profile,
    photo,
    png,
    press_profile,
    psd,
    saved,
)

ADOBE_RGB = icc_profile(b"RGB ", 2.2, [(0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)])


def center(data, max_side=None):
    rgb = decode(data, max_side).rgb
    return rgb[rgb.shape[0] // 2, rgb.shape[1] // 2].tolist()


@pytest.mark.parametrize("name", ["jpeg", "png", "webp", "tiff", "gif", "bmp", "avif"])
def test_every_format_gives_the_same_picture(name):
    picture = decode(saved(photo(flask()), name), 128)
    assert (picture.width, picture.height, picture.media_type) == (512, 512, f"image/{name}")
    assert (picture.rgb.shape, picture.alpha) == ((128, 128, 3), None)
    np.testing.assert_allclose(picture.rgb[[70, 34, 5], 64], [BODY, CAP, (255, 255, 255)], atol=4)


@pytest.mark.parametrize("depth", [8, 16])
def test_a_flattened_psd_is_read(depth):
    image = photo(flask())
    picture = decode(psd(image, depth))
    assert (picture.width, picture.media_type) == (512, "image/vnd.adobe.photoshop")
    np.testing.assert_array_equal(picture.rgb, image)


@pytest.mark.parametrize("name", ["GIF", "MPO", "PNG", "TIFF", "WEBP"])
def test_the_first_of_several_frames_is_the_picture(name):
    first, second = Image.new("RGB", (32, 32), BODY), Image.new("RGB", (32, 32), CAP)
    assert center(saved(first, name, save_all=True, append_images=[second])) == pytest.approx(BODY, abs=4)


@pytest.mark.parametrize("name", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "turn"),
    [
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (4, "FLIP_TOP_BOTTOM"),
        (5, "TRANSPOSE"),
        (6, "ROTATE_90"),
        (7, "TRANSVERSE"),
        (8, "ROTATE_270"),
    ],
)
def test_a_turned_camera_gives_an_upright_picture(name, orientation, turn):
    upright = Image.new("RGB", (64, 96), "white")
    upright.paste("black", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = decode(saved(upright.transpose(Image.Transpose[turn]), name, exif=exif), 48)
    assert (picture.width, picture.height) == (64, 96)
    np.testing.assert_allclose(picture.rgb, upright.reduce(2), atol=40)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_broken_metadata_does_not_cost_the_pixels():
    data = saved(Image.new("RGB", (8, 8), BODY), exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")
    assert center(data) == list(BODY)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_an_embedded_profile_is_applied(mode):
    image = Image.new("RGB", (8, 8), (159, 72, 61)).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert center(saved(image, icc_profile=ADOBE_RGB)) == pytest.approx(BODY, abs=3)


def test_a_gray_profile_is_applied():
    data = saved(Image.new("L", (8, 8), 128), icc_profile=icc_profile(b"GRAY", gamma=1))
    assert center(data) == pytest.approx([188] * 3, abs=1)


def test_cmyk_goes_through_its_profile_if_it_has_one():
    cyan = Image.new("CMYK", (64, 64), (255, 0, 0, 0))
    assert center(saved(cyan, "JPEG"), 24) == pytest.approx([0, 255, 255], abs=1)
    red, green, blue = center(saved(cyan, "JPEG", icc_profile=press_profile()), 24)
    assert red == pytest.approx(green, abs=2) == pytest.approx(blue, abs=2)
    assert green < 130


def test_a_profile_that_does_not_fit_the_pixels_is_ignored():
    assert center(saved(Image.new("RGB", (8, 8), BODY), icc_profile=press_profile())) == list(BODY)


def test_display_p3_without_a_profile_is_converted():
    data = saved(Image.new("RGB", (16, 16), (168, 78, 64)), "AVIF", quality=100)
    assert center(data.replace(b"nclx\0\x01", b"nclx\0\x0c")) == pytest.approx(BODY, abs=3)


def test_a_lab_tiff_shrinks_without_false_colors():
    stripes = np.tile(np.array([(150, 110, 110), (100, 130, 130)], np.uint8), (60, 30, 1))
    lab = ImageCms.profileToProfile(
        Image.fromarray(stripes),
        ImageCms.createProfile("sRGB"),
        ImageCms.createProfile("LAB"),
        outputMode="LAB",
    )
    for max_side in (30, 5):
        assert center(saved(lab, "TIFF"), max_side) == pytest.approx([126, 120, 120], abs=4)


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("PNG", np.uint16(0x6666)),
        ("TIFF", np.uint16(0x6666)),
        ("TIFF", np.int32(0x6666)),
        ("TIFF", np.float32(0.4)),
    ],
)
def test_deep_gray_is_rescaled_and_not_clipped(name, level):
    assert center(saved(Image.fromarray(np.full((40, 40), level)), name), 8) == [102] * 3


@pytest.mark.parametrize(
    ("depth", "color_type", "row", "transparent"),
    [
        (1, 0, b"\x80", b"\0\1"),
        (2, 0, b"\x90", b"\0\2"),
        (4, 0, b"\x73", b"\0\7"),
        (8, 0, b"\x70\x30", b"\0\x70"),
        (16, 0, b"\x70\x01\x70\x02", b"\x70\x01"),
        (8, 2, b"\1\2\3\4\5\6", b"\0\1\0\2\0\3"),
        (16, 2, b"\1\7\2\7\3\7" + bytes(6), b"\1\7\2\7\3\7"),
    ],
)
def test_a_transparent_color_becomes_alpha(depth, color_type, row, transparent):
    picture = decode(png(2, 1, depth, color_type, [row], transparent))
    assert picture.alpha.tolist() == [[0, 255]]
    assert picture.rgb[0, 0].tolist() == [255, 255, 255]


@pytest.mark.parametrize("name", ["PNG", "GIF", "WEBP", "TIFF"])
def test_what_is_under_the_alpha_never_shows(name):
    picture = decode(saved(flask(body="white", cap="white"), name, lossless=True), 100)
    assert (picture.alpha[0, 0], picture.alpha[50, 50]) == (0, 255)
    assert picture.rgb.min() >= 253


def test_opaque_alpha_is_dropped():
    assert decode(saved(Image.new("RGBA", (4, 4), BODY))).alpha is None


def test_a_large_image_shrinks_without_seams():
    ramp = Image.linear_gradient("L").resize((3001, 3001))
    picture = decode(saved(ramp, "BMP"), 256)
    np.testing.assert_allclose(picture.rgb[:, 100, 0], np.arange(256), atol=2)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_large_webp_keeps_its_profile_orientation_and_alpha(mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.new(mode, (5000, 4100), (159, 72, 61))
    image.paste((0,) * len(mode), (0, 0, 500, 500))
    picture = decode(saved(image, "WEBP", lossless=True, method=0, exif=exif, icc_profile=ADOBE_RGB), 100)
    assert (picture.width, picture.height, picture.alpha is None) == (4100, 5000, mode == "RGB")
    assert picture.rgb[50, 40].tolist() == pytest.approx(BODY, abs=3)
    assert picture.rgb[2, -2].tolist() == [0 if mode == "RGB" else 255] * 3


def test_a_picture_is_never_enlarged():
    picture = decode(saved(Image.new("RGB", (40, 30))), 100)
    assert picture.resized(100).rgb.shape == (30, 40, 3)
    smaller = picture.resized(20)
    assert (smaller.rgb.shape, smaller.width, smaller.height) == ((15, 20, 3), 40, 30)


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 1), (3, 700), (9, 9)])
@pytest.mark.parametrize(("name", "color"), [("PNG", BODY), ("JPEG", BODY), ("PNG", (*BODY, 250))])
def test_the_thinnest_pictures_can_be_measured(size, name, color):
    data = saved(Image.new("RGBA"[: len(color)], size, color), name)
    for picture in (decode(data, WORK_SIDE), as_ingested(data)):
        mask = find_object(picture)
        (swatch,) = palette(picture, mask)
        assert mask.all()
        assert list(bytes.fromhex(swatch.color[1:])) == pytest.approx(BODY, abs=7)
