"""Promises that only a real process, with the real models, can show."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import pytest

from benchmarks.scratch import own_companion
from benchmarks.soak import soak
from companion_server.client import Client, RefusedError
from companion_server.core.errors import GlyphwiseError
from companion_server.protocol.requests import Rate, Remember
from companion_server.tips import wording
from tests.server.every_request import EVERY_REQUEST, PLUS
from tests.server.rig import PATIENCE_S, free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def surroundings(tmp_path_factory):
    """The one folder that holds the companion's home, and its user's, temporary and working folders."""
    return tmp_path_factory.mktemp("surroundings")


@pytest.fixture(scope="module")
def companion(surroundings):
    with pytest.MonkeyPatch.context() as patch:
        for name in "GLYPHWISE_HOME", "HOME", "TMPDIR", "XDG_CACHE_HOME":
            patch.setenv(name, str(surroundings))
        patch.delenv("ORT_DISABLE_TELEMETRY", raising=False)  # The companion must see to that itself.
        patch.chdir(surroundings)
        with own_companion() as started:
            patch.undo()
            yield started


def test_writes_nothing_to_disk(companion, surroundings):
    with Client(companion[0]) as client:
        for request in EVERY_REQUEST:
            client.ask(request)
    assert [path.name for path in surroundings.rglob("*")] == ["settings.json"]


def test_a_hung_or_crashed_renderer_harms_no_other_request(companion):
    settings, pid = companion
    with Client(settings) as unlucky, Client(settings) as other, ThreadPoolExecutor() as threads:
        expected = unlucky.ask(Rate(icon=PLUS)).rating
        hung, *spares = psutil.Process(pid).children()
        for spare in spares:
            spare.kill()
        hung.suspend()
        # Whichever of the two comes first gets the hung worker.
        calls = [threads.submit(client.ask, Rate(icon=PLUS)) for client in (unlucky, other)]
        try:
            assert next(as_completed(calls, PATIENCE_S)).result().rating == expected
            assert not all(call.done() for call in calls)
        finally:
            hung.kill()
        for call in calls:
            with suppress(RefusedError):
                assert call.result(PATIENCE_S).rating == expected
        assert unlucky.ask(Rate(icon=PLUS)).rating == expected


def test_soak(companion):
    soaked = soak(*companion, clients=20, each=5, in_a_row=200, idle_s=0.5)
    assert soaked.rested_after_mb - soaked.rested_before_mb < 10
    assert soaked.idle_cpu_s < 0.05


def test_a_kill_loses_no_accepted_tip():
    accepted = []

    def accept_until_killed(client):
        with suppress(GlyphwiseError):
            for number in count():
                client.ask(Remember(label=f"Label {number}", tooltip=f"Tip {number}"))
                accepted.append(f"Tip {number}")

    with own_companion() as (settings, pid), Client(settings) as client, ThreadPoolExecutor() as threads:
        writing = threads.submit(accept_until_killed, client)
        while len(accepted) < 20 and not writing.done():
            time.sleep(0.001)
        process = psutil.Process(pid)
        orphans = process.children()
        process.kill()
        process.wait(PATIENCE_S)
    assert len(accepted) >= 20
    assert {stored.wording.tooltip for stored in wording.everything()} >= set(accepted)
    deadline_s = time.monotonic() + PATIENCE_S
    with suppress(psutil.NoSuchProcess):
        while any(orphan.status() != psutil.STATUS_ZOMBIE for orphan in orphans):
            assert time.monotonic() < deadline_s
            time.sleep(0.01)


def test_nothing_goes_online_after_setup(tmp_path):
    namespace = ["unshare", "--map-root-user", "--net"]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*namespace, "true"]).returncode:
        pytest.skip("This system gives users no network namespace.")
    environment = {**os.environ, "INKSCAPE_PROFILE_DIR": str(tmp_path), "HF_HUB_OFFLINE": "1", "PYTHONPATH": str(ROOT)}
    setup = [sys.executable, "-m", "companion_server.cli", "setup", "--port", str(free_port())]
    subprocess.run(setup, env=environment, capture_output=True, check=True)

    # Nothing that would tell a library to stay offline, or give it a way out that the kernel does not count.
    environment = {name: value for name, value in environment.items() if not re.search("(?i)^HF_|^ORT_|_PROXY$", name)}
    script = [*namespace, sys.executable, "-m", "tests.server.offline", tmp_path]
    seen = json.loads(subprocess.run(script, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    assert seen == {"control": 1, "attempts": 0}
