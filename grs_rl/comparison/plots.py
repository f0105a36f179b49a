"""The report's pictures, as SVG."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grs_rl.comparison.results import Row

_STYLE: Any = {
    "text.parse_math": False,  # A dollar sign in a system's name is just a dollar sign.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "font.size": 9,
    "svg.hashsalt": "grs-rl",
}
_SMOOTHING = 10


@matplotlib.rc_context(_STYLE)
def quality_against_cost(rows: Sequence[Row]) -> bytes | None:
    timed = [row for row in rows if row.outputs and "seconds" in row.metrics]
    if not timed:
        return None
    quality = next(key for key in ("sari", "reward", "fkgl") if key in timed[0].metrics)
    figure, [axes] = _panels(1)
    for row in timed:
        point = (row.metrics["seconds"], row.metrics[quality])
        axes.plot(*point, "o")
        if row.interval:
            axes.vlines(point[0], row.interval[0], row.interval[1], color="0.75", zorder=0)
        axes.annotate(row.name, point, xytext=(5, 4), textcoords="offset points")
    axes.set(xscale="log", xlabel="seconds a sentence", ylabel=quality.upper())
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.xaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=(1, 2, 5)))
    axes.margins(0.2)
    return _svg(figure)


@matplotlib.rc_context(_STYLE)
def learning_curves(curves: Mapping[str, Sequence[Mapping[str, float]]]) -> bytes | None:
    wanted = ("reward", "kl", "validation/sari")
    keys = [
        key for key in wanted if any(key in line for lines in curves.values() for line in lines)
    ]
    if not curves:
        return None
    figure, panels = _panels(len(keys or ["loss"]))
    for axes, key in zip(panels, keys or ["loss"], strict=True):
        window = 1 if key.startswith("validation") else _SMOOTHING
        for name, lines in curves.items():
            steps = [line["step"] for line in lines if key in line]
            values = [line[key] for line in lines if key in line]
            recent = (values[max(0, at + 1 - window) : at + 1] for at in range(len(values)))
            axes.plot(
                steps, [sum(v) / len(v) for v in recent], label=name, marker="." * (window == 1)
            )
        axes.set(xlabel="step", ylabel=key)
    panels[0].legend(frameon=False)
    return _svg(figure)


@matplotlib.rc_context(_STYLE)
def trade_off(key: str, values: Sequence[str], rows: Sequence[Row]) -> bytes:
    """Each measure against the swept value."""
    wanted = ("sari", "fkgl", "length", "reward", "entailed")
    names = [name for name in wanted if name in rows[0].metrics]
    figure, panels = _panels(len(names))
    for axes, name in zip(panels, names, strict=True):
        axes.plot(values, [row.metrics[name] for row in rows], "o-")
        axes.set(ylabel=name)
    figure.supxlabel(key)
    return _svg(figure)


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(max(5, 3.2 * count), 2.8), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def _svg(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()
