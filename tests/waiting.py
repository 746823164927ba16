"""For tests that watch other processes."""

import time


def wait_until(condition, process=None):
    give_up = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < give_up
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.005)


def units_in(journal):
    return max(0, journal.read_bytes().count(b"\n") - 1) if journal.exists() else 0


def wait_for_more_units(journal, process):
    before = units_in(journal)
    wait_until(lambda: units_in(journal) > before, process)
