import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

from support.manual import samples
from support.programs import run, wits_here
from wits.errors import InputError
from wits.host import bundle
from wits.maps import DiagonalMode, Grid
from wits.maps.generators import generate_map, with_terrain
from wits.maps.problems import draw_problems
from wits.navigation import Agent, Algorithm
from wits.navigation.agent import make_trips, walk_table
from wits.selection import sweep
from wits.selection.mix import PORTFOLIO, Mix
from wits.selection.portfolio import draw_learner
from wits.selection.survey import survey_maps
from wits.selection.sweep import Sweeper
from wits.selection.workload import Workload

MEMBERS = [Algorithm(name) for name in (*PORTFOLIO, "default", "astar", "flow", "tba:w=3")]


def as_agents_walk(grid, algorithms, trips, seed):
    return np.stack([Agent(grid, each, seed).walk_many(trips) for each in algorithms], axis=1)


def workloads(count, trips=6):
    levels = [generate_map("caves", 48, 40, seed) for seed in range(count)]
    random = np.random.default_rng(0)
    return [Workload.of(level, Mix().draw(level.to_grid(), trips, random)) for level in levels]


@pytest.mark.parametrize("mode", DiagonalMode)
def test_learners_walk_in_a_sweep_as_they_do_alone(mode):
    random = np.random.default_rng(mode)
    walls = generate_map("rooms", 61, 50, mode).to_grid().solid() ^ (random.random((50, 61)) < 0.03)
    grid = Grid.from_arrays(walls, origin=(-7, 3))
    grid.set_diagonal_mode(mode)
    problems = draw_problems(grid, 12, random)
    problems["goal"][:2] = problems["start"][0], (99, 99)
    trips, learners = make_trips(grid, problems, 1), [draw_learner(random) for _ in range(80)]
    walks = walk_table(grid, learners, trips, seed=mode)
    assert (walks == as_agents_walk(grid, learners, trips, mode)).all()
    assert np.ptp(walks["moves"], axis=1).max() > 50


@pytest.mark.parametrize("is_weighted", [False, True])
def test_so_do_the_others_on_terrain_and_in_fog(is_weighted):
    level, random = generate_map("rooms", 60, 60), np.random.default_rng(1)
    grid = (with_terrain(level, random) if is_weighted else level).to_grid()
    trips = Mix(fog_share=0.5).draw(grid, 16, random)
    assert (walk_table(grid, MEMBERS, trips, 5) == as_agents_walk(grid, MEMBERS, trips, 5)).all()


def test_a_search_may_be_given_up_at_a_limit_of_work():
    grid = generate_map("mazes", 60, 60).to_grid()
    trips = Mix(budgets=(8, 8)).draw(grid, 20, np.random.default_rng(0))
    free, limited = (walk_table(grid, MEMBERS[:6], trips, max_work=limit) for limit in (0, 500))
    is_cut = free != limited
    assert is_cut.any() and (free["work"][is_cut] >= 500).all() and limited["work"].max() < 510


def test_a_trip_in_fog_is_walked_by_what_needs_no_map():
    names = "jps", "tbjps:w=2", "flow", "lrta", "default"
    expected = ["astar:sight=5", "tba:w=2,sight=5", "astar:sight=5", "lrta", "default:sight=5"]
    assert [str(Algorithm(name).in_fog(5)) for name in names] == expected
    [workload] = workloads(1, 20)
    grid, clear, fogged = workload.to_grid(), workload.trips.copy(), workload.trips.copy()
    clear["sight"], fogged["sight"] = 0, 5
    walks = Agent(grid, Algorithm("jps")).walk_many(fogged)
    assert (walks == Agent(grid, Algorithm("astar:sight=5")).walk_many(clear)).all()


def test_the_cache_spares_every_walk_that_it_holds(tmp_path, monkeypatch):
    walked, walk = [], sweep._walk
    monkeypatch.setattr(
        sweep, "_walk", lambda chunk: walked.extend(chunk.algorithms) or walk(chunk)
    )
    first = Sweeper(3, tmp_path)
    expected = first.run(workloads(2), MEMBERS[:4])
    walked.clear()
    again = Sweeper(3, tmp_path)
    assert np.array_equal(again.run(workloads(2), MEMBERS[:4]), expected)
    assert (walked, again.work) == ([], first.work)
    again.run(workloads(2), MEMBERS[3:5])
    assert walked == [str(MEMBERS[4])] * 2
    next(again.cache.folder.iterdir()).write_bytes(b"PK damaged")
    assert np.array_equal(again.run(workloads(2), MEMBERS[:4]), expected)


def test_a_survey_keeps_to_about_the_work_that_it_may_take():
    sources = [lambda seed=seed: generate_map("open", 48, 48, seed) for seed in range(3)]
    sweeper = Sweeper()
    surveys = survey_maps(sources, MEMBERS[:4], Mix(), sweeper, 10**6, max_work=400_000)
    assert 250_000 < sweeper.work < 600_000
    assert len({len(each.table) for each in surveys} | {len(surveys[0].workload.trips)}) == 1


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_a_sweep_goes_on_after_an_interrupt_and_a_kill(tmp_path):
    for seed in range(3):
        generate_map("caves", 64, 64, seed).save(tmp_path / "maps" / f"{seed}.wmap")
    model, cache = bundle.MODELS / "path_selector.onnx", tmp_path / "cache"
    command = ["evaluate", model, tmp_path / "maps", "--trips", "320"]

    def kept():
        return len(list(cache.glob("*/*.npz")))

    for stop, status in (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL):
        before, program = kept(), [sys.executable, "-m", "wits", *command, "--cache", cache]
        # A shell has the programs that it starts in the background ignore Ctrl+C.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(
            program, stderr=subprocess.PIPE, text=True, preexec_fn=heed
        ) as running:
            while kept() == before and running.poll() is None:
                time.sleep(0.002)
            running.send_signal(stop)
            assert "Traceback" not in running.stderr.read()
        assert running.returncode == status
    assert 2 <= kept() < 60
    assert wits_here(*command, "--cache", cache) == wits_here(*command, "--cache", tmp_path / "new")


def test_a_cluster_that_loses_a_worker_gives_the_same_table(tmp_path):
    from distributed import LocalCluster

    walked = workloads(40)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, local_directory=str(tmp_path), **options) as cluster:
        victim, lost = cluster.workers[0], []
        victim.auto_restart = False

        def lose_a_worker(stage, done, total):
            if done == 3:
                lost.append(len(cluster.scheduler.workers[victim.worker_address].processing))
                os.kill(victim.pid, signal.SIGKILL if os.name == "posix" else signal.SIGTERM)

        tables = Sweeper(7, None, cluster.scheduler_address, lose_a_worker).run(walked, MEMBERS)
    assert lost[0] > 0
    assert np.array_equal(tables, Sweeper(7).run(walked, MEMBERS))


def test_the_manuals_settings_give_a_cluster_with_tls(tmp_path, monkeypatch):
    import dask
    import yaml
    from distributed import LocalCluster, Security

    monkeypatch.chdir(tmp_path)
    [making] = re.findall("(?m)^openssl .*", "".join(samples("sh").values()))
    run("sh", "-c", making)
    walked, settings = workloads(2), yaml.safe_load(samples("yaml")["selection_0"])
    options = {"processes": False, "host": "tls://127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set(dask.config.merge(dask.config.config, settings)),
        LocalCluster(n_workers=1, security=Security(), local_directory=".", **options) as cluster,
    ):
        address = cluster.scheduler_address
        tables = Sweeper(7, None, address).run(walked, MEMBERS)
        with pytest.raises(InputError, match="must start with tls://"):
            Sweeper(scheduler=address.replace("tls", "tcp")).run(walked, MEMBERS)
    assert address.startswith("tls://127.0.0.1:")
    assert np.array_equal(tables, Sweeper(7).run(walked, MEMBERS))
    with pytest.raises(InputError, match="needs certificates"):
        Sweeper(scheduler=address).run(walked, MEMBERS)


def test_the_manual_has_dask_listen_on_this_machine_alone():
    lines = re.findall("(?m)^dask .*", "".join(samples("sh").values()))
    assert len(lines) == 4
    for line in lines:
        assert "--dashboard-address 127.0.0.1:" in line
        assert "--host 127.0.0.1" in line or re.search(r"tls://.*\$HERE|\$HERE.*tls", line)


def test_an_address_that_is_no_scheduler_is_named():
    with pytest.raises(InputError, match="no Dask scheduler answers at nonsense://here"):
        Sweeper(scheduler="nonsense://here").run(workloads(1), MEMBERS)
