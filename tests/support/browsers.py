"""Real browsers for tests of pages: Chromium through Playwright, Firefox through Marionette.

Each starts once in a test process. Where one is absent its tests are skipped, except in CI.
"""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import time
import warnings

import pytest

_QUIET = "background-networking component-update sync quic gpu"
# The address bar's popups are pages, which would take a second to load for each context. Chromium
# reads only the last --disable-features, so the later lines repeat Playwright's own.
_NO_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch
"""
_PATIENCE = 60  # seconds


def _program(variable, *names):
    found = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def until(condition):
    """Wait for `condition()` to give something true, and return that."""
    deadline = time.monotonic() + _PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


@pytest.fixture(scope="session")
def chromium():
    """A Playwright `Browser`."""
    program = _program("GOLF_CHROMIUM", "chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-{each}" for each in _QUIET.split()]
        flags.append(f"--disable-features={','.join(_NO_FEATURES.split())}")
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Playwright leaves its event loop marked as running. Hide that from other tests, in which
    `asyncio.run` would refuse to start."""
    if "chromium" in item.fixturenames or not (loop := asyncio._get_running_loop()):
        return (yield)
    asyncio._set_running_loop(None)
    try:
        return (yield)
    finally:
        asyncio._set_running_loop(loop)


def watched_page(browser, **options):
    """A page in a context of its own, which may use the clipboard. Close `page.context` after.

    `page.faults` gathers console messages, script errors and failed requests, and `page.urls`
    every address that was asked for. `options` are those of `new_context`.
    """
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
    made = context.new_page()
    made.set_default_timeout(1000 * _PATIENCE)
    made.faults, made.urls = [], []
    made.on("console", lambda message: made.faults.append(message.text))
    made.on("pageerror", lambda error: made.faults.append(str(error)))
    made.on("requestfailed", lambda request: made.faults.append(request.url))
    made.on("request", lambda request: made.urls.append(request.url))
    return made


@pytest.fixture
def page(chromium):
    """A `watched_page` for one test."""
    made = watched_page(chromium)
    yield made
    made.context.close()


class Firefox:
    """`driver` is the `Marionette`, for whatever the methods here do not cover."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def open(self, url):
        self.driver.navigate(url)

    def click(self, selector):
        until(lambda: self.driver.find_elements("css selector", selector))[0].click()

    def run(self, script, *args):
        """Run the body of a function in the page, and give what it returns. It may `return` a
        promise, and finds `args` in `arguments`."""
        return self.driver.execute_script(script, script_args=args, sandbox=None)

    def clipboard(self):
        """By pasting, so that no test needs to lift Firefox's rules for the clipboard."""
        from marionette_driver.keys import Keys

        box = self.run(
            "const box = document.body.appendChild(document.createElement('textarea'));"
            "box.onpaste = ({clipboardData}) => { window.pasted = clipboardData.getData('text') };"
            "return box"
        )
        box.send_keys(Keys.CONTROL, "v")
        return self.run("arguments[0].remove(); return pasted", box)

    def downloaded(self, name):
        """The path of a download that is not empty, once it is complete."""
        path = self.downloads / name
        until(lambda: path.exists() and path.stat().st_size and not [*path.parent.glob("*.part")])
        return path


def _preferences(downloads, nowhere):
    """Marionette turns off updates and telemetry. The rest goes to a proxy that refuses it."""
    proxy = {"": "127.0.0.1", "_port": nowhere}
    return {
        "marionette.port": 0,
        "network.proxy.type": 1,  # which leaves out localhost
        **{f"network.proxy.{kind}{end}": proxy[end] for kind in ("http", "ssl") for end in proxy},
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "browser.newtabpage.enabled": False,
        "browser.startup.page": 0,
        "dom.ipc.processPrelaunch.enabled": False,
    }


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = _program("GOLF_FIREFOX", "firefox-esr", "firefox")
    with warnings.catch_warnings(action="ignore"):  # it imports telnetlib, which is deprecated
        from marionette_driver.marionette import Marionette

    profile, downloads = map(tmp_path_factory.mktemp, ("firefox", "downloads"))
    with socket.socket() as nowhere, (profile / "log").open("w") as log:
        nowhere.bind(("127.0.0.1", 0))  # ours, and never listening
        settings = _preferences(downloads, nowhere.getsockname()[1]).items()
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in settings)
        (profile / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        environment = {**os.environ, "HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            file = profile / "MarionetteActivePort"
            until(lambda: process.poll() is not None or (file.exists() and file.read_text()))
            assert process.poll() is None, (profile / "log").read_text()
            driver = Marionette("127.0.0.1", port=int(file.read_text()))
            driver.start_session()
            yield Firefox(driver, downloads)
            driver.delete_session()
        finally:
            process.kill()  # its children end with it
            process.wait()
