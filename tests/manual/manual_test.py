"""Holds the manual to the product. CMakeLists.txt runs each class as a test, and sets the environment."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, Page, example_pages, manual
from samples import compile_errors


class WithFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def page(self, name, *lines):
        (self.folder / name).write_text("\n".join(lines), encoding="utf-8")
        return Page(self.folder / name)


class Code(WithFolder):
    def errors(self, pages, language):
        folders = [folder for folder in os.environ["SINEW_INCLUDES"].split(os.pathsep) if folder]
        return compile_errors([os.environ["SINEW_COMPILER"], *(f"-I{folder}" for folder in folders)], pages, language)

    def test_every_sample_compiles(self):
        for language in ("cpp", "c"):
            with self.subTest(language):
                errors = self.errors(manual(), language)
                self.assertTrue(errors == "", "\n" + errors)

    def test_a_stale_sample_fails_at_its_line(self):
        page = self.page("stale.md", "```cpp", "#include <sinew/sinew.hpp>", "auto& animator = character.animator();",
                         "```", "Then:", "```cpp", "animator.stop();", "animator.rewind();", "```")
        errors = self.errors([page], "cpp")
        self.assertIn("stale.md:8:", errors)
        self.assertNotIn("stale.md:7:", errors)

    def test_a_page_does_not_borrow_the_headers_of_another(self):
        pages = [self.page("whole.md", "```c", "#include <time.h>", "time_t now;", "```"),
                 self.page("lacking.md", "```c", "struct tm today;", "```")]
        errors = self.errors(pages, "c")
        self.assertIn("lacking.md:2:", errors)
        self.assertNotIn("whole.md", errors)


class Links(WithFolder):
    def test_every_link_leads_somewhere(self):
        broken = [link for page in manual() + example_pages() for link in page.broken_links()]
        self.assertTrue(broken == [], "\n" + "\n".join(broken))

    def test_a_missing_file_or_heading_is_found(self):
        page = self.page("page.md", "# The `sinew` program", "[a](#the-sinew-program) [b](page.md) `c[0](d)`",
                         "[e](page.md#options)", "![f](gone.png)")
        self.assertEqual(page.broken_links(), [f"{page.path}:3: page.md#options leads nowhere",
                                               f"{page.path}:4: gone.png leads nowhere"])

    def test_the_contents_list_every_page(self):
        contents = Page(ROOT / "docs/README.md")
        listed = {ROOT / "docs" / link.target.partition("#")[0] for link in contents.links()}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - listed, {contents.path})


class Commands(WithFolder):
    def test_those_on_the_sample_character_succeed(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        commands = [(f"{page.path}:{number}", shlex.split(line, comments=True))
                    for page in manual() for block in page.code("sh")
                    for number, line in enumerate(block.lines, block.line)
                    if line.startswith(("sinew ", "build/bin/sinew ")) and "examples/assets/" in line]
        self.assertTrue(commands)
        for place, (_, command, *arguments) in commands:
            if command != "view":  # It runs until its window is closed.
                with self.subTest(place):
                    run = subprocess.run([os.environ["SINEW_PROGRAM"], command, *arguments], cwd=self.folder,
                                         capture_output=True, encoding="utf-8")
                    self.assertEqual(run.returncode, 0, run.stderr)


if __name__ == "__main__":
    unittest.main()
