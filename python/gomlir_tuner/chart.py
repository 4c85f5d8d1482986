"""Draws a search."""

from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gomlir_tuner.search import Result


def draw(results: list[Result], confirmed: float | None, path: Path) -> None:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    timed = {result.number: result.speedup for result in results if result.speedup}
    axes.axhline(1, color="#999", label="untuned")
    axes.scatter(list(timed), list(timed.values()), s=12, color="#2a7ab0", label="trial")
    axes.step(list(timed), list(accumulate(timed.values(), max)), where="post", color="#333", label="best so far")
    if rejected := [result.number for result in results if not result.speedup]:
        floor = min([1, *timed.values()])
        axes.scatter(rejected, [floor] * len(rejected), marker="x", color="#c8502d", label="thrown out")
    if confirmed:
        axes.axhline(confirmed, color="#3a9a4a", linestyle="--", label="in fresh paired runs")
    axes.set(xlabel="Trial", ylabel="Times as fast as untuned")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside upper center", ncols=5, frameon=False)
    figure.savefig(path, format="svg")
