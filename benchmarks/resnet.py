"""ResNet-50's features at 160 px, which stand in for the published systems' and judge ours."""

import hashlib

import numpy as np


def resnet_features(files, folder=None):
    """Return the raw features and the paper's color descriptors. They are kept in the folder, if there is one."""
    key = hashlib.sha256("\n".join(f"{file.name} {file.stat().st_size}" for file in files).encode()).hexdigest()
    kept = folder and folder / f"resnet-{key[:16]}.npz"
    if kept and kept.exists():
        return tuple(np.load(kept).values())
    # Importing PyTorch takes seconds, which a cached run can spare.
    from benchmarks.baseline_ingest import describe

    features, colors, _ = describe(files, 160)
    if kept:
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(kept, features, colors)
    return features, colors
