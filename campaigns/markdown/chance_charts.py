"""A chart of the chance of victory. Its figures are in the text, so it goes wherever the text does.

It is a fenced block called `chance`: percentages in order, with brackets round the two of the turning point.
"""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

NAME = "chance"
_PERCENT = r"(?:100|[0-9]{1,2})"
_FIGURES = re.compile(rf"((?:{_PERCENT} ){{0,60}})\[({_PERCENT}) ({_PERCENT})\]((?: {_PERCENT}){{0,60}})")
_LEFT, _WIDTH, _TOP, _HEIGHT = 38, 274, 8, 80


def as_markdown(earlier: Sequence[int], turn: tuple[int, int], later: Sequence[int]) -> str:
    figures = " ".join([*map(str, earlier), f"[{turn[0]} {turn[1]}]", *map(str, later)])
    return f"```{NAME}\n{figures}\n```"


def chance_charts_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("block", "chance_charts", _find_charts)
    parser.add_render_rule("chance_chart", _render)


def _find_charts(state: StateCore) -> None:
    """A block that isn't such figures stays a block of code."""
    for token in state.tokens:
        is_named = token.type == "fence" and token.info.strip() == NAME
        if is_named and (found := _FIGURES.fullmatch(" ".join(token.content.split()))):
            chances = [int(one) for one in " ".join(found.groups()).split()]
            token.type, token.meta = "chance_chart", {"chances": chances, "turn": len(found[1].split())}


def _render(renderer: Any, tokens: Any, place: int, *others: Any) -> str:
    chances, turn = tokens[place].meta["chances"], tokens[place].meta["turn"]
    xs = [round(_LEFT + _WIDTH * step / (len(chances) - 1)) for step in range(len(chances))]
    points = [f"{x},{_y(chance)}" for x, chance in zip(xs, chances, strict=True)]
    grid = "".join(
        f'<path d="M{_LEFT} {_y(level)}h{_WIDTH}"/><text x="{_LEFT - 7}" y="{_y(level) + 4}">{level}%</text> '
        for level in (100, 50, 0)
    )
    label = (
        f"The party’s chance of victory began at {chances[0]}%, went from {chances[turn]}% to {chances[turn + 1]}%"
        f" at the turning point, and ended at {chances[-1]}%."
    )
    return (
        f'<figure class="chance-chart"><svg viewBox="0 0 320 96" role="img" aria-label="{label}">{grid}'
        f'<polyline points="{" ".join(points)}"/><polyline class="turn" points="{points[turn]} {points[turn + 1]}"/>'
        f'<circle cx="{xs[turn + 1]}" cy="{_y(chances[turn + 1])}" r="4.5"/></svg>'
        "<figcaption>The chance of victory through the fight. The dot is the turning point.</figcaption></figure>\n"
    )


def _y(chance: int) -> int:
    return round(_TOP + _HEIGHT * (100 - chance) / 100)
