"""The figures, as SVG. One panel is as wide as a phone, or as a paper's column."""

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from grs_rl.comparison.curves import VALIDATION_SCORES, Curve, band, reward_of, run_log
from grs_rl.comparison.measures import measure_name
from grs_rl.comparison.results import Row

_STYLE: Any = {
    "text.parse_math": False,  # A dollar sign in a system's name is just a dollar sign.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "font.size": 9,
    "svg.hashsalt": "grs-rl",
}
_WIDTH, _HEIGHT, _LEGEND_LINE = 3.9, 2.7, 0.2
_POINTS = 50
"""A longer curve is smoothed to about this many."""
_LABEL_LETTERS = 44
_PALE = 0.28


@dataclass(frozen=True)
class Plot:
    file: str
    title: str
    svg: str
    caption: str = ""


@dataclass(frozen=True)
class Swept:
    key: str
    values: Sequence[str]

    @property
    def labels(self) -> list[str]:
        return [f"{self.key.rpartition('.')[2]}={value}" for value in self.values]


@matplotlib.rc_context(_STYLE)
def quality_against_cost(rows: Sequence[Row], measure: str | None) -> list[Plot]:
    """A row's colour comes from its place among `rows`, here and in the learning curves."""
    timed = {at: row for at, row in enumerate(rows) if "seconds" in row.metrics}
    if not timed:
        return []
    tested = rows[0].resamples
    quality = measure if measure and measure in tested else next(iter(tested), "fkgl")
    figure, [axes] = _panels(1, legend=len(timed))
    marks = {}
    for at, row in timed.items():
        point = (row.metrics["seconds"], row.metrics[quality])
        [marks[row.name]] = axes.plot(*point, "os^D"[at % 4], color=f"C{at}")
        if ends := row.interval(quality):
            axes.vlines(point[0], ends[0], ends[1], color="0.75", zorder=0)
    axes.set(xscale="log", xlabel="seconds a sentence", ylabel=measure_name(quality))
    axes.margins(0.2)
    low, high = axes.get_xlim()
    axes.set_xlim(min(low, high / 3), max(high, low * 3))  # Wide enough to hold a tick.
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    ticks = (1, 2, 5) if high / low < 50 else (1,)
    axes.xaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=ticks))
    _legend(figure, marks)
    caption = ["Bars are 95% intervals."] * bool(rows[0].interval(quality))
    if untimed := [row.name for at, row in enumerate(rows) if at not in timed]:
        caption.append(f"Left out, because we did not run and time them: {', '.join(untimed)}.")
    return [Plot("cost.svg", "Quality against cost", _svg(figure), " ".join(caption))]


def learning_curves(groups: Mapping[str, Sequence[Path]]) -> list[Plot]:
    """A plot for each measure, with a line for each group of run folders that is not empty."""
    logs = {name: list(map(run_log, runs)) for name, runs in groups.items()}
    logged = {key for own in logs.values() for log in own for key in log}
    plots = []
    for key in (*VALIDATION_SCORES, *(("reward", "kl") if "reward" in logged else ("loss",))):
        found = {name: [log[key] for log in own if key in log] for name, own in logs.items()}
        scales: dict[str, list[str]] = {}
        for name in filter(found.__getitem__, found):
            scale = reward_of(groups[name][0]) if key.endswith("reward") else ""
            scales.setdefault(scale, []).append(name)
        for number, names in enumerate(scales.values(), start=1):
            plot = _learning_curve(key, {n: own if n in names else [] for n, own in found.items()})
            plots.append(_one_of_several(plot, number, names) if len(scales) > 1 else plot)
    return plots


def _one_of_several(plot: Plot, number: int, names: Sequence[str]) -> Plot:
    return Plot(
        plot.file.replace(".svg", f"-{number}.svg"),
        f"{plot.title} of {', '.join(names)}",
        plot.svg,
        f"{plot.caption} Runs that learned another reward have another plot.",
    )


@matplotlib.rc_context(_STYLE)
def _learning_curve(key: str, groups: Mapping[str, Sequence[Curve]]) -> Plot:
    window = math.ceil(max(len(run) for runs in groups.values() for run in runs) / _POINTS)
    figure, [axes] = _panels(1, legend=sum(map(bool, groups.values())) + (window > 1))
    lines = {}
    for at, (name, runs) in enumerate(groups.items()):
        if not runs:
            continue
        colour = f"C{at}"
        # Paled rather than see-through, since thousands of strokes would add up and hide the mean.
        pale = tuple(1 - _PALE * (1 - channel) for channel in to_rgb(colour))
        for run in runs:
            axes.plot(list(run), list(run.values()), color=pale, linewidth=0.6, zorder=0)
        shown = band(runs, window)
        if len(runs) > 1:
            edges = (shown.mean - shown.deviation, shown.mean + shown.deviation)
            axes.fill_between(shown.steps, *edges, color=colour, alpha=0.18, linewidth=0)
        style = "." * (len(shown.steps) < 15) + ("-", "--", ":")[at // 10 % 3]
        [lines[name]] = axes.plot(shown.steps, shown.mean, style, color=colour, zorder=3)
    axes.set(xlabel="step", ylabel=measure_name(key))
    axes.xaxis.set_major_locator(matplotlib.ticker.MaxNLocator(5, integer=True, min_n_ticks=1))
    _legend(figure, lines, f"means of {window} points; raw values behind" if window > 1 else None)
    several = any(len(runs) > 1 for runs in groups.values())
    sentences = {
        f"Each point is the mean of {window} logged values.": window > 1,
        "Lines are means over seeds, and bands one standard deviation.": several,
        "Faint lines are each run's raw values.": several or window > 1,
    }
    caption = " ".join(text for text, holds in sentences.items() if holds) or "Not smoothed."
    return Plot(
        f"curve-{_stem(key)}.svg", f"Learning curve: {measure_name(key)}", _svg(figure), caption
    )


def trade_offs(swept: Swept, rows: Sequence[Row], keys: Sequence[str], stem: str) -> list[Plot]:
    """A plot for each measure, against the swept value."""
    caption = "Bars are one standard deviation over seeds." if rows[0].deviations else ""
    return [
        Plot(
            f"{stem}-{_stem(key)}.svg",
            f"Trade-off: {measure_name(key)}",
            side_by_side(swept, rows, [key]),
            caption,
        )
        for key in keys
    ]


@matplotlib.rc_context(_STYLE)
def side_by_side(swept: Swept, rows: Sequence[Row], keys: Sequence[str]) -> str:
    figure, panels = _panels(len(keys))
    points = list(zip(swept.values, rows, strict=True))
    try:
        points, line = sorted(points, key=lambda point: float(point[0])), "-"
    except ValueError:  # Words have no order for a line to follow.
        line = ""
    places, labels = range(len(rows)), [_short(value, 20) for value, _ in points]
    crowded = max(map(len, labels)) * len(labels) > 36
    for axes, key in zip(panels, keys, strict=True):
        scores = [row.metrics[key] for _, row in points]
        spread = [row.deviations.get(key, 0.0) for _, row in points]
        axes.errorbar(places, scores, spread, fmt=f"o{line}", color="0.15", ecolor="0.6")
        axes.set_xticks(places, labels, rotation=30 * crowded, ha="right" if crowded else "center")
        axes.set(ylabel=measure_name(key))
    figure.supxlabel(_short(swept.key, _LABEL_LETTERS), fontsize="medium")
    return _svg(figure)


def _panels(count: int, legend: int = 0) -> tuple[Figure, list[Axes]]:
    figure = Figure((_WIDTH * count, _HEIGHT + _LEGEND_LINE * legend), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def _legend(figure: Figure, marks: Mapping[str, Artist], title: str | None = None) -> None:
    labels = [_short(name, _LABEL_LETTERS) for name in marks]
    figure.legend(
        list(marks.values()), labels, loc="outside lower center", title=title, frameon=False
    )


def _short(text: str, most: int) -> str:
    """Names mostly differ at their ends."""
    return text if len(text) <= most else f"…{text[1 - most :]}"


def _stem(key: str) -> str:
    return key.replace("/", "-")


def _svg(figure: Figure) -> str:
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()
