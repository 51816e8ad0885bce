"""The registry of mechanics: the code that plays a family of rule sets, fatelog's own or another package's."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import StorageError, listing
from fatelog.projections.core.plugin import RuleSetPlugin
from fatelog.projections.log import sentences

if TYPE_CHECKING:
    from .packages.installed import Installed


class Registry:
    """Mechanics are imported when they are first wanted, so that a command pays only for its own game."""

    def __init__(self) -> None:
        self._loaders: dict[str, Callable[[], RuleSetPlugin[Any]]] = {}
        self._plugins: dict[str, RuleSetPlugin[Any]] = {}
        self.rule_files: dict[str, Path] = {}
        """The file of each of fatelog's own rule sets, by the rule set's name."""
        self.mechanics_of: dict[str, str] = {}
        """The mechanics that play each of them."""

    @property
    def mechanics(self) -> list[str]:
        return list(self._loaders)

    @cached_property
    def packages(self) -> "Installed":
        """Reading what is installed takes a while, so fatelog's own games never ask."""
        from .packages.installed import Installed

        return Installed(self.mechanics_of, self.plugin)

    def add(self, mechanics: str, load: Callable[[], RuleSetPlugin[Any]], folder: Path) -> None:
        """Each TOML file in `folder` becomes a rule set that these mechanics play."""
        files = {path.stem: path for path in sorted(folder.glob("*.toml"))}
        if taken := ({mechanics} & self._loaders.keys()) | (files.keys() & self.rule_files.keys()):
            raise TypeError(f"These names are registered already: {listing(sorted(taken))}.")
        self._loaders[mechanics] = load
        self.rule_files |= files
        self.mechanics_of |= dict.fromkeys(files, mechanics)

    def rule_sets_of(self, mechanics: str) -> list[str]:
        if is_packaged(mechanics):
            return [self.packages.load(mechanics).name]
        return [name for name, each in self.mechanics_of.items() if each == mechanics]

    def plugin(self, mechanics: str) -> RuleSetPlugin[Any]:
        if is_packaged(mechanics):
            return self.packages.load(mechanics).plugin
        if mechanics not in self._loaders:
            message = f"The campaign needs the unknown mechanics {mechanics!r}."
            raise StorageError("newer_format", message, "Upgrade fatelog.")
        if mechanics not in self._plugins:
            self._plugins[mechanics] = _checked(self._loaders[mechanics]())
        return self._plugins[mechanics]


def is_packaged(mechanics: str) -> bool:
    """Another package's mechanics are called PACKAGE:NAME."""
    return ":" in mechanics


def _checked(plugin: RuleSetPlugin[Any]) -> RuleSetPlugin[Any]:
    """An event with no sentence could be committed, and the log could then never be shown."""
    narrated = plugin.narrator.tellers.keys() | sentences.tells.tellers.keys()
    if silent := [name for name, event in vocabulary(plugin.rules).events.items() if event not in narrated]:
        raise TypeError(f"These events have no sentence: {listing(silent)}.")
    return plugin


def _built_in() -> Registry:
    """Every folder of domain/rulesets/ that has a rules.py. Fate's own games lead the list."""
    found = Registry()
    folders = [each.parent for each in Path(__file__).parents[1].glob("domain/rulesets/*/rules.py")]
    for folder in sorted(folders, key=lambda each: (not each.name.startswith("fate"), each.name)):
        found.add(folder.name, partial(_import_plugin, folder.name), folder)
    return found


def _import_plugin(mechanics: str) -> Any:
    return import_module(f"fatelog.projections.rulesets.{mechanics}.plugin").PLUGIN


registry = _built_in()
