"""Why a file cannot be used as an image."""

from moodloop.imaging.limits import MAX_BYTES, MAX_PIXELS, MAX_SIDE


class ImageError(Exception):
    """A refused file: `reason` is for programs, and the message gives the cause and the way out."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def empty_file() -> ImageError:
    return ImageError("EMPTY_FILE", "the file is empty. Export or download it again.")


def web_page() -> ImageError:
    return ImageError("NOT_AN_IMAGE", "the file is a web page, not an image. Download the image itself.")


def not_an_image() -> ImageError:
    return ImageError(
        "NOT_AN_IMAGE",
        "the file is not a JPEG, PNG, WebP, TIFF, GIF, BMP, AVIF, HEIC or PSD image. Export it as one of these.",
    )


def truncated_image() -> ImageError:
    return ImageError("TRUNCATED_IMAGE", "the file ends in the middle of the image. Export or download it again.")


def damaged_image(format_name: str) -> ImageError:
    return ImageError(
        "DAMAGED_IMAGE",
        f"the file is damaged, or is a kind of {format_name} that cannot be read. Export it again as a JPEG or PNG.",
    )


def too_many_bytes() -> ImageError:
    return ImageError(
        "IMAGE_TOO_LARGE", f"the file is larger than {MAX_BYTES // 10**6} MB. Export it at a smaller size."
    )


def too_long() -> ImageError:
    return ImageError(
        "IMAGE_TOO_LARGE", f"the image is more than {MAX_SIDE:,} pixels long. Export it at a smaller size."
    )


def too_many_pixels() -> ImageError:
    return ImageError(
        "IMAGE_TOO_LARGE",
        f"the image is larger than {MAX_PIXELS // 10**6} megapixels. Export it at a smaller size.",
    )
