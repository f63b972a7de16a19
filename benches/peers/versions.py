"""Prints the installed version of each peer."""

import platform
from importlib.metadata import version
from pathlib import Path

names = [line.split("==")[0] for line in Path(__file__).with_name("requirements.txt").read_text().split()]
print(", ".join([f"Python {platform.python_version()}", *(f"{name} {version(name)}" for name in names)]))
