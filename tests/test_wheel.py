import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TRAINING_ONLY = ("torch", "onnx", "umap", "nltk", "accuracy", "model_export", "plugin_inkscape")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_one_package_and_stays_under_60_mb(wheel):
    entries = zipfile.ZipFile(wheel).infolist()
    assert {entry.filename.split("/")[0] for entry in entries if ".dist-info" not in entry.filename} == {
        "companion_server"
    }
    assert any("/models/identity/" in entry.filename for entry in entries)
    assert wheel.stat().st_size < 60e6


def test_the_wheel_carries_its_licence_and_credits(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {Path(name).name for name in names if ".dist-info/licenses/" in name} >= {"LICENSE", "NOTICE"}


def test_the_installed_wheel_works_with_no_checkout_node_or_pytorch(wheel, tmp_path, phone_svg):
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "-t", site, wheel], check=True
    )
    # The dependencies are this environment's. What a user would not have is made unimportable.
    for name in TRAINING_ONLY:
        (site / f"{name}.py").write_text("raise ImportError('not installed')")
    environment = os.environ | {"PYTHONPATH": str(site), "PATH": "", "INKSCAPE_PROFILE_DIR": str(tmp_path / "inkscape")}

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE
        ).stdout

    assert str(site) in run("-c", "import companion_server; print(companion_server.__file__)").decode()
    review = json.loads(run(site / "bin" / "glyphwise", "check", "--json", phone_svg))
    assert {"search", "home"} <= {icon["name"] for icon in review["icons"]}
    run(site / "bin" / "glyphwise", "setup")
    assert list((tmp_path / "inkscape" / "extensions").rglob("*.inx"))
