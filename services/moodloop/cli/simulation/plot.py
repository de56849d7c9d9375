"""Draws a simulation's results."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

_COLORS = ("#d8442e", "#2f6690", "#3a9278", "#b58a2a", "#7d5ba6", "#8a8a8a")


def plot(results: Mapping[str, Mapping[str, Sequence[float | None]]], title: str, output: Path) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    figure.suptitle(title, parse_math=False)
    labels = {"likes": "Wanted designs among the 18", "auc": "AUC on held-out designs"}
    for axes, (measure, label) in zip(figure.subplots(1, 2), labels.items(), strict=True):
        for (method, result), color in zip(results.items(), _COLORS, strict=False):
            values = [float("nan") if value is None else value for value in result[measure]]
            width = 2.5 if method == "default" else 1.3
            axes.plot(
                range(1, len(values) + 1), values, "o-", color=color, label=method, linewidth=width, markersize=3.5
            )
        axes.set(xlabel="Round", ylabel=label, ylim=(0, 18) if measure == "likes" else (0.4, 1.01))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(output, dpi=150)
