"""Compiles the C and C++ blocks of pages, so that an error names the page and its line.

A page becomes one function, in which each block is a scope inside the one before. So a block sees the names of
those above it, and may declare them again. Whatever else it names comes from given.hpp or given.h. A block that
has a `main` is a whole program, and is compiled alone.
"""

import re
import subprocess
from collections import defaultdict, namedtuple

from pages import ROOT

Language = namedtuple("Language", "flags given signature")

LANGUAGES = {
    "cpp": Language(["-xc++", "-std=c++20"], "given.hpp", "namespace manual {{ Anything page_{}() {{"),
    "c": Language(["-xc", "-std=c99"], "given.h", "int page_{}(void) {{"),
}
# A sample needn't use what it makes, but it mustn't drop a result.
WARNINGS = ["-Wall", "-Werror", "-Wno-unused", "-Wno-return-type", "-Wunused-result", "-Wunused-value"]


def is_include(line):
    return line.startswith("#include")


def is_program(block):
    return any(re.match(r"int main\(", line) for line in block.lines)


def placed(page, line, lines):
    return [f'#line {line} "{page.path.as_posix()}"', *lines]


def includes_of(page, blocks):
    """Each #include, after the #line that says where it stands."""
    return [placed(page, number, [line]) for block in blocks
            for number, line in enumerate(block.lines, block.line) if is_include(line)]


def as_function(page, blocks, signature):
    source = [signature]
    for block in blocks:
        source += ["{", *placed(page, block.line, ("" if is_include(line) else line for line in block.lines))]
    return [*source, "}" * (len(blocks) + signature.count("{"))]


def translation_units(pages, language):
    """Pages share one only if they include the same, so that none borrows another's headers."""
    given, signature = LANGUAGES[language].given, LANGUAGES[language].signature
    programs, shared = [], defaultdict(list)
    for number, page in enumerate(pages):
        programs += [placed(page, block.line, block.lines) for block in page.code(language) if is_program(block)]
        blocks = [block for block in page.code(language) if not is_program(block)]
        if blocks:
            includes = includes_of(page, blocks)
            unit = shared[frozenset(line for _, line in includes)]
            unit += sum(includes, []) + as_function(page, blocks, signature.format(number))
    return programs + [[f'#include "{ROOT.as_posix()}/tests/manual/{given}"', *unit] for unit in shared.values()]


def compile_errors(compiler, pages, language):
    """What the compiler, a command line as a list, says of the units that fail."""
    command = [*compiler, *LANGUAGES[language].flags, *WARNINGS, "-fsyntax-only", "-"]
    runs = (subprocess.run(command, input="\n".join(unit) + "\n", capture_output=True, encoding="utf-8")
            for unit in translation_units(pages, language))
    return "".join(run.stderr or "the compiler failed" for run in runs if run.returncode != 0)
