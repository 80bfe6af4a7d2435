"""A batch on Dask gives the output of a local run or a clear message, whatever dies."""

import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

from helpers.clusters import LocalCluster
from helpers.support import KNOBEL, as_line, make_grid

PUZZLES = 60
SECONDS_ALLOWED = 30


class Ending(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    """A command's arguments, and how it ends without a cluster."""
    path = tmp_path_factory.mktemp("cluster") / "puzzles.txt"
    lines = [as_line(make_grid((3, 3), "1-9", share=0.15, seed=seed)) for seed in range(PUZZLES)]
    lines[-5] = lines[-5][1:]
    path.write_text("\n".join(lines))
    arguments = ["sudoku", "count", str(path), "--limit", "4000", "--json", "--lang", "en"]
    local = subprocess.run([*KNOBEL, *arguments], capture_output=True, text=True)
    return arguments, Ending(local.returncode, local.stdout, local.stderr)


def run_and_kill(arguments, cluster, victim, lines, seconds):
    """Kills so many seconds after so many lines of output."""
    command = [*KNOBEL, *arguments, "--scheduler", cluster.address]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes) as process:
        try:
            before = b"".join(process.stdout.readline() for _line in range(lines))
            time.sleep(seconds)
            victim.kill()
            after, messages = process.communicate(timeout=SECONDS_ALLOWED)
        finally:
            process.kill()
    return Ending(process.returncode, (before + after).decode(), messages.decode())


def random_moment(seed):
    """One in five falls about the time when the command connects."""
    rng = random.Random(seed)
    if seed % 5 == 0:
        return 0, rng.uniform(0.3, 1.5)
    return rng.randrange(1, PUZZLES // 2), rng.uniform(0, 0.03)


@pytest.mark.slow
def test_the_loss_of_a_worker_at_any_moment_changes_nothing(batch):
    arguments, expected = batch
    with LocalCluster() as cluster:
        cluster.add_worker()
        for seed in range(20):
            ending = run_and_kill(arguments, cluster, cluster.add_worker(), *random_moment(seed))
            assert ending == expected, seed


@pytest.mark.slow
def test_the_loss_of_the_scheduler_at_any_moment_is_reported(batch):
    arguments, expected = batch

    def trial(seed):
        with LocalCluster() as cluster:
            cluster.add_worker()
            cluster.add_worker()
            return run_and_kill(arguments, cluster, cluster.scheduler, *random_moment(seed))

    # Much of a trial is waiting.
    with ThreadPoolExecutor(2) as threads:
        cut_short = [ending for ending in threads.map(trial, range(20)) if ending != expected]
    assert cut_short
    for ending in cut_short:
        (message,) = set(ending.err.splitlines()) - set(expected.err.splitlines())
        assert "scheduler was lost" in message or "No Dask scheduler answers" in message
        assert (ending.status, expected.out.startswith(ending.out)) == (2, True)


@pytest.mark.slow
def test_the_scheduler_needs_no_knobel_but_a_worker_does(batch, cli):
    arguments, expected = batch
    with LocalCluster(scheduler_has_knobel=False) as cluster:
        worker = cluster.add_worker()
        run = cli(*arguments, "--scheduler", cluster.address)
        assert (run.status, run.out, run.err) == expected
        cluster.add_worker(has_knobel=False)
        worker.kill()
        run = cli(*arguments, "--scheduler", cluster.address)
    assert (run.status, run.err.count("\n"), "A worker lacks" in run.err) == (2, 1, True)


def after_the_first_result(monkeypatch, action):
    from knobel.cli.report import Report

    record, actions = Report.record, [action]

    def record_and_act(report, fields):
        record(report, fields)
        while actions:
            actions.pop()()

    monkeypatch.setattr(Report, "record", record_and_act)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["no worker left", "a silent scheduler"])
def test_it_does_not_wait_for_ever(batch, cli, monkeypatch, fault):
    monkeypatch.setattr("knobel.cli.parallel.cluster._SECONDS_OF_PATIENCE", 5)
    with LocalCluster() as cluster:
        worker = cluster.add_worker()
        if fault == "no worker left":
            after_the_first_result(monkeypatch, worker.kill)
            expected = "lost all its workers"
        else:
            pid = cluster.scheduler.pid
            after_the_first_result(monkeypatch, lambda: os.kill(pid, signal.SIGSTOP))
            expected = "scheduler was lost"
        run = cli(*batch[0], "--scheduler", cluster.address)
    assert (run.status, expected in run.err) == (2, True), run.err


@pytest.mark.slow
def test_it_says_that_it_waits_and_goes_on_when_a_worker_joins(batch):
    arguments, expected = batch
    with LocalCluster() as cluster:
        command = [*KNOBEL, *arguments, "--scheduler", cluster.address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as process:
            try:
                assert "Waiting for a worker" in process.stderr.readline()
                first = cluster.add_worker()
                before = process.stdout.readline()
                first.kill()
                assert any("no worker left" in line for line in process.stderr)
                cluster.add_worker()
                assert before + process.stdout.read() == expected.out
            finally:
                process.kill()


def test_a_scheduler_address_that_is_none(batch, cli):
    run = cli(*batch[0], "--scheduler pigeon://post")
    assert (run.status, run.out) == (2, "")
    assert "No Dask scheduler answers at 'pigeon://post'" in run.err
