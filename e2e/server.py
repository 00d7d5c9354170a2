"""Runs `hexplain serve` and finds Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

HEXPLAIN = Path(sys.executable).with_name("hexplain")


def chromium_options():
    """With no path, Playwright uses its own."""
    path = os.environ.get("HEXPLAIN_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    return {
        "executable_path": path,
        "args": ["--disable-background-networking", "--host-resolver-rules=MAP table.test 127.0.0.1"],
    }


class Server:
    def __init__(self, data):
        self.data, self.command, self.environment = data, HEXPLAIN, {}
        self.process, self.port = None, 0

    def start(self, *arguments):
        """Returns the first link printed. A restart keeps the port."""
        options = ["--port", str(self.port), "--data", self.data, "--no-browser"]
        self.process = subprocess.Popen(
            [self.command, "serve", *arguments, *options],
            cwd=self.data.parent,
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        found = re.search(r"http://\S+", self.process.stdout.readline())
        assert found, self.process.communicate()[1]
        self.port = urlsplit(found[0]).port
        return found[0]

    def stop(self, how=signal.SIGINT):
        """Returns the exit code and all that went to standard error."""
        process, self.process = self.process, None
        process.send_signal(how)
        _, errors = process.communicate(timeout=20)
        return process.returncode, errors
