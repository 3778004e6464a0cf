import io
import json
import zipfile
from xml.etree import ElementTree

from fogwalk.pack.page import ACTIVITY, packaged_page
from fogwalk.pack.scorm import manifest, scorm_package
from fogwalk.pack.single_file import single_file

PAGE = b"""<img src="assets/a.svg"><!--downloads--><a href="elsewhere.html"></a><!--/downloads-->
<script type="application/json" id="activity">{}</script><script id="shell" src="assets/shell.js"></script>"""
FILES = {"index.html": PAGE, "assets/a.svg": b"<svg/>", "assets/shell.js": b"start()", "assets/python.bin": b"\x1f\x8b"}


def test_the_single_file_names_no_other_file():
    page = single_file(FILES).decode()
    assert 'src="assets' not in page
    assert "elsewhere" not in page
    assert page.index("start()") < page.index('id="assets/python.bin">H4s=<')


def test_text_in_an_activity_cannot_leave_its_block():
    activity = {"title": '</script><img src=x> \\1 "'}
    page = packaged_page(PAGE, activity)
    found = ACTIVITY.search(page)
    assert json.loads(page[found.end(1) : found.start(2)]) == activity


def test_the_manifest_is_at_the_root_and_lists_every_file():
    package = zipfile.ZipFile(io.BytesIO(scorm_package(FILES)))
    text = package.read("imsmanifest.xml")
    assert b'adlcp:scormtype="sco"' in text
    listed = {file.get("href") for file in ElementTree.fromstring(text).findall(".//{*}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}


def test_a_title_stays_text_in_the_manifest():
    assert ElementTree.fromstring(manifest([], "<b>R&D</b>")).findtext(".//{*}title") == "<b>R&D</b>"
