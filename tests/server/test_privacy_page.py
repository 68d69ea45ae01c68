import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_test_that_the_privacy_page_names_exists():
    page = (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")
    files = [*ROOT.glob("tests/**/test_*.py"), *ROOT.glob("tests/**/*.test.ts")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    named = [f"def {name}(" for name in re.findall(r"`(test_\w+)`", page)] + re.findall(r'"[^"\n]+"', page)
    assert len(named) > 30
    assert [name for name in named if name not in source] == []
