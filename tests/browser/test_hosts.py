"""The site on hosts of every temper, from disk, and with files missing."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from fogwalk.labs.course import CHAPTER_OF, CHAPTERS
from fogwalk.pack import SINGLE_FILE
from fogwalk.publish.build import service_worker

from .marks import everyday
from .visit import CANVAS_POLICY, DIST

KEPT = "navigator.serviceWorker.ready.then(() => navigator.serviceWorker.controller || new Promise((done) => navigator.serviceWorker.oncontrollerchange = done)).then(() => true)"  # noqa: E501
UPDATE = """navigator.serviceWorker.ready.then(async (kept) => {
  const found = new Promise((done) => kept.onupdatefound = () => done(kept.installing));
  await kept.update();
  const next = kept.installing ?? await found;
  while (!["activated", "redundant"].includes(next.state)) await new Promise((done) => next.onstatechange = done);
  return next.state;
})"""


def asset(files, name):
    return next(path for path in files if path.startswith(f"assets/{name}-"))


def test_under_a_sub_path_and_then_with_the_server_stopped(visit, host, site_files):
    server = host(site_files, under="/someone/a course/")
    page = visit(server.address, service_workers="allow")
    page.learns()
    page.page.evaluate(KEPT)
    server.stop()
    page.context.new_cdp_session(page.page).send("Network.clearBrowserCache")
    page.page.reload()
    page.learns()
    page.page.goto(f"{server.address}index.html#lab={CHAPTERS[-1].labs[0]}")
    page.learns()


def test_a_new_deployment_replaces_the_kept_one_whole_or_not_at_all(visit, host, site_files):
    server = host(site_files)
    page = visit(server.address, service_workers="allow").ready()
    page.page.evaluate(KEPT)
    old, new = asset(site_files, "start"), "assets/start-second.bin"
    second = {name.replace(old, new): data for name, data in site_files.items() if name.startswith("assets/")}
    second["index.html"] = (
        site_files["index.html"].replace(old.encode(), new.encode()).replace(b"<body>", b"<body id=second>")
    )
    second["offline.js"] = service_worker(second)

    def offline_visit():
        server.files = {}
        page.context.new_cdp_session(page.page).send("Network.clearBrowserCache")
        page.page.reload()
        page.learns()
        return page.page.locator("body").get_attribute("id")

    server.files = {name: data for name, data in second.items() if name != new}
    assert page.page.evaluate(UPDATE) == "redundant"
    assert offline_visit() is None
    server.files = second
    assert page.page.evaluate(UPDATE) == "activated"
    assert offline_visit() == "second"
    page.forgive("404")


def test_the_single_file_trains_every_lab_from_disk_offline(visit, tmp_path):
    copy = tmp_path / "Año 2 – cours d'été" / "mes leçons (1).html"
    copy.parent.mkdir()
    shutil.copy(DIST / SINGLE_FILE, copy)
    assert copy.stat().st_size <= 16_000_000
    page = visit(copy.as_uri(), offline=True).ready()
    for chapter in CHAPTERS:
        page.page.evaluate("(link) => location.hash = link", f"#lab={chapter.labs[0]}")
        page.expect_lab(lab=chapter.labs[0])
        page.painted()
        before = {lab: float(page.section(lab).get_attribute("data-loss")) for lab in chapter.labs}
        page.train(10)
        for lab in chapter.labs:
            expect(page.section(lab)).to_have_attribute("data-epoch", "10")
            assert float(page.section(lab).get_attribute("data-loss")) < before[lab]


def test_the_single_file_reads_before_its_runtime_has_arrived(visit, tmp_path):
    whole = (DIST / SINGLE_FILE).read_bytes()
    (tmp_path / "cut.html").write_bytes(whole[: whole.index(b'<script type="application/octet-stream"') + 1000])
    page = visit((tmp_path / "cut.html").as_uri())
    expect(page.lab.locator(".lesson")).to_be_visible()
    expect(page.lab.locator(".stage img").first).not_to_have_js_property("naturalWidth", 0)
    expect(page.frame.locator("#failure")).to_contain_text("cut off or damaged")
    page.forgive("Failed to load resource")


def test_the_hosted_page_offers_the_single_file(visit, site):
    page = visit(site)
    with page.page.expect_download() as started:
        page.frame.get_by_role("link", name="one offline file").click()
    assert started.value.path().read_bytes() == (DIST / SINGLE_FILE).read_bytes()


def test_a_host_that_knows_no_types_and_has_canvas_policy(visit, host, site_files):
    server = host(site_files, headers=CANVAS_POLICY | {"X-Content-Type-Options": "nosniff"})
    server.types |= dict.fromkeys((".wasm", ".mjs", ".bin"), "document/unknown")
    visit(server.address).learns()


def test_under_canvas_policy_the_single_file_says_why_it_cannot_start(visit, host, site_files):
    page = visit(host(site_files, headers=CANVAS_POLICY).address + SINGLE_FILE)
    expect(page.frame.locator("#failure")).to_contain_text("does not allow its background worker")
    page.forgive("Content Security Policy")


def test_with_scripts_off_every_lesson_and_picture_reads(visit, site):
    page = visit(site, java_script_enabled=False)
    for lab in CHAPTER_OF:
        expect(page.section(lab).locator(".lesson p").first).to_be_visible()
        expect(page.section(lab).locator(".stage img").first).to_be_visible()
    expect(page.button("Train one epoch")).to_have_count(0)


DAMAGE = {
    "missing": lambda data: None,
    "cut off": lambda data: data[: len(data) // 2],
    "corrupt": lambda data: data[:5000] + bytes(100) + data[5100:],
}


BROKEN = [
    ("python", "missing"),
    ("numpy", "cut off"),
    ("base", "corrupt"),
    ("worker", "missing"),
    ("worker", "cut off"),
    ("shell", "cut off"),
]


@pytest.mark.parametrize(("name", "damage"), everyday(BROKEN, *BROKEN[1:4]))
def test_a_broken_file_is_named_and_a_retry_works(visit, host, site_files, name, damage):
    server, path = host(site_files), asset(site_files, name)
    if broken := DAMAGE[damage](server.files.pop(path)):
        server.files[path] = broken
    page = visit(server.address)
    expect(page.root).to_have_attribute("data-state", "failed")
    expect(page.frame.locator("#failure")).to_contain_text(re.compile("own script" if name == "shell" else path))
    expect(page.frame.locator("#failure")).to_contain_text(re.compile("missing" if damage == "missing" else "damaged"))
    server.files[path] = site_files[path]
    page.press("Try again")
    expect(page.root).to_have_attribute("data-state", "ready")
    page.learns()
    page.forgive("404|Unexpected|Invalid|Unterminated|missing")


def test_a_chapter_that_fails_to_load_loses_nothing(visit, host, site_files):
    server, path = host(site_files), asset(site_files, CHAPTERS[1].id)
    page = visit(server.address).ready()
    page.train(3)
    assert path not in dict(server.sent)
    del server.files[path]
    page.frame.get_by_role("button", name=CHAPTERS[1].title).click()
    expect(page.frame.locator("#failure")).to_contain_text(path)
    server.files[path] = site_files[path]
    page.press("Try again")
    page.learns()
    assert page.section("houses").get_attribute("data-epoch") == "3"
    page.forgive("404")
