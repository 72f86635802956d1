"""Draws speed ratios as bars. The picture brings its own background, so it reads on light and dark pages."""
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

WIDTH = 760
LEFT = 250  # Where bars start.
LONGEST = 440
TOP = 48
ROW = 28
INK = "#1f2328"


class Bar(NamedTuple):
    label: str
    ratio: float


def text(x: float, y: float, words: str, anchor: str = "start", weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-weight="{weight}">{escape(words)}</text>'


def draw_chart(bars: Sequence[Bar]) -> str:
    scale = LONGEST / max(1.0, *(bar.ratio for bar in bars))
    bottom = TOP + ROW * len(bars)
    height = bottom + 34
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
             f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="{INK}">',
             f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#f6f8fa"/>',
             text(LEFT, 28, "How many times as fast as the peer Sinew is", weight="bold")]
    for row, bar in enumerate(bars):
        y, length = TOP + ROW * row, bar.ratio * scale
        parts += [text(LEFT - 10, y + 15, bar.label, "end"),
                  f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="20" fill="#5b9bd5"/>',
                  text(LEFT + length + 6, y + 15, f"{bar.ratio:.1f}×", weight="bold")]
    parts += [f'<path d="M{LEFT + scale:.1f} {TOP - 6}V{bottom}" stroke="{INK}" stroke-dasharray="3 3"/>',
              text(LEFT + scale, bottom + 18, "1×: the peer", "middle"),
              "</svg>"]
    return "\n".join(parts) + "\n"
