"""Reads the project's Markdown: its code blocks, headings and links."""

import re
from collections import Counter, namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Block = namedtuple("Block", "language line lines")
Link = namedtuple("Link", "line target")


class Page:
    def __init__(self, path):
        self.path = path
        self.blocks = []
        self.prose = []  # Each line outside the blocks, with its number.
        block = None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.lstrip().startswith("```"):
                block = None if block else Block(line.strip("` "), number + 1, [])
                if block:
                    self.blocks.append(block)
            elif block:
                block.lines.append(line)
            else:
                self.prose.append((number, line))

    def code(self, language):
        return [block for block in self.blocks if block.language == language]

    def links(self):
        """Those to files and headings. Web addresses are left out."""
        return [Link(number, target) for number, line in self.prose
                for target in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]*`", "", line)) if "://" not in target]

    def anchors(self):
        """The names of the headings, as GitHub spells them."""
        names = Counter(re.sub(r"[^\w -]", "", line.lstrip("#").strip().lower()).replace(" ", "-")
                        for _, line in self.prose if line.startswith("#"))
        return {f"{name}-{repeat}" if repeat else name for name, count in names.items() for repeat in range(count)}

    def broken_links(self):
        broken = []
        for link in self.links():
            file, _, anchor = link.target.partition("#")
            path = self.path.parent / file if file else self.path
            if not path.exists() or (anchor and path.suffix == ".md" and anchor not in Page(path).anchors()):
                broken.append(f"{self.path}:{link.line}: {link.target} leads nowhere")
        return broken


def manual():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]]


def example_pages():
    return [Page(path) for path in sorted(ROOT.glob("examples/**/*.md"))]
