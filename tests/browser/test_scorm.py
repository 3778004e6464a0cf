"""The SCORM package, inside the scorm-again runtime. No real LMS is involved."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.pack import SCORM_FILE

from .visit import CANVAS_POLICY, DIST

CHALLENGES = [challenge.id for lab in CHAPTER_OF for challenge in lab_class(lab).challenges]
LMS = b"""<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script><body><script>
function launch(record) {
  const runtime = new Scorm12API({ logLevel: 5 });
  runtime.loadFromJSON(record, "");
  window.calls = [];
  window.record = () => ({ cmi: { suspend_data: runtime.cmi.suspend_data, core: {
    lesson_status: runtime.cmi.core.lesson_status, score: { raw: runtime.cmi.core.score.raw } } } });
  window.API = {};
  for (const name of ["Initialize", "GetValue", "SetValue", "Commit", "Finish"]) API[`LMS${name}`] = (...all) => {
    const result = runtime[`LMS${name}`](...all);
    calls.push({ call: [name, ...all].join(" ").trim(), error: runtime.LMSGetLastError() });
    return result;
  };
  document.body.insertAdjacentHTML("beforeend", '<iframe src="package/index.html" width="1200" height="500"></iframe>');
}
function leave() {
  const frame = document.querySelector("iframe");
  return new Promise((done) => { frame.onload = () => done(frame.remove()); frame.src = "about:blank"; });
}
</script>"""


def unzipped(file):
    with zipfile.ZipFile(file) as package:
        return {name: package.read(name) for name in package.namelist()}


def lms_address(host, package):
    files = {f"package/{name}": data for name, data in package.items()}
    runtime = (DIST.parent / "site/node_modules/scorm-again/dist/scorm12.js").read_bytes()
    return host(files | {"index.html": LMS, "scorm12.js": runtime}, headers=CANVAS_POLICY).address


@pytest.fixture
def lms(visit, host):
    return visit(lms_address(host, unzipped(DIST / SCORM_FILE)))


def launch(lms, record=None):
    lms.page.evaluate("(record) => launch(record)", record or {})
    return lms.inside().ready()


def leave(lms):
    """What the package told the LMS, in order, and what the LMS then holds."""
    lms.page.evaluate("leave()")
    calls = lms.page.evaluate("calls")
    assert {call["error"] for call in calls} == {"0"}
    calls = [call["call"] for call in calls]
    assert (calls[0], calls[-1], calls.count("Initialize"), calls.count("Finish")) == ("Initialize", "Finish", 1, 1)
    return [call.replace("SetValue cmi.", "") for call in calls if not call.startswith("GetValue")], lms.page.evaluate(
        "record()"
    )


def test_launch_pass_close_resume_finish(lms):
    assert (DIST / SCORM_FILE).stat().st_size < 20_000_000
    course = launch(lms)
    course.learns()
    course.pass_first_challenge()
    score = f"core.score.raw {100 // len(CHALLENGES)}"
    assert [call["call"] for call in lms.page.evaluate("calls")].count(f"SetValue cmi.{score}") == 1
    calls, record = leave(lms)
    assert calls[:4] == ["Initialize", "core.lesson_status incomplete", "core.exit suspend", "Commit"]
    assert calls[calls.index(score) + 1] == "Commit"
    assert record["cmi"]["core"]["lesson_status"] == "incomplete"

    course = launch(lms, record)
    expect(course.lab.get_by_label("Learning rate", exact=True)).to_have_value("0.5")
    expect(course.frame.locator("#passed-count")).to_have_text("1")
    calls, record = leave(lms)
    assert not [call for call in calls if "lesson_status" in call or "score" in call]

    all_but_one = {"version": 1, "passed": [each for each in CHALLENGES if each != "houses-break"]}
    record["cmi"]["suspend_data"] = json.dumps(all_but_one)
    launch(lms, record).pass_first_challenge()
    calls, record = leave(lms)
    done = calls.index("core.score.raw 100")
    assert calls[done + 1 : done + 3] == ["core.lesson_status completed", "Commit"]

    launch(lms, record)
    assert leave(lms)[1]["cmi"]["core"] == {"lesson_status": "completed", "score": {"raw": "100"}}


def test_the_next_pupil_inherits_nothing(lms):
    launch(lms).pass_first_challenge()
    leave(lms)
    course = launch(lms)
    expect(course.frame.locator("#passed-count")).to_have_text("0")
    assert lms.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_long_link_does_not_overflow_suspend_data(lms):
    points = ";".join(f"1.{index:02}12345678901,{index}.12345678901" for index in range(30))
    padding = [f"an-id-from-another-version-{index}" for index in range(75)]
    course = launch(lms, {"cmi": {"suspend_data": json.dumps({"version": 1, "passed": CHALLENGES + padding})}})
    course.root.evaluate("(_, link) => location.replace(link)", f"#lab=houses&sales={points}")
    expect(course.lab.locator("[data-panel=sales] canvas")).to_have_attribute("aria-label", re.compile("30 sales"))
    data = leave(lms)[1]["cmi"]["suspend_data"]
    assert len(data) <= 4096
    assert json.loads(data)["passed"] == CHALLENGES + padding


def test_outside_an_lms_it_says_so_and_still_trains(lms):
    lms.page.goto(lms.page.url + "package/index.html")
    expect(lms.frame.locator("#notice")).to_contain_text("nothing will be recorded")
    lms.learns()
