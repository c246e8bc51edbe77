"""The scoreboard's page, in headless Chromium."""

from playwright.sync_api import expect

HALF = 'printf "workload;a;spin 100\\nworkload;b;spin 200\\n" >cpu.folded'
FAILS = [{"name": name, "min": 0.45, "max": 0.7} for name in ("total", "sample_rate")]
HOSTILE = "</script><img src=x onerror=alert(1)><!--"


def test_it_sums_up_shows_what_failed_filters_and_keeps_text_as_text(suite, stackproof, show):
    bug = {"why": HOSTILE, "effect": "wrong_total", "cells": ["cpu"], "fails": FAILS}
    old = {
        "behaviours": ["cpu"],
        "labels": ["history"],
        "env": {"OLD": "1"},
        "known_bugs": {"ancient": bug | {"fixed_in": "0.9"}},
    }
    suite.adapter(
        "sound",
        f'if [ -n "$OLD" ]; then {HALF}; else {suite.write_thirds}; fi',
        version="echo 1.0",
        modes=["cpu", "wall"],
        settings={HOSTILE: HOSTILE},
        variants={"old": old},
    )
    suite.adapter("lossy", HALF, known_bugs={"drops_half": bug | {"upstream": "javascript:x"}})
    suite.adapter("failing", HALF)
    suite.run("--gtest_filter=python_*_cpu.*:*_cpu_old.*")
    stackproof("scoreboard", suite.root / "data", "-o", suite.root / "board.html")
    page = show(suite.root / "board.html")
    dialog = page.get_by_role("dialog")

    python = page.get_by_role("region", name="python", exact=True)
    expect(python.locator("h3")).to_have_text(["CPU time", "Wall time"])
    rows = python.get_by_role("article", name="CPU time").locator("tbody tr")
    expect(rows.locator("th")).to_contain_text(["failing", "lossy", "sound"])
    expect(rows.locator(".faults")).to_contain_text(
        ["unexplained failure", "wrong totaldrops half", "none seen in 1 cell"]
    )
    expect(python.get_by_role("article", name="Wall time").locator(".faults")).to_have_text(
        "not run"
    )
    python.get_by_role("button", name="drops half").click()
    expect(dialog).to_contain_text(HOSTILE)
    expect(dialog.get_by_role("link")).to_have_count(0)
    page.keyboard.press("Escape")

    grid = page.get_by_role("region", name="python, cell by cell")
    expect(grid.locator(".chip.bug")).to_contain_text(["total -50.0%"])
    expect(grid.locator(".chip.fails")).to_contain_text(["total -50.0%"])
    releases = page.get_by_role("region", name="Old releases").locator("tbody tr")
    expect(releases).to_contain_text(["python_sound_cpu_old"])
    expect(releases.locator("td").last).to_have_text("0.9")

    filters = page.get_by_role("navigation")
    filters.get_by_role("button", name="not tested").click()
    expect(page.locator(".chip.not_tested").first).to_be_visible()
    expect(page.locator(".chip:not(.not_tested)")).to_have_count(0)
    filters.get_by_role("button", name="not tested").click()
    filters.get_by_label("Search").fill("Drops half")
    expect(page.locator(".chip")).to_have_count(1)
    filters.get_by_label("profiler").select_option("sound")
    expect(page.get_by_role("status")).to_have_text("No result matches.")
    filters.get_by_label("Search").fill("")
    filters.get_by_label("question").select_option("CPU time")
    expect(page.locator(".summary tbody tr")).to_have_count(1)

    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    grid.locator(".chip.holds").click()
    for fact in (HOSTILE, "Python 3.", "host engine", " UTC"):
        expect(dialog).to_contain_text(fact)
    expect(page.locator("img")).to_have_count(0)
    dialog.get_by_role("link", name="Open its report").click()
    expect(page).to_have_title("PASSED: python_sound_cpu · stackproof")
