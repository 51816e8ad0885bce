import importlib
import shutil
import sys

import pytest
from cli.conftest import path, run  # noqa: F401

from fatelog.adapters.http.routes import about
from fatelog.engine.registry import registry
from support.packages import EXAMPLE, lay_out, lay_out_example

GAME = (EXAMPLE / "fatelog_low_tide/game.py").read_text("utf-8")


class Site:
    """A folder of installed packages. After each change, fatelog knows as little as a new process would."""

    def __init__(self, folder):
        self.folder = folder

    def restart(self):
        vars(registry).pop("packages", None)
        about._described.cache_clear()
        about._page.cache_clear()
        for name, module in list(sys.modules.items()):
            if str(vars(module).get("__file__")).startswith(str(self.folder)):
                del sys.modules[name]
        importlib.invalidate_caches()

    def install(self, package, points, **modules):
        lay_out(self.folder, package, points, modules)
        self.restart()

    def install_example(self):
        lay_out_example(self.folder)
        self.restart()

    def install_variant(self, *changes):
        """Low Tide as the rule set `variant`, with each pair of texts exchanged in its source."""
        self.install_changed(GAME, "LOW_TIDE", changes)

    def install_changed(self, source, name, changes):
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        self.install("variant-game", {"variant": f"variant:{name}"}, variant=source)

    def uninstall(self):
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.restart()


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    (site := Site(folder)).restart()
    yield site
    site.restart()


@pytest.fixture
def example(site):
    site.install_example()
    return site
