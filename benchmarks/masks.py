"""How well `find_object` finds products that are pasted onto cluttered grounds.

python -m benchmarks.masks OBJECTS_FOLDER GROUNDS_FOLDER [--quick] [--seed N]

The truth is the mask found in the product's own photo on white, so it shares that path's mistakes.
"""

import argparse
import io
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from moodloop.imaging import WORK_SIDE, ImageError, bounds, decode, find_object

SIZES = ((256, 192), (192, 256), (256, 256))
GRABCUT_SIDE = 128


def pictures_in(folder, rng):
    """Yield the folder's images in a shuffled order."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    for index in rng.permutation(len(files)):
        try:
            yield decode(files[index].read_bytes(), 2 * WORK_SIDE)
        except ImageError:
            continue


def cutouts(folder, count, rng):
    """Return up to `count` RGBA arrays, from the photos that show one whole object on a light ground."""
    found = []
    for picture in pictures_in(folder, rng):
        picture = picture.resized(WORK_SIDE)
        if np.median(picture.rgb[[0, 0, -1, -1], [0, -1, 0, -1]]) < 225:
            continue
        mask = find_object(picture).astype(np.uint8)
        # The outermost pixels are part white, and that fringe would give the outline away.
        mask = cv2.erode(mask, np.ones((3, 3), np.uint8))
        if 0.05 < mask.mean() < 0.85 and cv2.connectedComponents(mask)[0] == 2:
            found.append(np.dstack([picture.rgb, mask * 255])[bounds(mask)])
        if len(found) == count:
            break
    return found


def noise(rng, size, across, down=None):
    """Return H×W×1 smooth noise of unit spread, with features `across` by `down` pixels."""
    cells = rng.normal(size=(int(size[1] / (down or across)) + 2, int(size[0] / across) + 2))
    return cv2.resize(cells, size, interpolation=cv2.INTER_CUBIC)[..., None]


def paint(rng, saturation=35):
    return rng.uniform(50, 215) + rng.normal(0, saturation, 3)


def axes(rng, size):
    y, x = np.mgrid[: size[1], : size[0]][..., None]
    turn = rng.choice([0, np.pi / 2]) + rng.normal(0, 0.25)
    return x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)


def wood(rng, size):
    _, across = axes(rng, size)
    plank, place = np.divmod(across + 400, rng.uniform(30, 110))
    rings = np.sin(across * rng.uniform(0.4, 1.4) + 2 * noise(rng, size, 70, 40) + 5 * plank)
    tone = 1 + 0.1 * rng.normal(size=40)[plank.astype(int)] + 0.09 * rings + 0.04 * noise(rng, size, 2)
    color = rng.uniform(90, 215) * np.array([1, rng.uniform(0.66, 0.82), rng.uniform(0.38, 0.6)])
    return color * tone * np.where(place < 1.5, 0.5, 1)


def fabric(rng, size):
    along, across = axes(rng, size)
    period, folds = rng.uniform(1.5, 9), noise(rng, size, 35, 80)
    stripes = (np.sin(along / period + folds) > 0.3) * 0.5 + (np.sin(across / period) > 0.3) * rng.choice([0, 0.5])
    cloth = paint(rng) * (1 - stripes) + paint(rng) * stripes
    return cloth * (1 + 0.1 * folds + 0.06 * noise(rng, size, 1.3))


def mottle(rng, size):
    """Grass, gravel or carpet."""
    color = (np.array([85, 120, 50]), np.array([135, 128, 118]), paint(rng))[rng.integers(3)]
    grain = noise(rng, size, rng.uniform(1.5, 4), rng.uniform(2, 7))
    tint = np.dstack([noise(rng, size, 9) for _ in range(3)])
    return color * (1 + rng.uniform(0.1, 0.3) * grain + 0.08 * noise(rng, size, 30)) + 5 * tint


def room(rng, size):
    """A wall with things along it, more or less out of focus, above a floor or a desk."""
    width, height = size
    wall = np.ascontiguousarray(paint(rng, 12) * (1 + 0.05 * noise(rng, size, 120)))
    horizon = rng.uniform(0.35, 0.7) * height
    for _ in range(rng.integers(0, 9)):
        left, top = rng.integers(-30, width), rng.integers(-30, int(horizon))
        corner = int(left + rng.integers(10, 80)), int(top + rng.integers(20, 140))
        cv2.rectangle(wall, (int(left), int(top)), corner, paint(rng, 22).tolist(), cv2.FILLED)
    wall = cv2.GaussianBlur(wall, (0, 0), rng.uniform(0.7, 5))
    floor = wood(rng, size) if rng.random() < 0.5 else paint(rng, 12) * (1 + 0.03 * noise(rng, size, 3))
    y, x = np.mgrid[:height, :width][..., None]
    return np.where(y > horizon + rng.normal(0, 0.1) * (x - width / 2), floor, wall)


def crop_of(pictures):
    def crop(rng, size):
        rgb = pictures[rng.integers(len(pictures))].rgb
        scale = min(rgb.shape[1] / size[0], rgb.shape[0] / size[1]) * rng.uniform(0.5, 0.9)
        width, height = (max(1, int(side * scale)) for side in size)
        left, top = rng.integers(rgb.shape[1] - width + 1), rng.integers(rgb.shape[0] - height + 1)
        return cv2.resize(rgb[top : top + height, left : left + width], size, interpolation=cv2.INTER_AREA)

    return crop


def pasted(cutout, ground, rng):
    """Return the scene and the object's mask. It lies near the middle, a little turned, over a soft shadow."""
    height, width = ground.shape[:2]
    rows, columns = cutout.shape[:2]
    scale = rng.uniform(0.5, 0.85) * min(width / columns, height / rows)
    room_left = np.array([width - scale * columns, height - scale * rows])
    move = cv2.getRotationMatrix2D((columns / 2, rows / 2), rng.normal(0, 5), scale)
    move[:, 2] += np.array([width - columns, height - rows]) / 2 + rng.uniform(-0.3, 0.3, 2) * room_left
    layer = cv2.warpAffine(cutout, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpAffine(cutout[..., 3] / 255, move, (width, height))
    shadow = cv2.GaussianBlur(np.roll(alpha, (6, rng.integers(-6, 7)), (0, 1)), (0, 0), 4)
    ground = ground * (1 - rng.uniform(0.1, 0.5) * shadow[..., None])
    return ground + alpha[..., None] * (layer[..., :3] * rng.uniform(0.8, 1) - ground), alpha > 0.5


def photographed(scene, rng):
    size = scene.shape[1::-1]
    lit = scene * (1 + 0.05 * noise(rng, size, 200)) + rng.normal(0, 1.5, scene.shape)
    file = io.BytesIO()
    Image.fromarray(cv2.GaussianBlur(lit, (0, 0), 0.5).clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=90)
    return decode(file.getvalue())


def trials(objects, draw_ground, rng):
    """Yield each object's photo, its true mask, and a photo of the ground alone."""
    for cutout in objects:
        ground = draw_ground(rng, SIZES[rng.integers(len(SIZES))])
        scene, truth = pasted(cutout, ground, rng)
        yield photographed(scene, rng), truth, photographed(ground, rng)


def grabcut(picture):
    """The baseline: five rounds from a box that leaves out a twentieth on each side."""
    small = picture.resized(GRABCUT_SIDE).rgb
    height, width = small.shape[:2]
    box = width // 20, height // 20, width - 2 * (width // 20), height - 2 * (height // 20)
    cv2.setRNGSeed(0)
    labels = cv2.grabCut(small, None, box, None, None, 5, cv2.GC_INIT_WITH_RECT)[0]
    return cv2.resize((labels & 1) * 255, picture.rgb.shape[1::-1]) > 127


def iou(mask, truth):
    return (mask & truth).sum() / (mask | truth).sum()


def measure(photo, truth, bare):
    started = time.process_time()
    mask = find_object(photo)
    milliseconds = 1000 * (time.process_time() - started)
    overlap = iou(mask, truth)
    baselines = truth.mean(), iou(grabcut(photo), truth)
    return overlap, *baselines, overlap > 0.8, mask.all(), find_object(bare).all(), milliseconds


def print_row(name, results):
    ours, frame, baseline, good, given_up, bare, milliseconds = np.mean(results, axis=0)
    shares = f"{good:.0%} | {given_up:.0%} | {bare:.0%}"
    print(f"| {name} | {ours:.2f} | {frame:.2f} | {baseline:.2f} | {shares} | {milliseconds:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("objects", type=Path, help="photos of products on white")
    parser.add_argument("grounds", type=Path, help="pictures to crop grounds from")
    parser.add_argument("--quick", action="store_true", help="12 objects instead of 60")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(options.seed)
    objects = cutouts(options.objects, 12 if options.quick else 60, rng)
    pictures = list(pictures_in(options.grounds, rng))
    if not objects:
        parser.error(f"{options.objects} has no photo of one object on white.")
    if not pictures:
        parser.error(f"{options.grounds} has no images.")
    grounds = {"wood": wood, "fabric": fabric, "noise": mottle, "room": room, "pictures": crop_of(pictures)}
    print(f"{len(objects)} objects on each ground, seed {options.seed}\n")
    print("| Ground | IoU | Whole frame | GrabCut | IoU over 0.8 | Not found | Ground alone is all object | CPU ms |")
    print("| --- " * 8 + "|")
    everything = []
    for name, draw_ground in grounds.items():
        results = [measure(*trial) for trial in trials(objects, draw_ground, rng)]
        print_row(name, results)
        everything += results
    print_row("all", everything)


if __name__ == "__main__":
    main()
