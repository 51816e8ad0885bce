"""Firefox and WebKitGTK, driven through WebDriver, since Playwright drives only its own builds of them.

Both reach the server as `table.test`, where a page is no secure context, as on a home network.
"""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait
from web.browsing import LAPTOP, PATIENCE

from support.programs import missing, program
from support.server import environment

HOST = "table.test"
_GECKODRIVER = "micromamba install -c conda-forge geckodriver"
_REDRAWN = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
_FIND = """
const [selector, name] = arguments;
const open = [...document.querySelectorAll("dialog[open]")].at(-1);
const names = (each) => [each.getAttribute("aria-label"), each.innerText, each.labels?.[0]?.innerText];
const fits = (each) => names(each).some((text) => text?.trim().toLowerCase().startsWith(name.toLowerCase()));
const usable = (each) => each.getClientRects().length && !each.disabled && each.ariaDisabled !== "true";
const found = [...(open ?? document).querySelectorAll(selector)].find((each) => usable(each) && fits(each));
found?.scrollIntoView({ block: "center" });
return found;
"""
_LISTEN = """
window.failures = [];
addEventListener("error", (event) => failures.push(event.message));
addEventListener("unhandledrejection", (event) => failures.push(String(event.reason)));
"""


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.dns.disabled", True)  # It looks up nothing else.
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver", how=_GECKODRIVER), env=environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield Visitor(driver)


@contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _library("*/webkit2gtk-4.1/MiniBrowser", "webkit2gtk-driver")
    options.add_argument("--automation")
    (hosts := home / "hosts").write_text(f"127.0.0.1 {HOST}\n")
    with _screen() as display:
        variables = environment(
            home,
            DISPLAY=display,
            LD_PRELOAD=_library("*/libnss_wrapper.so", "libnss-wrapper"),
            NSS_WRAPPER_HOSTS=str(hosts),
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        )
        service = webdriver.WebKitGTKService(program("WebKitWebDriver", "webkit2gtk-driver"), env=variables)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Visitor(driver)


def _library(pattern, package):
    found = next(Path("/usr/lib").glob(pattern), None)
    return str(found or missing(f"{package} is not installed: `apt-get install {package}`."))


@contextmanager
def _screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and writes its number once it is ready."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Visitor:
    """Finds a control by how its name begins, in the open dialog if there is one."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(**LAPTOP)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, poll_frequency=0.05, ignored_exceptions=_REDRAWN)
        try:
            return wait.until(lambda _: condition())
        except exceptions.TimeoutException:
            page = self.run("return document.body.innerText")
            raise AssertionError(f"Waited in vain for {what}. The page says:\n{page}") from None

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def visit(self, link):
        self.driver.get(link.replace("127.0.0.1", HOST))
        self.until(lambda: self.run("return document.body?.dataset.connection") == "live", "the table")
        self.run(_LISTEN)

    def tap(self, name):
        self._use("button, a, summary, label", name, lambda control: control.click())

    def fill(self, name, text):
        self._use("input, textarea", name, lambda control: control.send_keys(text))

    def _use(self, selector, name, action):
        def attempt():
            if control := self.run(_FIND, selector, name):
                action(control)
            return control

        self.until(attempt, f'"{name}"')

    def sees(self, text):
        self.until(lambda: text in self.run("return document.body.innerText"), f'"{text}"')

    @property
    def failures(self):
        return self.run("return failures")
