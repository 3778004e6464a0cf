"""Our page, driven for a benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize

from fogwalk.runs.run import Run
from fogwalk.runs.saved import parse_saved, restore_run

LAPTOP = ViewportSize(width=1366, height=768)

# A picture is counted when the counter changes, which both pages do as they paint.
COUNT_WHILE_PLAYING = """async ([button, counter, seconds]) => {
  const element = document.querySelector(counter);
  const epoch = () => Number((element.dataset.epoch ?? element.textContent).replaceAll(",", ""));
  const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));
  document.querySelector(button).click();
  await pause(0.5);
  let pictures = 0, shown = epoch();
  const [first, began] = [shown, performance.now()];
  new MutationObserver(() => { pictures += epoch() !== shown; shown = epoch(); })
    .observe(element, { attributes: true, childList: true });
  await pause(seconds);
  const elapsed = (performance.now() - began) / 1000;
  document.querySelector(button).click();
  return [(shown - first) / elapsed, pictures / elapsed];
}"""

TIME_UNTIL = """([condition, limit]) => new Promise((done) => {
  const lab = document.querySelector("[data-lab].open"), play = document.querySelector("#play");
  const readout = (label) => parseFloat([...lab.querySelectorAll(".readouts dt")]
    .find((name) => name.textContent.includes(label)).nextSibling.textContent);
  const met = new Function("readout", "epoch", `return ${condition}`), began = performance.now();
  const finish = (seconds) => {
    watcher.disconnect();
    if (play.classList.contains("playing")) play.click();
    done(seconds);
  };
  const check = () => met(readout, +lab.dataset.epoch) && finish((performance.now() - began) / 1000);
  const watcher = new MutationObserver(check);
  watcher.observe(lab, { attributeFilter: ["data-epoch"] });
  setTimeout(finish, 1000 * limit, Infinity);
  play.click();
})"""

KEEP_PLAYING = """() => {
  const play = () => document.querySelector("#play:not(.playing)")?.click();
  play();
  window.replaying = setInterval(play, 250);
}"""


@contextmanager
def opened(browser: Browser, address: str) -> Iterator[Page]:
    with browser.new_context(viewport=LAPTOP, service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("html[data-state=ready]")
        yield page


def rates(
    page: Page, button: str = "#play", counter: str = "[data-lab].open", seconds: float = 3
) -> tuple[float, float]:
    """Epochs and pictures a second."""
    epochs, pictures = page.evaluate(COUNT_WHILE_PLAYING, [button, counter, seconds])
    return epochs, pictures


def play_until(page: Page, condition: str, limit: float) -> float:
    """Seconds from pressing Play until the page shows it; infinite past the limit. `condition` is JavaScript."""
    return float(page.evaluate(TIME_UNTIL, [condition, limit]))


def keep_playing(page: Page, seconds: float) -> None:
    """Play, now and from now on: a lab that stops to say something is started again. Returns after `seconds`."""
    page.evaluate(KEEP_PLAYING)
    page.wait_for_timeout(1000 * seconds)


def model_of(page: Page) -> Run:
    """The very model that the browser has trained, by way of its saved run."""
    lab = page.locator("[data-lab].open")
    lab.locator(".menu summary").click()
    with page.expect_download() as started:
        lab.get_by_role("button", name="Save this run").click()
    return restore_run(parse_saved(started.value.path().read_bytes()))
