#!/usr/bin/env python3
"""Measures a release build of ado2gha as a whole process. docs/performance.md has the figures and the method."""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import inputs
import organisation

PARTS = ("small", "onnxruntime", "scaling", "hostile", "verify", "organisation")
ONNXRUNTIME_PIPELINES = "tools/ci_build/github/azure-pipelines"


class Measure(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    outcome: str

    def __str__(self) -> str:
        return f"{self.wall * 1000:8.1f} ms {self.cpu * 1000:8.1f} ms CPU {self.megabytes:5.0f} MB"


def once(command: list[str], folder: Path, environment: dict[str, str] | None = None) -> Measure:
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        first_error = re.search(r"^error.*", errors.read(1 << 20), re.MULTILINE)
    outcome = first_error[0] if first_error else f"exit {process.returncode}"
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measure(wall, usage.ru_utime + usage.ru_stime, megabytes, outcome)


def median(measures: list[Measure]) -> Measure:
    walls, cpus, sizes, outcomes = zip(*measures, strict=True)
    return Measure(statistics.median(walls), statistics.median(cpus), max(sizes), outcomes[0])


def write(files: inputs.Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).write_text(text)


def convert(binary: str, folder: Path, path: str) -> Measure:
    """Convert into an empty folder, so that every file is written."""
    with tempfile.TemporaryDirectory() as output:
        return once([binary, "convert", path, "--root", ".", "-o", output], folder)


def report(label: str, measure: Measure) -> None:
    print(f"{label:28}{measure}  {measure.outcome}", flush=True)


def generated(binary: str, files: inputs.Files, runs: int) -> Measure:
    with tempfile.TemporaryDirectory() as folder:
        write(files, Path(folder))
        return median([convert(binary, Path(folder), "main.yml" if "main.yml" in files else ".") for _ in range(runs)])


def side_by_side(case: str, programs: dict[str, Callable[[], Measure]], runs: int) -> None:
    """Run the programs in turns, so that other load on the machine slows all alike. Compare the first with the rest."""
    measures: dict[str, list[Measure]] = {name: [] for name in programs}
    for _ in range(runs):
        for name, run in programs.items():
            measures[name].append(run())
    for name, taken in measures.items():
        report(f"{case}, {name}", median(taken))
    first, *others = programs
    ours = median(measures[first])
    for name in others:
        theirs = median(measures[name])
        print(
            f"  against {name}: {theirs.wall / ours.wall:.1f} times as fast, {theirs.cpu / ours.cpu:.1f} times in CPU time"
            f" ({ours.cpu / theirs.cpu:.0%} of its CPU time)"
        )


def small(binaries: dict[str, str], portover: Path | None) -> None:
    files = {"azure-pipelines.yml": inputs.SMALL}

    def run_ado2gha(binary: str) -> Measure:
        with tempfile.TemporaryDirectory() as folder:
            write(files, Path(folder))
            return convert(binary, Path(folder), "azure-pipelines.yml")

    def run_portover(program: Path) -> Measure:
        with tempfile.TemporaryDirectory() as folder:
            write(files, Path(folder))
            return once([str(program.absolute()), "run", "azure-pipelines-to-gha", ".", "--write"], Path(folder))

    programs: dict[str, Callable[[], Measure]] = {name: partial(run_ado2gha, path) for name, path in binaries.items()}
    if portover:
        programs["portover"] = partial(run_portover, portover)
    side_by_side("small", programs, 50)


def onnxruntime(binaries: dict[str, str], checkout: Path) -> None:
    programs: dict[str, Callable[[], Measure]] = {
        name: partial(convert, path, checkout, ONNXRUNTIME_PIPELINES) for name, path in binaries.items()
    }
    side_by_side("onnxruntime", programs, 15)


def scaling(binary: str) -> None:
    # 9,000 steps make a workflow over GitHub's 500 KB, which has to be split; 5,000 do not.
    sizes = [(inputs.pipelines, 1000), (inputs.steps, 500), (inputs.steps, 900), (inputs.jobs, 100)]
    for make, count in [*sizes, (inputs.parameters, 100)]:
        few, many = (generated(binary, make(size), 5) for size in (count, count * 10))
        report(f"{count} {make.__name__}", few)
        report(f"{count * 10} {make.__name__}", many)
        print(f"{'':28}{many.wall / few.wall:8.1f} x  {many.cpu / few.cpu:8.1f} x")


def hostile(binary: str, only: str) -> None:
    # The converter inherits these limits, so a runaway case is stopped before it exhausts the machine.
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    for name, make in inputs.HOSTILE.items():
        if re.search(only, name):
            measure = generated(binary, make(), 1)
            verdict = "OVER" if measure.cpu > 2 or measure.megabytes > 256 else "ok"
            print(f"{name:28}{measure}  {verdict:4} {measure.outcome:.100}", flush=True)


def verify(binary: str, corpus: Path) -> None:
    """Verify each pipeline of the corpus once, after converting it."""

    def folder(snapshot: str) -> Path:
        repository, commit = snapshot.split("@")
        return corpus.resolve() / f"{repository.replace('/', '+')}@{commit[:12]}"

    measures: dict[str, Measure] = {}
    for line in (Path(__file__).parent.parent / "tests/corpus/pipelines.jsonl").read_text().splitlines():
        pipeline = json.loads(line)
        repositories = [word for alias, snapshot in pipeline["repos"].items() for word in ("--repo", f"{alias}={folder(snapshot)}")]
        with tempfile.TemporaryDirectory() as output:
            words = [pipeline["entry"], *pipeline.get("with", []), *repositories, "--root", ".", "-o", output]
            once([binary, "convert", *words], folder(pipeline["snapshot"]))
            measures[f"{pipeline['snapshot']}/{pipeline['entry']}"] = once([binary, "verify", *words], folder(pipeline["snapshot"]))
    by_time = sorted(measures, key=lambda name: measures[name].wall)
    largest = max(measures, key=lambda name: measures[name].megabytes)
    for label, name in [("the median", by_time[len(by_time) // 2]), ("the slowest", by_time[-1]), ("the most memory", largest)]:
        print(f"{'verify, ' + label:28}{measures[name]}  {name}")


def whole_organisation(binary: str) -> None:
    """Pull a mock organisation of two sizes, report on it, and convert one of its repositories."""
    token = {"AZURE_DEVOPS_EXT_PAT": "made0up0token"}
    commands = {
        "inventory": ["report", "--snapshot", "snapshot"],
        "forecast": ["forecast", "--snapshot", "snapshot"],
        "convert one": ["convert", "--snapshot", "snapshot", "--snapshot-repo", "p0/r0", "--root", "."],
    }
    measures: dict[str, dict[int, Measure]] = {name: {} for name in ["pull", *commands]}
    for size in (200, 2000):
        with organisation.serving(size) as url, tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(organisation.FIRST_REPOSITORY, folder)
            measures["pull"][size] = median([once([binary, "pull", url, "-o", "snapshot"], folder, token) for _ in range(3)])
            for label, words in commands.items():
                measures[label][size] = median([once([binary, *words], folder) for _ in range(3)])
    for label, by_size in measures.items():
        for size, measure in by_size.items():
            report(f"{label}, {size} pipelines", measure)
        few, many = by_size.values()
        print(f"{'':28}{many.wall / few.wall:8.1f} x  {many.cpu / few.cpu:8.1f} x     {many.megabytes / few.megabytes:5.1f} x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="run only this part")
    parser.add_argument("--binary", type=Path, default=Path(__file__).parent.parent / "target/release/ado2gha")
    parser.add_argument("--baseline", type=Path, help="another build of ado2gha, to compare with")
    parser.add_argument("--portover", type=Path, help="the portover program, to compare with")
    parser.add_argument("--onnxruntime", type=Path, help="a checkout of onnxruntime")
    parser.add_argument("--corpus", type=Path, help="the folder that tests/corpus/corpus.py unpacked, for verify")
    parser.add_argument("--case", default="", help="run only the hostile cases whose name matches this pattern")
    args = parser.parse_args()
    binary, parts = str(args.binary.resolve()), [args.part] if args.part else PARTS
    binaries = {"ado2gha": binary}
    if args.baseline:
        binaries["baseline"] = str(args.baseline.resolve())
    if "small" in parts:
        small(binaries, args.portover)
    if "onnxruntime" in parts and args.onnxruntime:
        onnxruntime(binaries, args.onnxruntime)
    if "scaling" in parts:
        scaling(binary)
    if "verify" in parts and args.corpus:
        verify(binary, args.corpus)
    if "organisation" in parts:
        whole_organisation(binary)
    if "hostile" in parts:
        hostile(binary, args.case)


if __name__ == "__main__":
    main()
