import io

import numpy as np
from PIL import Image, ImageFilter, JpegImagePlugin

from moodloop.imaging import decode, thumbnail
from tests.imaging.scenes import CAP, flask, photo, saved


def test_an_opaque_picture_becomes_a_jpeg_with_full_color_resolution():
    small = thumbnail(decode(saved(photo(flask()).crop((0, 0, 384, 512)))), 192)
    image = Image.open(io.BytesIO(small.data))
    assert (small.media_type, image.format, image.size) == ("image/jpeg", "JPEG", (144, 192))
    assert JpegImagePlugin.get_sampling(image) == 0


def test_a_cutout_has_no_white_fringe_on_a_dark_page():
    cutout = Image.new("RGB", (512, 512), CAP)
    cutout.putalpha(flask().getchannel("A").filter(ImageFilter.GaussianBlur(3)))
    picture = decode(saved(cutout), 400)
    small = thumbnail(picture, 192)
    image = Image.open(io.BytesIO(small.data))
    page = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB")
    alpha = picture.resized(192).alpha
    assert small.media_type == "image/webp"
    np.testing.assert_array_equal(image.getchannel("A"), alpha)
    np.testing.assert_allclose(page, alpha[..., None] / 255 * CAP, atol=10)
