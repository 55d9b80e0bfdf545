"""A fresh machine gets the versions that CI tested."""

from importlib.metadata import distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.environment import CONSTRAINTS, ROOT


def requirements_in(path):
    lines = (line.partition("#")[0].strip() for line in path.read_text(encoding="utf-8").splitlines())
    return [Requirement(line) for line in lines if line and not line.startswith("-")]


def needs_of(requirement):
    for need in map(Requirement, distribution(requirement.name).requires or ()):
        extras = requirement.extras or {""}
        if need.marker is None or any(need.marker.evaluate({"extra": extra}) for extra in extras):
            yield need


def everything_required():
    found = [requirement for path in ROOT.glob("requirements*.txt") for requirement in requirements_in(path)]
    for requirement in found:  # it grows as needs are found
        found += [need for need in needs_of(requirement) if need not in found]
    return {canonicalize_name(requirement.name) for requirement in found}


def test_every_package_that_is_installed_is_pinned():
    pins = [pin for pin in requirements_in(CONSTRAINTS) if str(pin.specifier).startswith("==")]

    assert everything_required() - {canonicalize_name(pin.name) for pin in pins} == set()
