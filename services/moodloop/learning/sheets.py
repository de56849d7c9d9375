"""Sample sheets."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging import Picture, thumbnail
from moodloop.imaging.picture import Pixels

_GAP = 8
# A sheet of this size fits in one gRPC message.
_LONGEST_SIDE = 2048


def sample_sheet(rows: Sequence[Sequence[Pixels]]) -> bytes:
    """Return a JPEG of H×W×3 pictures, each in the middle of its cell."""
    heights = [max(len(picture) for picture in row) + _GAP for row in rows]
    columns = range(max(map(len, rows)))
    widths = [max(row[column].shape[1] for row in rows if column < len(row)) + _GAP for column in columns]
    sheet = np.full((sum(heights), sum(widths), 3), 255, np.uint8)
    for index, row in enumerate(rows):
        for column, picture in enumerate(row):
            height, width = picture.shape[:2]
            top = sum(heights[:index]) + (heights[index] - height) // 2
            left = sum(widths[:column]) + (widths[column] - width) // 2
            sheet[top : top + height, left : left + width] = picture
    return thumbnail(Picture(sheet, None, sum(widths), sum(heights), "image/jpeg"), _LONGEST_SIDE).data
