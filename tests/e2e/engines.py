"""Firefox and WebKit as Debian ships them, driven by Selenium: Playwright drives only its own builds."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from config.launcher import apt, environment
from config.launcher.children import spawn
from tests.support.stack import PATIENCE_S

PACKAGES = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
# How Firefox's log tells of an exception in a page. WebKit's driver passes on no console.
FAULT = re.compile(r"JavaScript error: http")
# WebKit's driver finds no text in an element that would cut it short with an ellipsis.
IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility()).map((one) => [one, one.innerText ?? ""])"""
# A page's scripts have run by then. The dock ignores a press while it plays the last one.
TAKES_A_CLICK = "(one) => document.readyState === 'complete' && !one.disabled && one.ariaDisabled !== 'true'"
# What a page that is still changing, or being left, makes a driver say.
PASSING = (
    JavascriptException,
    NoSuchFrameException,
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


def installed(program):
    if not shutil.which(program):
        if not apt.can_install():
            pytest.skip(f"Needs {program}. On Debian: sudo apt-get install {' '.join(PACKAGES.values())}")
        apt.install(*PACKAGES.values())
    return shutil.which(program)


def _home_in(folder):
    return {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
        "HOME": str(folder)
    }


@contextmanager
def firefox(log):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("JINTORI_FIREFOX") or installed("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # It would call its makers.
    driver = str(environment.geckodriver())
    service = webdriver.FirefoxService(driver, log_output=str(log), env=_home_in(log.parent))
    with webdriver.Firefox(options, service) as browser:
        browser.set_window_size(500, 900)  # It goes no narrower.
        yield browser


@contextmanager
def _screen():
    """WebKit has no headless mode."""
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with spawn(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(log):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    driver = installed("WebKitWebDriver")
    with _screen() as display:
        env = _home_in(log.parent) | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(driver, log_output=str(log), env=env)
        with webdriver.WebKitGTK(options, service) as browser:
            browser.set_window_size(390, 900)
            yield browser


class Window:
    """Each step waits until the page allows it, as Playwright's do."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url

    def goto(self, path):
        self.browser.get(self.url + path)

    def until(self, condition, what):
        try:
            return WebDriverWait(self.browser, PATIENCE_S, 0.1, PASSING).until(lambda _: condition())
        except TimeoutException:
            shown = self.browser.find_element(By.TAG_NAME, "body").text
            pytest.fail(f"Waited for {what} at {self.browser.current_url}, which says:\n{shown}")

    def shown(self, selector, text=""):
        """The elements now in sight whose text fits this pattern."""
        return [one for one, words in self.run(IN_SIGHT, selector) if re.search(text, words.strip())]

    def see(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} with {text!r}")[0]

    def press(self, label, selector="a, button"):
        def click():
            for one in self.shown(selector, f"^{re.escape(label)}$"):
                if self.run(TAKES_A_CLICK, one):
                    one.click()
                    return True

        self.until(click, f"{label!r} to be pressed")

    def fill(self, **fields):
        for name, text in fields.items():
            self.see(f"[name={name}], #{name}").send_keys(text)

    def run(self, script, *arguments):
        """Calls a JavaScript function in the page."""
        # In a list, since a driver answers null for a page that is left while the script runs.
        answer = self.browser.execute_script(f"return [({script})(...arguments)]", *arguments)
        if answer is None:
            raise JavascriptException("The page was left.")
        return answer[0]
