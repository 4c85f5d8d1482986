"""ssa.html in headless Chromium."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

SOURCE = Path(__file__).resolve().parent / "Inputs/page.go"
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1700,1000",
]


class Page:
    def __init__(self, browser: Chrome) -> None:
        self.browser = browser

    def find(self, selector: str, stage: str = "") -> list[WebElement]:
        scope = f'.stage[data-title="{stage}"] ' if stage else ""
        return self.browser.find_elements(By.CSS_SELECTOR, scope + selector)

    def texts(self, selector: str, stage: str = "") -> list[str]:
        """Whether or not the elements are displayed."""
        script = "return arguments[0].map(element => element.textContent)"
        return list(self.browser.execute_script(script, self.find(selector, stage)))

    def line(self, stage: str, text: str) -> WebElement:
        selector = ".line:not(.removed)"
        pairs = zip(self.find(selector, stage), self.texts(selector, stage), strict=True)
        return next(element for element, content in pairs if text in content)

    def click(self, selector: str, stage: str = "") -> None:
        self.find(selector, stage)[0].click()

    def stages(self) -> list[str]:
        return self.texts(".stage:not(.unchanged) .title")

    def lit(self, stage: str, colour: int = 0) -> list[str]:
        return self.texts(f'.line[data-lit="{colour}"]', stage)


@pytest.fixture(scope="module")
def file(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("page")
    subprocess.run(["gomlir", "build", SOURCE], cwd=folder, env={**os.environ, "GOSSAFUNC": "show"}, check=True)
    return folder / "ssa.html"


@pytest.fixture(scope="module")
def browser() -> Iterator[Chrome]:
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium and driver, "`./dev test` installs Chromium and its driver"
    options = ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in FLAGS:
        options.add_argument(flag)
    with Chrome(options, ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def page(browser: Chrome, file: Path) -> Iterator[Page]:
    browser.get(file.as_uri())
    yield Page(browser)
    # An error of the script shows here, as does a load, which the page's policy would refuse.
    assert browser.execute("getLog", {"type": "browser"})["value"] == []


def test_the_stages_stand_side_by_side(page: Page) -> None:
    stages = page.stages()
    assert stages[:4] == ["source", "AST", "start", "go-flatten"]
    assert stages[-4:] == ["convert-gossa-to-llvm", "LLVM IR", "optimised LLVM IR", "assembly"]
    page.click("#unfold-all")
    places = [element.location for element in page.find(".stage")]
    assert len({place["y"] for place in places}) == 1
    assert [place["x"] for place in places] == sorted({place["x"] for place in places})


def test_source_text_stays_text(page: Page) -> None:
    lines = SOURCE.read_text().splitlines()
    assert page.texts(".line", "source") == [*lines[4:18], lines[2]]
    assert any("</script><img" in line for line in page.texts(".line", "start"))
    assert any('BasicLit "</script><img' in line for line in page.texts(".line", "AST"))
    assert page.find("b, i, img") == []
    assert page.browser.title == "main.show · gomlir"


def test_a_line_lights_up_in_every_column(page: Page) -> None:
    line = page.line("source", "* 77")
    line.click()
    assert [stage for stage in page.stages() if not page.lit(stage)] == []
    assert page.lit("source") == ["\t\t\tsum += twice(value) * 77"]
    assert any("go.mul" in text for text in page.lit("start"))
    assert not any("go.cmp" in text for text in page.lit("start"))
    assert line.value_of_css_property("background-color") != "rgba(0, 0, 0, 0)"
    line.click()
    assert page.find("[data-lit]") == []


def test_an_inlined_line_lights_up_its_source_and_its_call(page: Page) -> None:
    page.click(".heading", "go-inline")
    page.click(".line.inlined .operation", "go-inline")
    assert [text.split()[0] for text in page.lit("source")] == ["sum", "func"]
    assert re.fullmatch(r"page.go:3:\d+, inlined at page.go:13:\d+", page.texts("#status")[0])


def test_a_value_lights_up_in_every_column(page: Page) -> None:
    page.click(".heading", "start")
    page.line("start", "go.mul").find_element(By.CLASS_NAME, "value").click()
    assert page.texts("span[data-lit]:not(.dot)", "source") == ["*"]
    assert [text.strip() for text in page.lit("AST")] == ["BinaryExpr *"]
    for stage in page.stages()[2:-2]:
        (definition,) = (text for text in page.lit(stage) if "mul" in text)
        # Its definition and its one use, whatever it is called by now.
        assert page.texts(".value[data-lit]", stage).count(definition.split()[0]) == 2, stage
    assert page.lit("assembly")


def test_shift_adds_a_colour_and_escape_clears(page: Page) -> None:
    page.line("source", "value > 3").click()
    ActionChains(page.browser).key_down(Keys.SHIFT).click(page.line("source", "* 77")).key_up(Keys.SHIFT).perform()
    assert page.lit("assembly", 0) and page.lit("assembly", 1)
    ActionChains(page.browser).send_keys(Keys.ESCAPE).perform()
    assert page.find("[data-lit]") == []


def test_columns_fold(page: Page) -> None:
    listing = page.find(".listing", "source")[0]
    page.click(".heading", "source")
    assert not listing.is_displayed()
    page.click(".heading", "source")
    assert listing.is_displayed()
    page.click("#fold-all")
    assert not any(each.is_displayed() for each in page.find(".listing"))


def test_a_pass_shows_its_time_and_what_it_changed(page: Page) -> None:
    for stage in page.stages()[3:-3]:
        assert re.fullmatch(r"[\d.]+ [µm]?s", page.texts(".time", stage)[0])
    assert "no change" in page.texts(".unchanged .counts")
    assert "−1 go.call" in page.texts(".summary span", "go-inline")
    assert [text.split()[2] for text in page.texts(".line.added", "go-inline")] == ["go.add"]

    page.click(".heading", "go-inline")
    (removed,) = page.find(".line.removed", "go-inline")
    assert not removed.is_displayed()
    page.click("#show-removed")
    assert "@main.twice" in removed.text


def test_the_graph_is_drawn_and_can_be_clicked(page: Page) -> None:
    stage = "go-promote"
    page.click(".heading", stage)
    labels = [text for text in page.texts(".line:not(.removed)", stage) if text.startswith("^")]
    blocks = page.find(".block", stage)
    assert len(blocks) == len(labels) + 1
    assert len({(block.location["x"], block.location["y"]) for block in blocks}) == len(blocks)
    assert len(page.find(".edge.back", stage)) == 1
    assert page.find(".block", "optimised LLVM IR")

    page.click(".block.exit", stage)
    assert "go.return" in page.lit(stage)[-1]
    assert "\treturn sum" in page.lit("source")
    page.click("#show-graphs")
    assert not blocks[0].is_displayed()


def test_the_colours_can_be_dark(page: Page) -> None:
    before = page.find("body")[0].value_of_css_property("background-color")
    page.click("#dark")
    assert page.find("body")[0].value_of_css_property("background-color") != before
