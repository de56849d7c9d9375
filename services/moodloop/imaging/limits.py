"""How large an image may be, and the size at which it is measured."""

MAX_BYTES = 200_000_000
MAX_PIXELS = 250_000_000
# Each row costs memory of its own, so a long enough thread of pixels would exhaust it.
MAX_SIDE = 1_000_000

# Half of a 512 px thumbnail, which a JPEG decoder delivers without resampling.
WORK_SIDE = 256
