"""No warning gets by without a class: not in the docs, and not as loose text in a program."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# These show a Warning, a loss or a finding, and each of those has a class.
PRINTERS = {
    "analysis/assess/assess.cc",
    "analysis/cli/commands/validate.cc",
    "analysis/profile/loss.h",
    "analysis/report/text.cc",
    "analysis/report/cell_summary.cc",
    "analysis/scoreboard/migrate.cc",
    "gtest_scenarios/matchers/matchers.cc",
}


def test_the_docs_list_each_kind_under_its_class():
    table = (ROOT / "analysis/support/warning.h").read_text()
    _, doubts, advice, _ = re.split(r"(?m)^## .*", (ROOT / "docs/doubts.md").read_text())
    for name, section in (("kDoubt", doubts), ("kAdvice", advice)):
        kinds = re.findall(rf'\{{"(\w+)", WarningClass::{name}\}}', table)
        assert kinds
        assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", section)) == sorted(kinds)


def test_no_other_source_prints_a_warning():
    sources = [
        path
        for folder in ("analysis", "gtest_scenarios")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".cc", ".h")
        and not re.search(r"_test$|/testing/", str(path.with_suffix("")))
    ]
    loose = re.compile(r'"(?:[^"\n]*[^\w"])?warning(?:: |")|"(?:caution|beware)\b', re.IGNORECASE)
    printing = {
        str(path.relative_to(ROOT))
        for path in sources
        if loose.search(re.sub(r"(?m)(^| )// .*", "", path.read_text()))
    }
    assert printing == PRINTERS, "make it a Warning, whose kind has a class"
