"""Drawn products, grounds and files for the imaging tests."""

import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from moodloop.imaging import WORK_SIDE, decode, find_object, thumbnail

BODY, CAP = (181, 71, 58), (39, 64, 107)
SIDE = 512


def flask(body=BODY, cap=CAP):
    """A cutout 160 wide and 320 tall, with black under its alpha."""
    cutout = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(cutout)
    draw.rounded_rectangle((176, 176, 335, 415), 20, fill=body)
    draw.rectangle((216, 96, 295, 175), fill=cap)
    return cutout


def mug():
    cutout = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(cutout)
    draw.ellipse((280, 180, 440, 360), outline=BODY, width=22)
    draw.rounded_rectangle((120, 140, 330, 415), 20, fill=BODY)
    return cutout


def ground(name):
    y, x = np.mgrid[:SIDE, :SIDE][..., None] / SIDE
    off_center = (x - 0.5) ** 2 + (y - 0.45) ** 2
    levels = {
        "white": 255,
        "gray": 215,
        "black": 0,
        "pink": np.array([240, 190, 200]),
        "sweep": 250 - 90 * y,
        "blown-out sweep": 280 - 70 * y,
        "diagonal": np.array([90, 160, 120]) + 40 * (x + y),
        "vignette": 245 - 260 * off_center,
        "spotlight": 30 + 170 * np.exp(-7 * off_center),
        "grainy": np.random.default_rng(0).normal(200, 5, (SIDE, SIDE, 3)),
    }[name]
    return Image.fromarray(np.broadcast_to(levels, (SIDE, SIDE, 3)).clip(0, 255).astype(np.uint8))


def clutter(name):
    random = np.random.default_rng(0)
    y, x = np.mgrid[:SIDE, :SIDE][..., None]

    def blotches(cells, bands=1):
        coarse = random.normal(size=(bands, cells, cells)).astype(np.float32)
        return np.dstack([Image.fromarray(band).resize((SIDE, SIDE), Image.Resampling.BICUBIC) for band in coarse])

    wood = np.array([190, 150, 95]) * (1 + 0.1 * np.sin(y / 3 + 2 * blotches(6)) + 0.1 * np.sin(y // 90 * 2))
    levels = {
        "wood": wood,
        "grass": np.array([85, 125, 50]) * (1 + 0.25 * blotches(110)),
        "gravel": 150 + 35 * blotches(70) + 3 * blotches(70, 3),
        "gingham": np.array([235, 235, 225]) - np.array([70, 30, 60]) * (x // 24 % 2 + y // 24 % 2),
        "wall and floor": np.where(y > 330, wood, 215 - x / 20),
        "wall and desk": np.where(y > 380, np.array([110, 125, 115]), 220),
        "blurred room": np.array([165, 165, 150]) + 30 * blotches(7) + 6 * blotches(7, 3),
    }[name]
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def photo(cutout, on="white", shadow=False):
    scene = ground(on) if isinstance(on, str) else on.copy()
    if shadow:
        shade = Image.new("L", scene.size)
        ImageDraw.Draw(shade).ellipse((120, 390, 430, 445), fill=100)
        scene.paste("black", mask=shade.filter(ImageFilter.GaussianBlur(12)))
    scene.paste(cutout, mask=cutout)
    return scene


def found(scene):
    return find_object(as_ingested(saved(scene, "JPEG", quality=85)))


def overlap(mask, cutout):
    truth = np.asarray(cutout.getchannel("A").reduce(2)) > 127
    return (mask & truth).sum() / (mask | truth).sum()


def saved(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def as_ingested(data):
    """The picture that is measured: a stored thumbnail, decoded again."""
    return decode(thumbnail(decode(data, 1280), 512).data, WORK_SIDE)


def png(width, height, depth, color_type, rows, transparent=b""):
    """A PNG of a kind that Pillow does not write."""
    chunks = [(b"IHDR", struct.pack(">IIBBxxx", width, height, depth, color_type))]
    chunks += [(b"tRNS", transparent)] if transparent else []
    chunks += [(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4) for kind, body in chunks
    )


def psd(image, depth=8):
    planes = np.asarray(image).transpose(2, 0, 1)
    header = struct.pack(">4sH6xHIIHH14x", b"8BPS", 1, 3, image.height, image.width, depth, 3)
    return header + (planes if depth == 8 else (planes.astype(np.uint16) * 256 + 128).astype(">u2")).tobytes()


def icc_profile(space, gamma, colorants=()):
    """A display profile for b"GRAY", or for b"RGB " with the XYZ of its three primaries."""

    def xyz(values):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(value * 65536) for value in values))

    curve = struct.pack(">4s4xIH2x", b"curv", 1, round(gamma * 256))
    tags = {b"wtpt": xyz((0.9642, 1, 0.8249))}
    tags |= dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"] if colorants else [b"kTRC"], curve)
    tags |= dict(zip([b"rXYZ", b"gXYZ", b"bXYZ"], map(xyz, colorants), strict=False))
    return _icc(b"mntr", space, b"XYZ ", tags)


def press_profile():
    """A CMYK profile for a press on which all ink, whatever its name, prints a neutral gray."""
    lightness = [255] + [128] * 15
    ramp = bytes(range(256))
    table = struct.pack(">4s4x3Bx9i", b"mft1", 4, 3, 2, 65536, 0, 0, 0, 65536, 0, 0, 0, 65536)
    table += ramp * 4 + b"".join(bytes([level, 128, 128]) for level in lightness) + ramp * 3
    return _icc(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})


def _icc(device, space, connection, tags):
    at, index = 132 + 12 * len(tags), b""
    for name, body in tags.items():
        index += struct.pack(">4sII", name, at, len(body))
        at += len(body)
    header = struct.pack(">I4xI4s4s4s12x4s88xI", at, 0x02100000, device, space, connection, b"acsp", len(tags))
    return header + index + b"".join(tags.values())
