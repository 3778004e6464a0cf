"""Two learners: one with only a keyboard, and one with only a finger. Each can follow a challenge's route."""

from collections.abc import Mapping

import numpy as np
from playwright.sync_api import expect

from fogwalk.labs import Press, Touch, Train
from fogwalk.labs.course import lab_class
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.run import Run
from fogwalk.scene import Handles

MOST_PRESSES = 20  # of Train; anything longer is played
# Notes each canvas's plotting area, which is the smallest rectangle that the painter clips to.
WATCH_PLOTS = """{
  const pen = CanvasRenderingContext2D.prototype, { rect, clearRect } = pen;
  pen.clearRect = function (...box) { this.canvas.area = undefined; clearRect.apply(this, box); };
  pen.rect = function (...box) {
    if (!(this.canvas.area?.[2] < box[2])) this.canvas.area = box;
    rect.apply(this, box);
  };
}"""
# What is wrong with the focus, if anything.
FOCUS_FAULT = """() => {
  const focused = document.activeElement, name = focused.outerHTML.slice(0, 120);
  if (focused === document.body) return "";
  const ringed = [focused, focused.matches("[type=radio]") && focused.nextElementSibling, focused.closest(".editor")];
  if (!ringed.some((each) => each && getComputedStyle(each).outlineStyle !== "none")) return `no ring: ${name}`;
  const [{ left, top, right, bottom }] = (focused.closest(".editor") ?? focused).getClientRects();
  const bar = document.querySelector(".bar");
  const ceiling = bar.contains(focused) ? 0 : Math.max(bar.getBoundingClientRect().bottom, 0);
  const seen = Math.min(bottom, innerHeight) - Math.max(top, ceiling);
  if (seen < Math.min(bottom - top, 60) - 1) return `out of sight, ${top} to ${bottom}: ${name}`;
  const middle = [(left + right) / 2, Math.max(top, ceiling) + seen / 2];
  const onTop = document.elementFromPoint(...middle);
  return (focused.closest(".editor") ?? focused).contains(onTop) ? "" : `covered by ${onTop?.className}: ${name}`;
}"""


class Hands:
    def __init__(self, visit):
        self.visit, self.page, self.lab = visit, visit.page, visit.lab
        self.card = self.lab.locator(".challenge")

    def pass_challenge(self, lab_id, challenge):
        # The same run on the desktop says where things are in the picture, as the learner's eyes would.
        self.twin = Attempt(Run(lab_class(lab_id)), challenge)
        self.twin.predict(challenge.answer)
        self.use(self.unfolded(self.lab.locator(f'[data-challenge="{challenge.id}"]')))
        self.use(self.card.locator(".options button").nth(challenge.answer))
        expect(self.card).to_have_attribute("data-stage", "try")
        for index, move in enumerate(challenge.route):
            if self.twin.passed:
                break
            self.follow(move)
            if any(isinstance(later, Touch | Press) for later in challenge.route[index + 1 :]):
                self.twin.follow(move)
        expect(self.card).to_have_attribute("data-stage", "passed")
        self.use(self.card.get_by_role("button", name="Done"))
        expect(self.card).to_be_hidden()

    def follow(self, move):
        match move:
            case Train(epochs) if epochs > MOST_PRESSES:
                self.play_until_passed(self.visit.epoch + epochs)
            case Train(epochs):
                goal = self.visit.epoch + epochs
                for _ in range(epochs):
                    self.use(self.page.locator("#train"))
                self.page.wait_for_function(
                    """(goal) => document.querySelector(
                      `.open:is([data-epoch="${goal}"], :has(.challenge[data-stage=passed]))`)""",
                    arg=goal,
                )
            case Press(action):
                self.use(self.control(action))
            case Touch(gesture="drag"):
                panel = next(panel for panel in self.twin.run.scene().stage if panel.id == move.panel)
                mark = next(mark for mark in panel.marks if isinstance(mark, Handles) and mark.kind == move.handle)
                start = [float(np.atleast_1d(each)[move.item]) for each in (mark.x, mark.y)]
                self.move_handle(self.lab.locator(f'[data-panel="{panel.id}"] canvas'), panel, mark, start, move)
            case Mapping():
                for key, value in move.items():
                    self.set(self.control(key), value)
            case _:
                raise NotImplementedError(move)

    def play_until_passed(self, most):
        self.choose(self.page.locator("#speed"), "max")
        # Play also stops at a new verdict, and the learner then presses it again.
        while self.card.get_attribute("data-stage") != "passed":
            before = self.visit.epoch
            assert before <= most
            self.use(self.page.locator("#play"))
            expect(self.lab).not_to_have_attribute("data-epoch", str(before))
            expect(self.page.locator("#play")).to_have_text("Play")
            self.settle()

    def settle(self):
        self.visit.ask_python(do="look", lab=self.twin.run.lab.id, unseen=True)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def control(self, key):
        return self.unfolded(self.lab.locator(f'[data-control="{key}"]'))

    def unfolded(self, element):
        expect(element).to_be_attached()
        fold = element.locator("xpath=ancestor::details[not(@open)]/summary")
        if fold.count():
            self.use(fold)
        return element

    def set(self, control, value):
        if control.locator("select").count():
            self.choose(control.locator("select"), value)
        elif control.locator("[type=radio]").count():
            self.pick(control, value)
        elif control.locator("[type=checkbox]").count():
            assert control.locator("input").is_checked() != value
            self.use(control.locator("input"), "Space")
        else:
            box = control.locator("input:not([type=range])")
            self.enter(box)
            for _ in box.input_value():
                self.page.keyboard.press("Backspace")
            self.page.keyboard.type(str(value))
            self.page.keyboard.press("Enter")


class Keyboard(Hands):
    """Gets everywhere by Tab, and must see the focus at every stop."""

    def key(self, name):
        self.page.keyboard.press(name)

    def tab(self, key="Tab"):
        if self.page.evaluate("document.activeElement.matches('.cm-content')"):
            self.key("Escape")
        self.key(key)
        fault = self.page.evaluate(FOCUS_FAULT)
        assert not fault, fault

    def reach(self, element):
        expect(element).to_be_visible()
        target = element.element_handle()
        way = """(target) => target === document.activeElement ? "" :
          document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING
            ? "Tab" : "Shift+Tab"
        """
        for _ in range(250):
            if not (key := target.evaluate(way)):
                return
            self.tab(key)
        raise AssertionError(f"Tab never reaches {element}")

    def use(self, element, key="Enter"):
        self.reach(element)
        self.key(key)

    def enter(self, box):
        self.use(box, "End")

    def choose(self, select, value):
        self.reach(select)
        values = select.evaluate("(select) => [...select.options].map(({ value }) => value)")
        self.arrow_to(values, select.input_value(), value)

    def pick(self, group, value):
        self.reach(group.locator(":checked"))
        values = group.locator("input").evaluate_all("(all) => all.map(({ value }) => value)")
        self.arrow_to(values, group.locator(":checked").get_attribute("value"), value)

    def arrow_to(self, values, now, wanted):
        self.arrows(values.index(wanted) - values.index(now), "ArrowUp", "ArrowDown")

    def arrows(self, steps, back, forth):
        for _ in range(abs(steps)):
            self.key(forth if steps > 0 else back)

    def move_handle(self, canvas, panel, mark, start, move):
        self.reach(canvas)
        tip = canvas.locator("xpath=../figcaption")
        name = f"Arrows move {mark.name}{f' {move.item + 1}' if np.size(mark.x) > 1 else ''}."
        for _ in range(20):
            if name not in tip.inner_text():
                self.key("Space")
        expect(tip).to_contain_text(name)
        across, up = mark.step or [(axis.high - axis.low) / 40 for axis in (panel.x, panel.y)]
        self.arrows(round((move.x - start[0]) / across) if across else 0, "ArrowLeft", "ArrowRight")
        self.arrows(round((move.y - start[1]) / up) if up else 0, "ArrowDown", "ArrowUp")
        self.settle()


class Finger(Hands):
    """Only taps. Text comes from the keys that a phone shows for the box tapped."""

    def use(self, element, key=None):
        element.tap()

    def enter(self, box):
        box.tap(position={"x": box.bounding_box()["width"] - 4, "y": 12})

    def choose(self, select, value):
        # The list of options is the browser's own, outside the page, where a test cannot tap.
        select.tap(trial=True)
        select.select_option(value)

    def pick(self, group, value):
        group.locator(f'[value="{value}"]').tap()

    def move_handle(self, canvas, panel, mark, start, move):
        for x, y in (start, (move.x, move.y)):
            left, top, width, height = canvas.evaluate("(canvas) => canvas.area")
            across, up = ((value - axis.low) / (axis.high - axis.low) for value, axis in ((x, panel.x), (y, panel.y)))
            canvas.tap(position={"x": left + across * width, "y": top + (1 - up) * height})
        self.settle()
