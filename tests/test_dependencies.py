"""What pyproject.toml, the lock file and NOTICE promise about other people's work."""

import re
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion_server.rating.catalogue import catalogue, installed_icons
from model_export.icons import corpus, iconify

ROOT = Path(__file__).parent.parent
PYPROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
PROJECT = tomllib.loads(PYPROJECT)["project"]
DECLARED = list(map(Requirement, chain(PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())))
LOCK = [line for line in (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines() if line[:1] != "#"]


def locked_versions(name):
    pins = (pin for pin in map(Requirement, LOCK) if pin.name == canonicalize_name(name))
    return [version.version for pin in pins for version in pin.specifier]


def test_a_check_loads_no_library_that_takes_a_second_to_import(phone_svg):
    program = f"""if True:
        import sys, pathlib
        import companion_server.cli.check, companion_server.handlers.dispatch, companion_server.server.app
        from companion_server.tasks.batch import Options, check_files
        assert next(check_files([pathlib.Path({str(phone_svg)!r})], Options())).analysis
        print({{"scipy.ndimage", "scipy.signal", "scipy.sparse", "scipy.stats", "sklearn", "nltk"}} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_lock_meets_every_requirement():
    unmet = [str(one) for one in DECLARED if {*map(one.specifier.contains, locked_versions(one.name))} != {True}]
    assert unmet == [], "Run scripts/lock"


def test_the_lock_holds_only_versions_and_no_cuda():
    assert [line for line in LOCK if not re.fullmatch(r"(?!nvidia|cuda|triton)[\w-]+==[\w.]+( ; .+)?", line)] == []


def test_every_cap_has_its_reason():
    assert re.findall(r'^ +"[\w\[\]-]+[^"]*(?:<|==|~=)[^";]*",$', PYPROJECT, re.MULTILINE) == []


@pytest.mark.parametrize("name", ["heroicons", "python-lucide", "tablericons2"])
def test_an_icon_package_is_capped_and_tested_at_its_floor(name):
    (declared,) = (one for one in DECLARED if one.name == name)
    bounds = {bound.operator: bound.version for bound in declared.specifier}
    assert "<" in bounds
    assert locked_versions(name) == [bounds[">="]]


def test_the_icon_packages_hold_every_catalogued_icon():
    assert set(catalogue().entries) - set(installed_icons()) == set()


def test_the_notice_credits_every_icon_set():
    used = {prefix for families in iconify.families().values() for prefix in chain(*families.values())}
    credited = re.findall(r"^  ([a-z0-9-]+): .+, by ", (ROOT / "NOTICE").read_text(encoding="utf-8"), re.MULTILINE)
    assert (used | corpus.COLOUR_SETS.keys()) - set(credited) == set()
