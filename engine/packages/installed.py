"""The rule sets that installed packages offer. Only a name that is not fatelog's own leads here."""

import inspect
import re
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from functools import cached_property
from importlib.metadata import EntryPoint, distributions
from threading import RLock
from typing import Any, NamedTuple

from fatelog.domain.core import FatelogError, listing
from fatelog.projections.core.plugin import RuleSetPlugin

from ..diagnostics import Log
from . import assembly, checks
from .declarations import Extension, RuleSet
from .errors import RulesUnavailable

GROUP = "fatelog.rulesets"
_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
_MECHANICS = re.compile(rf"([a-z0-9][a-z0-9-]{{0,99}}):({_NAME.pattern})")


class Offer(NamedTuple):
    package: str
    version: str
    point: EntryPoint

    @property
    def mechanics(self) -> str:
        """What a campaign stores. It holds the package's name, so that it can say what to install."""
        return f"{self.package}:{self.point.name}"


class Loaded(NamedTuple):
    mechanics: str
    declared: RuleSet | Extension
    plugin: RuleSetPlugin[Any]

    @property
    def name(self) -> str:
        return self.mechanics.partition(":")[2]

    @property
    def extends(self) -> str | None:
        return self.declared.extends if isinstance(self.declared, Extension) else None


class Installed:
    """A package's code runs only once its own rule set is wanted, and its failure stays its own."""

    def __init__(self, own: Mapping[str, str], plugin: Callable[[str], RuleSetPlugin[Any]]) -> None:
        """`own` has the mechanics of each of fatelog's rule sets, and `plugin` loads those."""
        self._own = own
        self._plugin = plugin
        self._loaded: dict[str, Loaded] = {}
        self._loading: list[str] = []
        self._lock = RLock()

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By mechanics. Of two copies of one package, the first on the path counts, as it does for `import`."""
        found: dict[str, Offer] = {}
        for each in distributions():
            # Any package on the machine may have spoilt metadata, and most have nothing to do with fatelog.
            with suppress(Exception):
                for point in each.entry_points.select(group=GROUP):
                    offer = Offer(re.sub(r"[-_.]+", "-", each.name).lower(), each.version, point)
                    found.setdefault(offer.mechanics, offer)
        return dict(sorted(found.items(), key=lambda item: item[1].point.name))

    def names(self) -> list[str]:
        return list(dict.fromkeys(each.point.name for each in self.offers.values()))

    def named(self, name: str) -> Loaded:
        """For a new campaign. A clash of names stops only that: one that exists knows which package is its own."""
        offer, *rivals = (each for each in self.offers.values() if each.point.name == name)
        if name in ("shared", *self._own, *self._own.values()):
            raise _broken(offer, "That name is fatelog's own.")
        if rivals:
            packages = listing(sorted(each.package for each in (offer, *rivals)))
            message = f'The packages {packages} each have a rule set called "{name}".'
            raise RulesUnavailable("rules_clash", message, "Uninstall all but one of them.")
        return self.load(offer.mechanics)

    def all(self) -> tuple[list[Loaded], list[RulesUnavailable]]:
        """Those that a campaign can start with, and why it cannot with the others."""
        usable, faults = [], []
        for name in self.names():
            try:
                usable.append(self.named(name))
            except RulesUnavailable as error:
                faults.append(error)
        return usable, faults

    def load(self, mechanics: str) -> Loaded:
        with self._lock:
            if mechanics not in self._loaded:
                self._loaded[mechanics] = self._load(self._offer(mechanics))
            return self._loaded[mechanics]

    def _offer(self, mechanics: str) -> Offer:
        if mechanics not in self.offers:
            del self.offers  # It may have been installed since a server started.
        if offer := self.offers.get(mechanics):
            return offer
        # An archive from anybody can name a package, so what is shown as a command must be no more than a name.
        if not (found := _MECHANICS.fullmatch(mechanics)):
            raise RulesUnavailable(
                "missing_rules", "The campaign names its rules in a way that cannot be read."
            )
        package, name = found.groups()
        message = f'The campaign plays "{name}" from the package {package}, which is not installed.'
        if any(each.package == package for each in self.offers.values()):
            message = f'The campaign plays "{name}", which the installed version of {package} does not have.'
        hint = f"If you trust that package, install it beside fatelog: `pip install {package}`."
        raise RulesUnavailable("missing_rules", message, hint)

    def _load(self, offer: Offer) -> Loaded:
        if offer.mechanics in self._loading:
            raise _broken(offer, "It extends itself.")
        self._loading.append(offer.mechanics)
        try:
            return self._assemble(offer)
        except (Exception, SystemExit) as error:
            Log(package=offer.package).warning("package_failed", exc_info=error)
            plain = isinstance(error, FatelogError) or type(error) is TypeError
            cause = getattr(error, "message", str(error)) if plain else f"{type(error).__name__}: {error}"
            raise _broken(offer, cause) from error
        finally:
            self._loading.pop()

    def _assemble(self, offer: Offer) -> Loaded:
        if not _NAME.fullmatch(offer.point.name):
            raise TypeError(
                "A name has up to 40 lower-case letters, digits and hyphens, and begins with a letter."
            )
        with redirect_stdout(sys.stderr):  # Standard output may be carrying JSON or a protocol.
            declared = offer.point.load()
        if not isinstance(declared, RuleSet | Extension):
            raise TypeError(
                f"{offer.point.value} is neither a `RuleSet` nor an `Extension` of fatelog.rules."
            )
        if faults := list(checks.faults_of(declared)):
            raise TypeError(" ".join(faults))
        if isinstance(declared, RuleSet):
            base, plugin = None, assembly.new_game(declared, _stamp(offer, declared))
        else:
            base = self._base(declared.extends)
            plugin = assembly.extended(base, declared, _stamp(offer, declared))
        if faults := list(checks.clashes(declared, plugin, base)):
            raise TypeError(" ".join(faults))
        checks.require_storable(declared, plugin)
        return Loaded(offer.mechanics, declared, plugin)

    def _base(self, name: str) -> RuleSetPlugin[Any]:
        if name in self._own:
            return self._plugin(self._own[name])
        if name not in self.names():
            raise TypeError(f'It extends "{name}", which is not installed.')
        return self.named(name).plugin


def _stamp(offer: Offer, declared: RuleSet | Extension) -> int:
    """A checksum of the package's version and its source, since an author at work changes only the source."""
    stamp = zlib.crc32(offer.version.encode())
    for name in sorted({each.__module__ for each in (declared.state, *declared.events) if each}):
        with suppress(OSError, TypeError, KeyError):
            stamp = zlib.crc32(inspect.getsource(sys.modules[name]).encode(), stamp)
    return stamp


def _broken(offer: Offer, cause: str) -> RulesUnavailable:
    message = f'The rule set "{offer.point.name}" in the package {offer.package} cannot be used. {cause.rstrip(".")}.'
    return RulesUnavailable("broken_rules", message, "Upgrade that package, or tell its author.")
