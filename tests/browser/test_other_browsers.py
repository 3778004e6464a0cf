import pytest

from fogwalk.labs.course import CHAPTERS
from fogwalk.pack import SINGLE_FILE

from .other_browsers import Driven, firefox, webkit
from .visit import DIST

pytestmark = pytest.mark.full


@pytest.mark.parametrize("browser_of", [firefox, webkit])
@pytest.mark.parametrize("form", ["hosted", "single file"])
def test_every_lab_trains(site, browser_of, form):
    with browser_of() as driver:
        page = Driven(driver, site if form == "hosted" else (DIST / SINGLE_FILE).as_uri())
        for chapter in CHAPTERS:
            page.click(f"#tab-{chapter.labs[0]}")
            before = {lab: float(page.find(f'[data-lab="{lab}"]').get_attribute("data-loss")) for lab in chapter.labs}
            for _ in range(10):
                page.find("#train").click()
            for lab in chapter.labs:
                assert float(page.wait(f'[data-lab="{lab}"][data-epoch="10"]').get_attribute("data-loss")) < before[lab]
                page.click(f"#tab-{lab}")
                page.wait(f'[data-lab="{lab}"].open .stage:not(:has(img)) canvas')
        assert driver.execute_script("return errors") == []
