"""Style transfer, recoloring and flankers."""

import os

# PyTorch reads this as it loads. Threads that spin while they wait make a draft on a busy machine four times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
