"""Packages laid out as pip leaves them, so that they are found in the real way."""

import shutil
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/low-tide"


def lay_out(site, package, points, modules=None):
    """Gives the folder of metadata, without which the package is not installed."""
    info = site / f"{package.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = "".join(f"{name} = {target}\n" for name, target in points.items())
    (info / "entry_points.txt").write_text(f"[fatelog.rulesets]\n{lines}")
    for name, source in (modules or {}).items():
        (site / f"{name}.py").write_text(source, "utf-8")
    return info


def lay_out_example(site):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    shutil.copytree(EXAMPLE / "fatelog_low_tide", site / "fatelog_low_tide", dirs_exist_ok=True)
    return lay_out(site, project["name"], project["entry-points"]["fatelog.rulesets"])


def script(name):
    return (EXAMPLE / f"{name}.fate").read_text("utf-8")
