"""Bar charts as the shapes of an SVG."""

from typing import Any

from rules.common.scene import Chart

WIDTH, HEIGHT = 300, 60


def svg_shapes(chart: Chart) -> dict[str, Any]:
    step, tallest = WIDTH / len(chart.bars), max(share for _, share in chart.bars) or 1
    bars = [
        {
            "label": label,
            "share": share,
            "x": round(step * (place + 0.1), 1),
            "middle": round(step * (place + 0.5), 1),
            "width": round(step * 0.8, 1),
            "height": (height := round(HEIGHT * share / tallest, 1)),
            "y": round(HEIGHT - height, 1),
        }
        for place, (label, share) in enumerate(chart.bars)
    ]
    return {"title": chart.title, "note": chart.note, "bars": bars}
