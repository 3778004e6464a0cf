"""The process in which our page and its worker run, seen from outside."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from playwright.sync_api import Browser

RUNNING = 0.001  # seconds between two stops


def renderer_of(browser: Browser) -> psutil.Process:
    """The browser keeps spare ones, which have done no work."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    busiest = max((each for each in processes if each["type"] == "renderer"), key=lambda each: each["cpuTime"])
    return psutil.Process(busiest["id"])


def seconds_worked(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@contextmanager
def slowed(process: psutil.Process, times: float) -> Iterator[None]:
    """Chromium's own throttle leaves workers at full speed, so the whole process is stopped and started instead."""
    over = threading.Event()

    def stutter() -> None:
        while times > 1 and not over.is_set():
            began = time.perf_counter()
            time.sleep(RUNNING)
            process.suspend()
            time.sleep((time.perf_counter() - began) * (times - 1))
            process.resume()

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
