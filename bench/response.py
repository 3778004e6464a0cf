"""From moving a slider or a handle to the new picture, in every lab, at full speed and slowed."""

from statistics import quantiles

from playwright.sync_api import Page

from .bench import Bench
from .page import opened
from .renderer import renderer_of, slowed

MOVES = 16
SLOWER = 4
# Every slider, folded away or not, and every picture that takes gestures. An arrow key sends what a drag does.
MOVABLE = """.open :is(.main-controls, .more-controls, .rewind) input[type=range], .open .stage [role=application]"""
NAMES = "(all) => all.map((each) => each.closest('[data-panel]')?.dataset.panel ?? each.ariaLabel ?? 'rewind')"
TIME_MOVES = """async (element, moves) => {
  const lab = document.querySelector("[data-lab].open"), times = [];
  const press = (key) => element.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const [start, stride] = [+element.value, Math.max(+element.step || 1, (element.max - element.min) / 100)];
  const away = start + stride * moves / 2 > element.max ? -1 : 1;
  // Some pictures take one tap and no more.
  const movable = () => element.isConnected && element.matches("input, [role=application]");
  for (let move = 1; move <= moves && movable(); move++) {
    await new Promise((rested) => setTimeout(rested, 5 + move));
    const began = performance.now(), out = move <= moves / 2, before = asked;
    if (element.type === "range") {
      element.value = start + away * stride * (out ? move : moves - move);
      element.dispatchEvent(new Event("input"));
    } else {
      press(out ? "ArrowRight" : "ArrowLeft");
      if (asked === before) press("Enter");
    }
    // The counter is set as the picture is painted, and a timer set then fires once that frame is out.
    await new Promise((painted, failed) => {
      setTimeout(failed, 30_000, new Error("No picture came."));
      new MutationObserver((_, watcher) => {
        watcher.disconnect();
        setTimeout(painted);
      }).observe(lab, { attributeFilter: ["data-epoch"] });
    });
    times.push(performance.now() - began);
  }
  return times;
}"""
TRAIN_AFRESH = """async (address) => {
  const lab = document.querySelector("[data-lab].open"), pause = () => new Promise((done) => setTimeout(done, 50));
  // The address bar may not have caught up with the last move, and the same address twice is no change.
  for (const link of [`${address}&speed=1`, address]) {
    location.replace(link);
    await pause();
  }
  for (const [button, epoch] of [["#reset", 0], ["#train", 1], ["#train", 2], ["#train", 3]]) {
    document.querySelector(button).click();
    do await pause(); while (+lab.dataset.epoch !== epoch);
  }
  await pause();
}"""
COUNT_MESSAGES = """window.asked = 0;
const { stringify } = JSON;
JSON.stringify = (value, ...rest) => (value?.do && asked++, stringify(value, ...rest));"""
SPIN = """() => {
  const began = performance.now();
  for (let step = 0, sum = 0; step < 5e6; step++) window.sum = sum += Math.sin(step);
  return performance.now() - began;
}"""


def times_by_control(page: Page, address: str) -> dict[str, list[float]]:
    times = {}
    for index, name in enumerate(page.locator(MOVABLE).evaluate_all(NAMES)):
        page.evaluate(TRAIN_AFRESH, address)
        times[name.removesuffix(" slider")] = page.locator(MOVABLE).nth(index).evaluate(TIME_MOVES, MOVES)
    return times


def nearly_slowest(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def measure(bench: Bench) -> None:
    print(f"\nMilliseconds from a move to its picture: 95th percentile of {MOVES} moves of each slider and picture")
    with bench.browser() as browser, bench.forms() as forms:
        for lab in bench.labs:
            for form, times_slower in (("hosted", 1), ("single file", 1), ("hosted", SLOWER)):
                address = f"{forms[form]}#lab={lab}&embed=1"
                with opened(browser, address) as page:
                    page.evaluate(COUNT_MESSAGES)
                    usual = min(page.evaluate(SPIN) for _ in range(2))
                    with slowed(renderer_of(browser), times_slower):
                        slowdown = page.evaluate(SPIN) / usual
                        times = times_by_control(page, address)
                overall = nearly_slowest([time for each in times.values() for time in each])
                worst = sorted(((max(each), name) for name, each in times.items()), reverse=True)[:3]
                named = ", ".join(f"{name} {time:.0f}" for time, name in worst)
                print(f"  {lab:12} {form:12} slowed {slowdown:.1f}x {overall:5.0f}   slowest: {named}", flush=True)
