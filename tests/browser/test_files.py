"""Tables in; saved runs, pictures, sheets, scripts and notebooks out."""

import io
import json
import os
import re
import subprocess
import sys

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from bench.tables import write_table
from fogwalk.data import SEEDS

from .visit import PASTE

PENGUINS = SEEDS / "data/penguins.csv"
MARKUP = '<img src=x onerror=alert(1)>\'"""'
SHOP = "Café sales\n\nville;prix;poids;taille\n" + "".join(
    f"{['Orléans', 'Nîmes'][row % 2]};{row + 1}.234,50 €;{row},5;{row * 7 % 13}\n" for row in range(40)
)
RUN_NOTEBOOK = """import json, sys
scope = {}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec(cell["source"], scope)"""


def give(page, name, content):
    page.lab.locator(".drop input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def loaded(page, name):
    expect(page.lab.locator(".drop")).to_contain_text(f"Loaded: {name}")


def losses_printed_by(*command):
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"MPLBACKEND": "agg"}
    printed = subprocess.run([sys.executable, "-I", *command], env=clean, capture_output=True, text=True, check=True)
    return [float(line.rpartition(" ")[2]) for line in printed.stdout.splitlines()]


def as_workbook(text):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([float(cell) if re.fullmatch(r"[\d.]+", cell) else cell for cell in line.split(",")])
    book.save(content)
    return content.getvalue()


def test_a_table_reads_the_same_however_it_was_saved(visit, either):
    page = visit(f"{either}#lab=network").ready()
    text = PENGUINS.read_text()
    european = "Manchots de l'été\n\n" + text.replace(",", ";").replace(".", ",")
    forms = {
        "a.csv": text.encode(),
        "b.csv": european.encode("cp1252"),
        "c.tsv": text.replace(",", "\t").encode("utf-16"),
    }
    losses = set()
    for name, content in (forms | {"d.xlsx": as_workbook(text)}).items():
        give(page, name, content)
        loaded(page, name)
        page.train()
        losses.add(page.loss)
    page.lab.get_by_label("Paste a table").evaluate(PASTE, text)
    loaded(page, "pasted table")
    page.train()
    assert losses == {page.loss}
    assert "species" not in page.page.url


def test_a_bad_file_is_refused_and_leaves_the_run(visit, site, tmp_path):
    page = visit(f"{site}#lab=network").ready()
    page.train(2)
    loss = page.loss
    for name, content, cause in [
        ("scan.csv", b"%PDF-1.7", "a PDF"),
        ("huge.csv", b"a,b\n" + b"1,2\n" * 6_000_000, "20 MB"),
        ("wide.csv", b",".join(b"c%d" % each for each in range(300)) + b"\n" + b"1," * 299 + b"1\n", "200 columns"),
        ("run.json", b"{", "JSON cannot be read"),
    ]:
        (tmp_path / name).write_bytes(content)
        page.lab.locator(".drop input[type=file]").set_input_files(tmp_path / name)
        expect(page.lab.locator(".message")).to_contain_text(cause)
        page.expect_lab(epoch=2, loss=loss)


def test_an_ambiguous_file_asks_and_a_long_one_can_be_cancelled(visit, site, tmp_path):
    page = visit(f"{site}#lab=network").ready()
    rows = "".join(f"{row + 1},{row * 37 % 900 + 100}\t{row % 7}\t{row * 3}\n" for row in range(40))
    give(page, "prices.tsv", f"price\trooms\tage\n{rows}".encode())
    expect(page.lab.locator(".upload")).to_contain_text("price")
    page.lab.locator(".upload button").first.click()
    loaded(page, "prices.tsv")
    page.train()

    page.lab.locator(".upload").evaluate("""(bar) => new MutationObserver(() => {
      if (bar.querySelector("progress")?.value > 0) bar.querySelector("button").click();
    }).observe(bar, { subtree: true, attributes: true, childList: true })""")
    give(page, "long.csv", write_table(tmp_path / "long.csv", 100_000).read_bytes())
    page.train()
    expect(page.lab.locator(".upload")).to_be_hidden()
    page.train()
    loaded(page, "prices.tsv")
    assert page.epoch == 3


def test_a_dropped_files_markup_and_formulas_stay_text(visit, site, tmp_path):
    page = visit(f"{site}#lab=network").ready()
    quoted = MARKUP.replace('"', '""')
    rows = "".join(f"{row},{row * 7 % 11},{['=1+1', '@SUM(A1)'][row % 2]}\n" for row in range(60))
    page.root.evaluate(
        """(root, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "<b>odd</b>.csv"));
          root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        f'"{quoted}",size,=cmd\n{rows}',
    )
    loaded(page, "<b>odd</b>.csv")
    expect(page.lab.locator(".below")).to_contain_text(MARKUP)
    expect(page.lab.locator(".below img")).to_have_count(0)
    page.train(2)
    assert losses_printed_by(page.download("Python script").path())[-1] == pytest.approx(page.loss, abs=1e-9)
    sheet = page.download("Predictions (CSV)").path().read_text(encoding="utf-8-sig")
    assert "'=1+1" in sheet
    assert not re.search(r'(^|,)"?[=@]', sheet, re.MULTILINE)


@pytest.mark.parametrize(
    "link",
    [
        "lab=network",
        pytest.param("lab=network&data=houses&optimiser=adam&dropout=0.1&lr=0.003", marks=pytest.mark.full),
        pytest.param("lab=backprop", marks=pytest.mark.full),
    ],
)
def test_the_script_and_the_notebook_give_the_pages_losses(visit, site, link):
    page = visit(f"{site}#{link}").ready()
    shown = []
    for _ in range(10):
        page.train()
        shown.append(page.loss)
    assert losses_printed_by(page.download("Python script").path()) == pytest.approx(shown, abs=1e-9, rel=0)
    assert losses_printed_by("-c", RUN_NOTEBOOK, page.download("Notebook").path()) == pytest.approx(
        shown, abs=1e-9, rel=0
    )
    history = page.download("Loss history (CSV)").path().read_text(encoding="utf-8-sig").splitlines()
    assert [float(line.split(",")[1]) for line in history[2:]] == shown


def test_a_saved_run_reopens_with_its_table_and_continues_exactly(visit, either, tmp_path):
    first = visit(f"{either}#lab=network").ready()
    give(first, "shop.csv", SHOP.encode("cp1252"))
    loaded(first, "shop.csv")
    first.train(3)
    saved = first.download("Save this run")
    saved.save_as(tmp_path / saved.suggested_filename)
    assert json.loads(saved.path().read_bytes())["version"] == 1
    first.train(3)

    second = visit(either).ready()
    second.lab.locator(".buttons input[type=file]").set_input_files(tmp_path / saved.suggested_filename)
    second.expect_lab(lab="network", epoch=3)
    second.train(3)
    assert second.loss == first.loss

    picture = Image.open(second.download("Picture (PNG)").path())
    assert picture.width > 2000
    assert len(picture.getcolors(1_000_000)) > 100


def test_a_playground_link_opens_the_same_experiment(visit, site):
    link = "activation=relu&batchSize=5&dataset=xor&learningRate=0.01&networkShape=3,5&x=true&y=true&cosX=true"
    page = visit(f"{site}#{link}").ready()
    page.expect_lab(lab="network")
    expect(page.page).to_have_url(re.compile("lab=network&data=xor&layers=3,5&lr=0.01.*activation=relu.*batch=5"))
    expect(page.frame.locator("#notice")).to_contain_text("cos")
    page.learns()
