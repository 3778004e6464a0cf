"""One lab in a frame of someone else's page. The host is a mock."""

import pytest
from playwright.sync_api import expect

from fogwalk.labs.course import CHAPTER_OF, CHAPTERS
from fogwalk.pack import SINGLE_FILE

from .marks import everyday

LISTEN = """<script>
window.heard = [];
addEventListener("message", ({ data, source }) => {
  heard.push(data);
  const frame = [...document.querySelectorAll("iframe.fits")].find((each) => each.contentWindow === source);
  if (frame && data.subject === "lti.frameResize") frame.height = data.height;
});
</script>"""
STORAGE_THROWS = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });"""


def frame(address, extra='width="900" height="450"'):
    return f'<iframe src="{address}" {extra} style="border: 0"></iframe>'


@pytest.fixture
def course_page(visit, host, site):
    def start(body, **options):
        server = host({"index.html": f'<!doctype html><link rel="icon" href="data:,">{LISTEN}{body}'.encode()})
        return visit(server.address.replace("127.0.0.1", "localhost"), also=[site], **options)

    return start


@pytest.mark.parametrize(
    ("file", "sandbox"), [("", ""), ("", 'sandbox="allow-scripts"'), (SINGLE_FILE, 'sandbox="allow-scripts"')]
)
def test_it_trains_in_a_frame_and_tells_the_host_of_a_pass(course_page, site, file, sandbox):
    page = course_page(frame(f"{site}{file}#lab=houses&embed=1", f'class="fits" width="900" height="450" {sandbox}'))
    lab = page.inside()
    lab.learns()
    expect(lab.frame.get_by_role("tab")).to_have_count(0)
    assert lab.section(CHAPTERS[0].labs[-1]).get_attribute("data-epoch") == "0"
    lab.pass_first_challenge()
    passed = {
        "subject": "how-machines-learn.challengePassed",
        "version": 1,
        "lab": "houses",
        "challenge": "houses-break",
    }
    page.page.wait_for_function("heard.some(({ challenge }) => challenge)")
    assert [message for message in page.page.evaluate("heard") if "challenge" in message] == [passed]
    page.page.wait_for_function("document.querySelector('iframe').height > 450")
    assert page.page.evaluate("history.length") <= 2


def test_it_trains_where_storage_throws(course_page, visit, site):
    lab = course_page(frame(f"{site}#lab=houses&embed=1"), script=STORAGE_THROWS).inside()
    lab.learns()
    lab.pass_first_challenge()
    visit(site, script=STORAGE_THROWS).learns()


@pytest.mark.parametrize("size", ['width="320" height="450"', *everyday(['width="800" height="450"'])])
def test_every_lab_fits_a_small_frame(course_page, site, size):
    page = course_page(frame(f"{site}#lab=houses&embed=1", size))
    lab = page.inside().ready()
    for lab_id in CHAPTER_OF:
        lab.root.evaluate("(_, link) => location.replace(link)", f"#lab={lab_id}&embed=1")
        lab.expect_lab(lab=lab_id)
        lab.painted()
        expect(lab.button("Train one epoch")).to_be_in_viewport(ratio=1)
        expect(lab.lab.locator(".stage canvas").first).to_be_in_viewport(ratio=0.9)
        assert lab.root.evaluate("(root) => root.scrollWidth <= root.clientWidth"), lab_id


def test_of_six_frames_only_those_seen_start_python_and_none_disturbs_the_host(course_page, site):
    frames = "".join(f'<div style="height: 3000px">{frame(f"{site}#lab=houses&embed=1")}</div>' for _ in range(6))
    page = course_page(f"<input autofocus>{frames}")
    page.inside("iframe >> nth=0").ready()
    labs = [page.inside(f"iframe >> nth={index}") for index in range(6)]
    for lab in labs:
        expect(lab.lab).to_have_count(1)
    assert [lab.root.evaluate("() => workers.length") for lab in labs] == [1, 0, 0, 0, 0, 0]
    assert page.page.evaluate("[document.activeElement.tagName, scrollY]") == ["INPUT", 0]
    page.page.locator("iframe").last.scroll_into_view_if_needed()
    labs[-1].learns()


@pytest.mark.parametrize("hiding", ["hidden", 'width="0" height="0"'])
def test_it_recovers_from_starting_unseen(course_page, site, hiding):
    page = course_page(frame(f"{site}#lab=houses&embed=1", hiding))
    page.page.wait_for_load_state("load")
    assert page.inside().root.evaluate("() => workers.length") == 0
    page.page.locator("iframe").evaluate("(frame) => Object.assign(frame, { hidden: false, width: 900, height: 450 })")
    page.inside().learns()
    page.inside().painted()


def test_it_rests_while_off_screen_and_takes_no_orders(course_page, site):
    page = course_page(frame(f"{site}#lab=houses&lr=0.001&speed=15&embed=1") + '<div style="height: 5000px"></div>')
    lab = page.inside().ready()
    frames_pass = "async () => { for (let count = 0; count < 30; count++) await new Promise(requestAnimationFrame); }"
    page.page.evaluate("""frames[0].postMessage({ do: "step", lab: "houses" }, "*")""")
    page.page.evaluate(frames_pass)
    assert lab.epoch == 0

    lab.root.evaluate("""() => {
      window.asked = 0;
      const send = MessagePort.prototype.postMessage;
      MessagePort.prototype.postMessage = function (...all) { asked++; return send.apply(this, all); };
    }""")
    lab.press("Play")
    lab.expect_lab(status="running")
    gone = "() => new Promise((done) => new IntersectionObserver(([{ isIntersecting }]) => isIntersecting || setTimeout(done)).observe(document.body))"  # noqa: E501
    page.page.evaluate("scrollTo(0, 4000)")
    lab.root.evaluate(gone)
    asked = lab.root.evaluate("() => asked")
    page.page.evaluate(frames_pass)
    assert lab.root.evaluate("() => asked") == asked > 0
    page.page.evaluate("scrollTo(0, 0)")
    page.page.frames[1].wait_for_function(f"asked > {asked}")
