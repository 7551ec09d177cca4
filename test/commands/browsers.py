"""Headless Chromium and Firefox, each as a Selenium driver."""
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.append("/usr/lib/python3/dist-packages")  # Debian's Selenium, for a Python that is not Debian's.

from selenium import webdriver  # noqa: E402
from selenium.common.exceptions import WebDriverException  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402

# Both browsers limit how often a page may add to the history, and a test clicks faster than any reader.
CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                  "--disable-component-update", "--disable-sync", "--disable-ipc-flooding-protection"]
FIREFOX_PREFERENCES = {"marionette.port": 0, "dom.navigation.navigationRateLimit.count": 0,
                       "dom.navigation.locationChangeRateLimit.count": 0, "network.dns.disabled": True,
                       "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
                       "places.history.enabled": False, "dom.ipc.processPrelaunch.enabled": False,
                       "fission.autostart": False, "toolkit.cosmeticAnimations.enabled": False}

# Selenium's names for WebDriver's commands, and Marionette's.
MARIONETTE_COMMANDS = {
    "newSession": "NewSession", "get": "Navigate", "goBack": "Back", "goForward": "Forward", "refresh": "Refresh",
    "getCurrentUrl": "GetCurrentURL", "getTitle": "GetTitle", "w3cExecuteScript": "ExecuteScript",
    "findElements": "FindElements", "clickElement": "ElementClick", "sendKeysToElement": "ElementSendKeys",
    "getElementRect": "GetElementRect", "actions": "PerformActions", "setWindowRect": "SetWindowRect",
    "setTimeouts": "SetTimeouts",
}


class Marionette:
    """Starts Firefox and gives it Selenium's commands in its own protocol, since Debian has no geckodriver."""

    def __init__(self) -> None:
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        profile = Path(self.home.name)
        (profile / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                 for name, value in FIREFOX_PREFERENCES.items()))
        program = shutil.which("firefox-esr") or "firefox"
        self.firefox = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": self.home.name}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = profile / "MarionetteActivePort"
        deadline = time.monotonic() + 300
        while not (port.exists() and port.read_text()):
            if self.firefox.poll() is not None or time.monotonic() > deadline:
                self.close()
                raise WebDriverException("Firefox did not start")
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=600) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()

    def receive(self) -> Any:
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def execute(self, command: str, parameters: dict[str, Any]) -> dict[str, Any]:
        name = "Marionette:Quit" if command == "quit" else "WebDriver:" + MARIONETTE_COMMANDS[command]
        parameters.pop("sessionId", None)
        message = json.dumps([0, 1, name, {} if command == "newSession" else parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        if command == "quit":
            self.stream.close()
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def close(self) -> None:
        self.firefox.terminate()
        self.firefox.wait()
        self.home.cleanup()


def chromium() -> Any:
    options = webdriver.ChromeOptions()
    for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)


def firefox() -> Any:
    return webdriver.Remote(command_executor=Marionette(), options=webdriver.FirefoxOptions())
