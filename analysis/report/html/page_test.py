"""The HTML report, in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

HOSTILE = "</script><img src=x onerror=alert(1)><!--"
BLUE, PINK = [0x6F, 0x9B, 0xFF], [0xE8, 0x79, 0xF9]


@pytest.fixture
def report(stackproof, tmp_path):
    def make(profile, entries, name="cpu.folded", kind="samples", command="analyze", **files):
        (tmp_path / "run").mkdir(exist_ok=True)
        for file, text in ({name: profile} | files).items():
            (tmp_path / "run" / file).write_text(text)
        stacks = [{"profile-type": kind, "stack-content": entries}]
        (tmp_path / "e.json").write_text(json.dumps({"test_name": HOSTILE, "stacks": stacks}))
        arguments = ("--expected", "e.json", "--profiles", "run", "--html", "out.html")
        result = stackproof(command, *arguments, cwd=tmp_path)
        assert result.returncode in (0, 1), result.stderr
        return tmp_path / "out.html"

    return make


def spot(page, fraction, depth):
    canvas = page.locator("canvas")
    expect(canvas).to_have_attribute("width", re.compile(r"\d{3,}"))
    return {"x": canvas.bounding_box()["width"] * fraction, "y": 19 * depth + 2}


def colour_at(page, fraction, depth):
    read = "(c, {x, y}) => [...c.getContext('2d').getImageData(x, y, 1, 1).data].slice(0, 3)"
    return page.locator("canvas").evaluate(read, spot(page, fraction, depth))


ENTRIES = [
    {"name": "a", "regular_expression": ";a$", "percent": 25, "error_margin": 2},
    {"name": "b", "regular_expression": ";b;", "percent": 50, "error_margin": 5},
]
PROFILE = "<module>;a 25\n<module>;b;c 50\n<module>;b;d 25\n"


def test_failures_come_first_and_are_drawn_outside_their_band(report, show):
    page = show(report(PROFILE, ENTRIES))
    expect(page.locator(".assertion b")).to_have_text(["b", "a"])
    expect(page.locator(".assertion").first).to_contain_text("expected 50% ± 5 points, actual 75%")
    for row, is_inside in zip(page.locator(".band").all(), (False, True), strict=True):
        band, dot = row.locator("rect").bounding_box(), row.locator("circle").bounding_box()
        assert (band["x"] < dot["x"] < band["x"] + band["width"]) == is_inside


def test_the_flame_graph_highlights_zooms_and_searches(report, show):
    page = show(report(PROFILE, ENTRIES))
    status = page.get_by_role("status")
    expect(status).to_contain_text("“b” matches, in blue: 75 count, 75%")
    for depth in (0, 2):
        assert colour_at(page, 0.1, depth) != BLUE == colour_at(page, 0.9, depth)
    page.locator(".assertion").last.click()
    expect(status).to_contain_text("25 count, 25%")
    assert colour_at(page, 0.1, 2) == BLUE != colour_at(page, 0.6, 2)

    page.locator("canvas").click(position=spot(page, 0.9, 3))
    page.locator("canvas").hover(position=spot(page, 0.1, 3))
    expect(status).to_contain_text("d: 25 count")
    page.get_by_role("button", name="Reset zoom").click()
    page.get_by_role("searchbox").fill("^(b|c)$")
    expect(status).to_contain_text("Found, in pink: 75 count, 75%")
    assert colour_at(page, 0.5, 3) == PINK != colour_at(page, 0.9, 3)
    page.get_by_role("searchbox").fill("operator[")
    expect(status).to_contain_text("Found, in pink: 0 count")


def test_users_text_stays_text(report, show):
    entry = {"name": HOSTILE, "regular_expression": "x", "percent": 1, "error_margin": 5}
    entries = [entry | {HOSTILE: 1}]
    path = report(f"<module>;{HOSTILE} 1\n", entries, **{"output.txt": HOSTILE})
    assert "<img" not in path.read_text()
    page = show(path)
    for place in ("h1", ".assertion b", "#warnings", "#log"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    page.locator("canvas").hover(position=spot(page, 0.5, 2))
    expect(page.get_by_role("status")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_truth_and_audit_are_shown(report, show):
    total = [{"regular_expression": "", "value": {"truth": "n"}, "error_margin": 10}]
    page = show(report(PROFILE, total, **{"truth.json": '{"n": 105}'}))
    expect(page.locator("#truth td")).to_contain_text(["n", "100 count", "105 count", "-4.76%"])
    expect(page.locator("#audit tr", has_text="lose_samples")).to_contain_text("caught")
    expect(page.locator("#timeline")).to_have_count(0)

    page = show(report(PROFILE, ENTRIES[:1], command="audit"))
    expect(page.locator("header .tag")).to_have_text("FAILED")
    expect(page.locator("#audit tr", has_text="lose_samples")).to_contain_text("survived")


def test_the_timeline_has_a_lane_for_each_thread_coloured_by_state(report, show):
    def sample(thread, state, second):
        at = {"timestampsUnixNano": [str((1000 + second) * 10**9)]}
        return {"stackIndex": 1, "attributeIndices": [thread, state], "values": [10**9]} | at

    def attribute(key, text):
        return {"keyStrindex": key, "value": {"stringValue": text}}

    profile = {
        "sampleType": {"typeStrindex": 1, "unitStrindex": 2},
        "timeUnixNano": str(1000 * 10**9),
        "durationNano": str(4 * 10**9),
        "samples": [sample(1, 3, 1), sample(1, 4, 2), sample(1, 4, 3), sample(2, 3, 4)],
    }
    names = [attribute(4, "main"), attribute(4, "worker")]
    dictionary = {
        "stringTable": ["", "wall", "nanoseconds", "f", "thread.name", "state"],
        "functionTable": [{}, {"nameStrindex": 3}],
        "locationTable": [{}, {"lines": [{"functionIndex": 1}]}],
        "stackTable": [{}, {"locationIndices": [1]}],
        "attributeTable": [{}, *names, attribute(5, "had cpu"), attribute(5, "sleeping")],
    }
    otlp = {"resourceProfiles": [{"scopeProfiles": [{"profiles": [profile]}]}]}
    otlp["dictionary"] = dictionary
    entries = [{"regular_expression": "f", "present": True}]
    page = show(report(json.dumps(otlp), entries, "p.otlp.json", "wall-time"))
    expect(page.locator(".lanes > span[title]")).to_have_text(["main", "worker"])
    expect(page.locator(".lanes title")).to_have_text(
        ["had cpu, 0 to 1 s", "sleeping, 1 to 3 s", "had cpu, 3 to 4 s"]
    )
    first, second, third = (r.get_attribute("fill") for r in page.locator(".lanes rect").all())
    assert first == third != second


def test_a_hundred_thousand_stacks_make_no_more_elements_than_three(report, show):
    few = show(report(PROFILE, ENTRIES)).locator("*").count()
    stacks = (f"main;{'abcd'[i % 4]};f{i % 317};g{i % 1009};h{i} 1\n" for i in range(100_000))
    page = show(report("".join(stacks), ENTRIES))
    page.get_by_role("searchbox").fill("^c$")
    expect(page.get_by_role("status")).to_contain_text("25,000 count, 25%")
    assert page.locator("*").count() <= few + 10


def printed_report(output, tmp_path):
    return tmp_path / re.findall(r"^report: (.*)$", output, re.MULTILINE)[-1]


def test_a_flakiness_set_shows_every_run(suite, show, tmp_path):
    once = 'mkdir "$DATA_DIR/../first" 2>/dev/null && echo "main;a 9" >> "$DATA_DIR/cpu.folded"'
    suite.add("a", f"{suite.write_profile}; {once}; echo the end")
    result = suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=4)
    page = show(printed_report(result.stdout, tmp_path))
    expect(page.locator("header")).to_contain_text("Pass rate 3/4")
    first = page.locator(".assertion").first
    expect(first.locator("circle")).to_have_count(4)
    expect(first.locator("circle.outside")).to_have_count(1)
    expect(first).to_contain_text("n 4, mean")
    expect(page.locator("#log")).to_contain_text("the end")
    page.locator(".runs .good").first.click()
    expect(first).to_contain_text("actual 33.33%")


def test_a_suite_lists_failures_first_even_those_that_never_ran(suite, stackproof, show, tmp_path):
    suite.add("a_passes")
    suite.add("b_crashes", "echo oh no; exit 3")
    suite.add("c_half_made", None)
    total = [{"name": "all", "regular_expression": "", "value": 6}]
    bug = {"why": "It loses half.", "fails": [{"name": "all", "min": 0.4, "max": 0.6}]}
    suite.add("d_known_bug", entries=total, known_bug=bug)
    whole = printed_report(suite.run().stdout, tmp_path)
    parts = [*suite.root.glob("data/*/"), *suite.root.glob("data/*.html")]
    assert stackproof("report", *parts, "-o", tmp_path / "joined.html").returncode == 1

    for path in (whole, tmp_path / "joined.html"):
        page = show(path)
        names = ["FAILb_crashes", "FAILc_half_made", "oka_passes", "bugd_known_bug"]
        expect(page.locator("nav button")).to_have_text(names)
        expect(page.locator("#problems")).to_contain_text("exited with code 3")
        page.locator("nav button").last.click()
        expect(page.locator(".assertion")).to_contain_text("inside the known bug's band")
    expect(page.locator("header")).to_contain_text("KNOWN BUG")
    expect(page.locator("#assertions")).to_contain_text(
        "0 of 1 held, 1 failed because of a known bug"
    )


def test_reports_replace_no_input_and_are_no_profiles(stackproof, report, tmp_path):
    page = report(PROFILE, ENTRIES[:1])
    (tmp_path / "run/profile.html").write_bytes(page.read_bytes())
    analyze = ("analyze", "--expected", "e.json", "--profiles", "run")
    assert stackproof(*analyze, "--html", "run/profile.html", cwd=tmp_path).returncode == 0
    (tmp_path / "cut.html").write_bytes(page.read_bytes().replace(b'"sets"', b'"set'))
    for arguments, cause in [
        ((*analyze, "--html", "run/cpu.folded"), "is also an input"),
        ((*analyze, "--html", "x", "--json", "./x"), "two reports"),
        (("report", "out.html", "-o", "out.html"), "is also an input"),
        (("report", "e.json", "-o", "x"), "e.json: is not an HTML report"),
        (("report", "cut.html", "-o", "x"), "cut.html: its data is damaged"),
    ]:
        result = stackproof(*arguments, cwd=tmp_path)
        assert result.returncode == 2
        assert cause in result.stderr
