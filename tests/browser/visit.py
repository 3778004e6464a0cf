"""A visitor's view of the page, for tests."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

DIST = Path(__file__).parents[2] / "dist"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
CANVAS_POLICY = {"Content-Security-Policy": "script-src 'self' 'unsafe-eval' 'unsafe-inline'"}
KEEP_WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(...all) { super(...all); workers.push(this); } };"""

PASTE = """(element, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


class Course:
    """The product, in a page or in a frame."""

    def __init__(self, frame):
        self.frame = frame
        self.root = frame.locator("html")
        self.lab = frame.locator("[data-lab].open")

    def ready(self):
        expect(self.root).not_to_have_attribute("data-state", "loading")
        assert self.root.get_attribute("data-state") == "ready", self.frame.locator("#failure").inner_text()
        return self

    def section(self, lab_id):
        return self.frame.locator(f'[data-lab="{lab_id}"]')

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def unfold(self, name):
        self.lab.locator("summary", has_text=name).click()

    def open_tab(self, lab_id):
        self.frame.locator(f"#tab-{lab_id}").click()
        self.painted()

    def painted(self):
        expect(self.lab.locator(".stage img")).to_have_count(0)

    def type_in(self, label, text):
        box = self.lab.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    @property
    def epoch(self):
        return int(self.lab.get_attribute("data-epoch"))

    @property
    def loss(self):
        return float(self.lab.get_attribute("data-loss"))

    def expect_lab(self, **attributes):
        for name, value in attributes.items():
            expect(self.lab).to_have_attribute(f"data-{name}", value if isinstance(value, re.Pattern) else str(value))

    def train(self, presses=1):
        goal = self.epoch + presses
        for _ in range(presses):
            self.press("Train one epoch")
        self.expect_lab(epoch=goal)

    def learns(self):
        self.ready()
        before = self.loss
        self.train(2)
        assert self.loss < before

    def open_code(self):
        self.press("Code")
        expect(self.lab.locator(".cm-content")).to_be_visible()

    def write_code(self, model, source):
        self.lab.get_by_label("File", exact=True).select_option(model)
        editor = self.lab.locator(".cm-content")
        editor.press("ControlOrMeta+a")
        editor.evaluate(PASTE, source)
        expect(self.lab.locator(".files")).to_contain_text(f"{model}.py (edited)")

    def run_code(self):
        self.press("Run")
        expect(self.lab.locator(".standing")).to_contain_text("training on this code")

    def pass_first_challenge(self):
        self.unfold("Challenges")
        self.lab.locator("[data-challenge=houses-break]").click()
        self.press("The loss starts to grow")
        expect(self.lab.locator(".challenge")).to_contain_text("Try it.")
        self.type_in("Learning rate", "0.5")
        self.train(5)
        expect(self.lab.locator(".challenge")).to_contain_text("Passed.")


class Visit(Course):
    def __init__(self, browser, address, script="", also=(), **options):
        self.context = browser.new_context(**{"viewport": LAPTOP, "service_workers": "block"} | options)
        self.context.set_default_timeout(60_000)
        self.context.add_init_script(KEEP_WORKERS + script)
        self.page = self.context.new_page()
        self.problems = []
        self.hosts = {urlsplit(each).netloc for each in (address, *also)}
        self.page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.context.on("request", self._requested)
        super().__init__(self.page)
        self.page.goto(address, wait_until="domcontentloaded")

    def _requested(self, request):
        if request.url.startswith("http") and urlsplit(request.url).netloc not in self.hosts:
            self.problems.append(f"outside request: {request.url}")

    def inside(self, selector="iframe"):
        return Course(self.page.frame_locator(selector))

    def forgive(self, pattern):
        """For tests that break something on purpose, which the browser then logs."""
        self.problems[:] = [problem for problem in self.problems if not re.search(pattern, problem)]

    def ask_python(self, **message):
        """Straight to the worker, past the page."""
        return json.loads(
            self.page.evaluate("async (text) => (await workers.at(-1).sync.handle(text))[0]", json.dumps(message))
        )

    def pixels(self):
        return self.lab.locator(".stage canvas").evaluate_all("(all) => all.map((canvas) => canvas.toDataURL())")

    def spot(self, panel, color):
        """The page position of the rightmost strong pixel of a colour, such as a point on a line."""
        x, y = self.lab.locator(f'[data-panel="{panel}"] canvas').evaluate(
            """(canvas, name) => {
              const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
              const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
              const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
              const box = canvas.getBoundingClientRect(), scale = box.width / width;
              for (let x = width - 1; x >= 0; x--) for (let y = Math.round(50 / scale); y < height; y++) {
                const pixel = data.subarray(4 * (y * width + x));
                if (pixel[3] > 250 && wanted.every((value, index) => Math.abs(pixel[index] - value) < 4))
                  return [box.x + x * scale, box.y + y * scale];
              }
            }""",
            color,
        )
        return x, y

    def clear_progress(self):
        self.press("Clear my progress")
        with self.page.expect_event("load"):
            self.press("Clear it all")

    def download(self, name):
        self.unfold("Save")
        with self.page.expect_download() as started:
            self.press(name)
        return started.value
