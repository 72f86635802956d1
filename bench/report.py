#!/usr/bin/env python3
"""Runs sinew_bench, prints the tables of docs/benchmarks.md, and draws its chart."""
from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

from chart import Bar, draw_chart

Run = dict[str, Any]

REPETITIONS = 9
PEERS = ("ozz", "saba", "assimp")
PEER_WORK = ("pose/knight", "crowd/knight", "skin/gene", "frame/gene", "frame_physics/gene", "load/gene", "load/knight",
             "load_baked/gene")
# A workload that no peer can do is held against the peers of another.
RIVAL_WORK = {"load_baked/gene": "load/gene"}
INSTANCE_WORK = {"instance_clip": "One clip", "instance_layers": "Two layers", "instance_space": "A blend space of two",
                 "crowd_instances": "`Crowd` of 1,000, two layers"}
ASSEMBLY_WORK = ("load/witch/sinew", "assemble/witch/cold", "assemble/witch/hit")


@dataclass
class Bench:
    program: Path
    chart: Path | None = None

    def runs(self, pattern: str, repetitions: int = REPETITIONS) -> dict[str, list[Run]]:
        """The repetitions of each benchmark that matches, interleaved in one process. One that fails ends all."""
        done = subprocess.run([self.program, f"--benchmark_filter={pattern}", "--benchmark_format=json",
                               f"--benchmark_repetitions={repetitions}", "--benchmark_min_time=0.1",
                               "--benchmark_enable_random_interleaving=true"], stdout=subprocess.PIPE, text=True)
        runs: dict[str, list[Run]] = defaultdict(list)
        for run in json.loads(done.stdout or "{}").get("benchmarks", []):
            if run.get("error_occurred"):
                sys.exit(f"{run['run_name']}: {run['error_message']}")
            if run["run_type"] == "iteration":
                runs["/".join(run["run_name"].split("/")[:3])].append(run)
        if done.returncode != 0:
            sys.exit(f"{self.program} failed on {pattern}")
        return dict(runs)

    def lowest(self, pattern: str, figure: str = "cpu_time") -> dict[str, float]:
        return {name: min(run[figure] for run in runs) for name, runs in self.runs(pattern).items()}


def three_digits(value: float) -> str:
    return f"{value:,.{0 if value >= 99.95 else 1 if value >= 9.995 else 2}f}"


def duration(microseconds: float) -> str:
    if microseconds < 0.1:
        return f"{three_digits(microseconds * 1000)} ns"
    return f"{three_digits(microseconds)} µs" if microseconds < 1000 else f"{three_digits(microseconds / 1000)} ms"


def size(count: float) -> str:
    return f"{three_digits(count / 1e3)} kB" if count < 1e6 else f"{three_digits(count / 1e6)} MB"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def replace_table(page: Path, made: str) -> None:
    heading = made.splitlines()[0]
    before, found, rest = page.read_text(encoding="utf-8").partition(heading)
    if not found:
        sys.exit(f"{page} has no table with the heading {heading}")
    page.write_text(before + made + "\n\n" + rest.partition("\n\n")[2], encoding="utf-8")


def peers(bench: Bench) -> str:
    times = bench.lowest(f"^({'|'.join(PEER_WORK)})/")
    rows, bars = [], []
    for work in PEER_WORK:
        for peer in PEERS:
            ours, theirs = times.get(f"{work}/sinew"), times.get(f"{RIVAL_WORK.get(work, work)}/{peer}")
            if ours and theirs:
                rows.append((f"`{work}`", peer, duration(theirs), duration(ours), f"{theirs / ours:.1f}"))
                bars.append(Bar(f"{work}, against {peer}", theirs / ours))
    if bench.chart and bars:
        bench.chart.write_text(draw_chart(bars), encoding="utf-8")
    return table(("Workload", "Peer", "Peer's time", "Sinew's time", "Times as fast"), rows)


def instance(bench: Bench) -> str:
    times = bench.lowest(f"^({'|'.join(INSTANCE_WORK)})/knight/")
    rows = []
    for work, label in INSTANCE_WORK.items():
        whole, bare = times[f"{work}/knight/sinew"], times[f"{work}/knight/stages"]
        rows.append((f"`{work}/knight`", label, duration(bare), duration(whole), f"{whole / bare - 1:+.0%}"))
    return table(("Workload", "Playing", "Stages", "`Instance`", "Difference"), rows)


def assembly(bench: Bench) -> str:
    times = bench.lowest("/witch/")
    return table(("Benchmark", "Time"), ((f"`{name}`", duration(times[name])) for name in ASSEMBLY_WORK))


def threads(bench: Bench) -> str:
    def typical(label: str) -> float:
        # Not the lowest, which would be from when the other process had not begun or had ended.
        name = f"threads/knights/{label}"
        return statistics.median(float(run["real_time"]) for run in bench.runs(f"^{name}/")[name])

    with ThreadPoolExecutor(2) as pool:
        rounds = [(typical("one"), typical("two"), statistics.harmonic_mean(list(pool.map(typical, ["one"] * 2))) / 2)
                  for _ in range(5)]
    alone, shared, apart = (min(column) for column in zip(*rounds))
    ways = (("One thread", alone), ("Two threads", shared), ("Two processes of one thread", apart))
    return table(("Run on", "Time for 10,000 Knights", "Gain", "Share of the processes' gain"),
                 ((way, duration(time), f"{alone / time:.2f}", f"{apart / time:.0%}" if time == shared else "")
                  for way, time in ways))


def growth(bench: Bench) -> str:
    seconds = bench.lowest("^growth/", "per_item")
    series = sorted({name.split("/")[1] for name in seconds}, key=lambda name: name.split("_")[::-1])
    factors = (1, 10, 100)
    return table(("Series", *(f"× {factor}" for factor in factors)),
                 ((f"`{name}`", *(duration(seconds[f"growth/{name}/x{factor}"] * 1e6) for factor in factors))
                  for name in series))


def scale(bench: Bench) -> str:
    runs = bench.runs("^scale/", 3)
    rows = []
    for task in sorted({name.split("/")[1] for name in runs}, key=lambda name: name.split("_")[::-1]):
        small, large = (min(runs[f"scale/{task}/x{factor}"], key=itemgetter("cpu_time")) for factor in (1, 10))
        growth_of_peak = f"{large['peak_bytes'] / small['peak_bytes']:.1f}" if small["peak_bytes"] else ""
        rows.append((f"`{task}`", duration(large["cpu_time"]), f"{large['cpu_time'] / small['cpu_time']:.1f}",
                     size(large["peak_bytes"]) if large["peak_bytes"] else "None", growth_of_peak))
    return table(("Task", "Time at × 10", "Over × 1", "Peak memory at × 10", "Over × 1"), rows)


def memory(bench: Bench) -> str:
    def measure(subject: str) -> dict[str, Run]:
        # In a process of its own, so that it finds nothing that another has left.
        return {name.split("/")[2]: runs[0] for name, runs in bench.runs(f"^memory/{subject}/", 1).items()}

    rows = []
    for subject, playing in (("knight_playing", "one clip"), ("knight_layered", "two layers")):
        run = measure(subject)["sinew"]
        rows.append((f"A Knight playing {playing}", size(run["bytes"]),
                     f"{size(run['in_resource'])} of it from the host's resource"))
    clips = measure("knight_clips")
    rows.append(("A clip of the Knight's, with its binding", size(clips["sinew"]["bytes"]),
                 f"{size(clips['sinew']['in_binding'])} of it is the binding"))
    if "ozz" in clips:
        rows.append(("The same clip in ozz", size(clips["ozz"]["bytes"]),
                     f"Sinew's is {clips['sinew']['bytes'] / clips['ozz']['bytes']:.1f} times as large"))
    for subject, label in (("gene_loading", "Gene"), ("knight_loading", "the Knight")):
        run = measure(subject)["sinew"]
        rows.append((f"The peak while loading {label}", size(run["bytes"]),
                     f"{run['bytes'] / run['file']:.1f} times the file; {size(run['kept'])} stays"))
    return table(("What", "Memory", "Note"), rows)


TABLES = {make.__name__: make for make in (peers, instance, threads, assembly, growth, scale, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="SINEW_CORPUS must name the characters' folder.")
    parser.add_argument("program", type=Path, help="an optimised sinew_bench")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES), help="the tables to make")
    parser.add_argument("--chart", type=Path, help="the SVG file to draw the peers' table in")
    parser.add_argument("--page", type=Path, help="a Markdown file whose tables of the same headings are replaced")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        parser.error(f"there is no file {arguments.program}")
    bench = Bench(arguments.program.resolve(), arguments.chart)
    for name in arguments.only:
        made = TABLES[name](bench)
        print(made, end="\n\n", flush=True)
        if arguments.page:
            replace_table(arguments.page, made)


if __name__ == "__main__":
    main()
