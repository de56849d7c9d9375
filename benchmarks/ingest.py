"""Time an ingest through the client, beside a plain script and through Triton."""

import multiprocessing
import os
import shutil
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.setting import images_in, parser, running_stack
from moodloop.cli.laptop.processes import Child, Group, free_ports
from tests.stacks.base import MOODLOOP
from tests.stacks.servers import triton_command

_BASELINE_FILES = 640


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--triton", action="store_true", help="also through Triton (scripts/install-tools)")
    options = arguments.parse_args()
    files = images_in(options)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        baseline = process.submit(baseline_rate, files[:_BASELINE_FILES]).result()
    print(f"baseline    {baseline:6.1f} images/s")
    with running_stack() as stack:
        rate = measure(stack, files, baseline)
    if options.triton:
        with through_triton() as stack:
            print(f"through Triton, {measure(stack, files, baseline) / rate:.0%} of the in-process rate")


def baseline_rate(files):
    from benchmarks.baseline_ingest import describe

    return len(files) / describe(files)[2]


def measure(stack, files, baseline):
    client = stack.client()
    with tempfile.TemporaryDirectory() as folder, peak_memory(stack) as peaks:
        # The first call loads the model, which the baseline is not timed on either.
        client.describe(files[0], aspects=True)

        def timed(numbers):
            for number in numbers:
                shutil.copyfile(files[number], Path(folder, f"{number}{files[number].suffix}"))
            started = time.perf_counter()
            client.ingest(folder, "benchmark")
            return time.perf_counter() - started

        rate = (len(files) - 10) / timed(range(10, len(files)))
        ten_more = timed(range(10))
    print(f"moodloop    {rate:6.1f} images/s, {rate / baseline:.1f}x; largest process {max(peaks) / 1e6:,.0f} MB")
    print(f"ten more    {ten_more:6.2f} s, in a folder of {len(files):,}")
    return rate


@contextmanager
def peak_memory(stack):
    processes = [psutil.Process(), psutil.Process(stack.process.pid), *stack.children()]
    peaks, done = [0], threading.Event()

    def watch():
        while not done.wait(0.25):
            with suppress(psutil.NoSuchProcess):
                peaks.append(max(process.memory_info().rss for process in processes))

    threading.Thread(target=watch).start()
    try:
        yield peaks
    finally:
        done.set()


@contextmanager
def through_triton():
    port, metrics_port = free_ports(2)
    with tempfile.TemporaryDirectory() as scratch, Group(Path(scratch, "logs")) as group:
        repository = Path(scratch, "models")
        Child(group, "triton", triton_command(repository, port, metrics_port))
        triton = {"triton_repository": repository, "triton_backend": "python", "triton_instances": os.cpu_count()}
        with running_stack(triton_address=f"127.0.0.1:{port}", **triton) as stack:
            sync = Child(group, "sync", [*MOODLOOP, "models", "sync"], stack.deployment_environment())
            while not any(repository.glob("*/config.pbtxt")) and sync.process.poll() is None:
                time.sleep(0.1)
            time.sleep(10)
            yield stack


if __name__ == "__main__":
    main()
