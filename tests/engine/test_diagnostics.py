"""Diagnostics follow the host program's configuration."""

import logging
import subprocess
import sys

import structlog
from structlog.testing import LogCapture

import fatelog


def test_a_host_gets_them_through_its_own_structlog_with_both_contexts():
    campaign = fatelog.open(":memory:").start("gate", "pool")
    structlog.configure([structlog.contextvars.merge_contextvars, captured := LogCapture()])
    try:
        with structlog.contextvars.bound_contextvars(channel="general"):
            campaign.send("note butler hidden")
    finally:
        structlog.reset_defaults()
    [line] = captured.entries
    assert (line["event"], line["channel"], line["number"]) == ("entry_appended", "general", 2)
    assert line["campaign"] == campaign._repository.id


def test_a_host_with_only_logging_gets_them_there(caplog):
    with caplog.at_level(logging.INFO, "fatelog"):
        fatelog.open(":memory:").start("gate", "pool")
    assert "event='entry_appended' campaign=" in caplog.text


def test_a_host_that_configures_nothing_hears_only_of_faults():
    program = """if True:
        import fatelog, structlog
        from fatelog.engine.diagnostics import Log
        fatelog.open(":memory:").start("gate", "pool")
        Log().warning("quiet")
        Log().error("loud", ValueError("why"))
    """
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout == ""
    assert run.stderr.startswith("event='loud'")
    assert "ValueError: why" in run.stderr
