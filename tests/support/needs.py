"""Tests that need another program skip without it, except in CI, where they fail."""

import os

import pytest


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found
