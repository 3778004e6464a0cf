"""Firefox and WebKit, through Selenium. On Debian, what is missing gets installed."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from bench.chromium import apt_install
from fogwalk.publish.places import cached


def program(names, *packages):
    found = lambda: next(filter(None, map(shutil.which, names)), None)  # noqa: E731
    if not found():
        apt_install(*packages)
    assert found(), f"Install {' and '.join(packages)} to run the full tests."
    return found()


def geckodriver():
    """Debian has none, so conda-forge's is used where micromamba is there. Failing both, Selenium fetches one."""
    if shutil.which("geckodriver") or not shutil.which("micromamba"):
        return shutil.which("geckodriver")

    def install(folder):
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", folder / "env", "-c", "conda-forge", "geckodriver"], check=True
        )

    return str(cached("geckodriver", "conda-forge", install) / "env/bin/geckodriver")


@contextmanager
def firefox(downloads=None):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program(["firefox-esr", "firefox"], "firefox-esr")
    if downloads:
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    path = program(["WebKitWebDriver"], "webkit2gtk-driver")
    command = [program(["Xvfb"], "xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            service = WebKitService(path, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"})
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Driven:
    def __init__(self, driver, address):
        self.driver = driver
        driver.get(address)
        driver.execute_script("""window.errors = [];
          addEventListener("error", ({ message }) => errors.push(message));
          addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));""")
        self.wait("html:not([data-state=loading])")
        assert self.find("html").get_attribute("data-state") == "ready", self.find("#failure").text

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait(self, selector):
        return WebDriverWait(self.driver, 90, poll_frequency=0.1).until(lambda _: self.find(selector))

    def click(self, selector):
        self.driver.execute_script("arguments[0].click()", self.wait(selector))
