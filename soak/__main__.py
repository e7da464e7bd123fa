"""`python -m soak [--quick] [--seed N] [--broken] [AREA...]`"""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, suppress
from importlib import import_module
from multiprocessing import get_context
from resource import RLIMIT_CPU, setrlimit
from tempfile import TemporaryDirectory

from soak.breaks import BREAKS
from soak.trial import Enough, Trial, where

AREAS = {"games": 10, "crowd": 1, "kills": 2, "disk": 1, "parsers": 2}
AREAS |= {"prep": 1, "maps": 1, "forecasts": 1, "routes": 1, "seats": 1, "secrets": 1}
"""Each is a module with `FIGURES` and `check(trial)`, and is run in that many parts."""
MOST_SECONDS = 1200
"""Of processor time for one part, in case it hangs where no signal handler runs."""


def _part(area, seed, options):
    setrlimit(RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    if broken := options.get("broken"):
        BREAKS[broken].apply()
    check = import_module(f"soak.{area}").check
    with TemporaryDirectory(prefix="onemore-soak-") as folder, chdir(folder):
        trial = Trial(f"{seed}/{area}", folder, **options)
        with suppress(Enough):
            try:
                check(trial)
            except Exception as error:
                trial.fault(f"the check stopped: {where(error)}", traceback.format_exc()[-1500:])
    return trial.figures, trial.faults


def _apart(area, seed, **options):
    """In a new process, so that its memory, its patches and its death are its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        try:
            return pool.submit(import_module("soak.__main__")._part, area, seed, options).result()
        except BrokenProcessPool:
            return Counter(), {"the check stopped: its process died": ""}


def soak(pool, areas, seed, quick):
    jobs = {
        area: [
            pool.submit(_apart, area, seed, quick=quick, part=part, parts=AREAS[area])
            for part in range(AREAS[area])
        ]
        for area in areas
    }
    sound = True
    for area, parts in jobs.items():
        figures, faults = Counter(), {}
        for its_figures, its_faults in (part.result() for part in parts):
            faults |= its_faults
            for name, value in its_figures.items():
                figures[name] = (max if name.startswith("most") else sum)((figures[name], value))
        told = import_module(f"soak.{area}").FIGURES.format_map(figures)
        print(f"{area:8} {'FAULTS' if faults else 'ok':6} {told}", flush=True)
        for kind, case in faults.items():
            print(f"    {kind}\n        {case}", flush=True)
        sound &= not faults
    return sound


def soak_broken(pool, areas, seed, quick):
    """Each break has to be caught, and for the reason that it names."""
    jobs = {
        name: pool.submit(_apart, one.area, seed, quick=quick, broken=name)
        for name, one in BREAKS.items()
        if one.area in areas
    }
    sound = True
    for name, job in jobs.items():
        area, sign, _ = BREAKS[name]
        kind, case = next(iter(job.result()[1].items()), ("no fault", ""))
        caught = sign in f"{kind} {case.partition(': ')[0]}"
        print(f"{area:8} {'caught' if caught else 'MISSED'} {name}: {kind}", flush=True)
        if case and not caught:
            print(f"        {case}")
        sound &= caught
    return sound


def main():
    parser = argparse.ArgumentParser("python -m soak")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--quick", action="store_true", help="a slice of each check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--broken", action="store_true", help="show that each check can fail")
    given = parser.parse_args()
    if unknown := set(given.areas) - set(AREAS):
        parser.error(f"there is no area {min(unknown)}; choose from {', '.join(AREAS)}")
    os.environ["PYTHONHASHSEED"] = "0"
    began, run = time.monotonic(), soak_broken if given.broken else soak
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        sound = run(pool, given.areas or list(AREAS), given.seed, given.quick)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"seed {given.seed}, {time.monotonic() - began:.0f} s")
    return not sound


if __name__ == "__main__":
    sys.exit(main())
