// One expectation's runs. Its state is which run, profile and assertion are picked.

const FIRST_ROWS = 100;

const urgency = (assertion) => (assertion.failed > 0 ? 2 : Number(!!assertion.is_known_bug));

function verdictTag(result, ok = "ok", bug = "bug", bad = "FAIL") {
  const { passed, undecided, known_bug: isKnownBug } = result;
  if (undecided) return tag("warn", "undecided");
  if (!passed) return tag("bad", bad);
  return isKnownBug ? tag("warn", bug) : tag("good", ok);
}

class SetView {
  constructor(set) {
    this.set = set;
    this.element = html("main");
    this.assertions = [...set.assertions].sort((a, b) => urgency(b) - urgency(a));
    this.rowCount = FIRST_ROWS;
    this.trees = new Map();
    const failedRun = Math.max(
      0,
      set.runs.findIndex((run) => !run.undecided && run.passed === set.passed),
    );
    const failure = !set.passed && this.assertions.find((assertion) => assertion.failed > 0);
    if (failure) this.pickAssertion(failure, failedRun);
    else this.pick(null, failedRun);
  }

  // Goes to a run in which it failed, unless it did so in this one.
  pickAssertion(assertion, run) {
    const failures = assertion.points.filter(([, , holds]) => !holds).map(([index]) => index);
    this.pick(assertion, failures.length && !failures.includes(run) ? failures[0] : run);
  }

  pick(assertion, runIndex, judgement) {
    Object.assign(this, { assertion, runIndex, run: this.set.runs[runIndex] });
    this.checks = new Map(); // For each assertion, its first failure in this run, or its first check.
    for (const owner of this.run.judgements.filter(({ excused }) => !excused)) {
      for (const check of owner.checks) {
        const known = this.checks.get(check.key);
        if (!known || (known.holds && !check.holds))
          this.checks.set(check.key, { ...check, owner });
      }
    }
    this.judgement = judgement ?? this.checks.get(assertion?.key)?.owner ?? this.run.judgements[0];
    this.render();
  }

  render() {
    const { run, judgement } = this;
    const parts = [
      this.header(),
      textCard("problems", "What went wrong", run.problems),
      this.assertionsCard(),
      judgement && [
        this.flameCard(),
        judgement.picture && timelineCard(judgement.picture.timeline),
        truthCard(judgement),
      ],
      auditCard(run.audit),
      textCard("warnings", "Warnings and notes", run.notes),
      textCard("log", "The log's tail", run.log ? [run.log] : []),
    ];
    this.element.replaceChildren(...parts.flat().filter(Boolean));
  }

  header() {
    const { set } = this;
    const runButton = (run, i) =>
      html(
        "button",
        {
          class: run.undecided ? "warn" : run.passed ? "good" : "bad",
          title: run.undecided ? "undecided" : run.passed ? "passed" : "failed",
          "aria-pressed": i === this.runIndex,
          onclick: () => this.pick(this.assertion, i),
        },
        `${run.undecided ? "? " : run.passed ? "" : "✗ "}${i + 1}`,
      );
    return html(
      "header",
      {},
      html(
        "div",
        { class: "row" },
        verdictTag(set, set.outcome === "measured" ? "MEASURED" : "PASSED", "KNOWN BUG", "FAILED"),
        html("h1", {}, set.name),
      ),
      set.description && html("p", {}, set.description),
      set.undecided && html("p", {}, html("b", {}, "Undecided: "), set.undecided),
      set.known_bug && html("p", {}, html("b", {}, "Known bug: "), set.known_bug),
      set.pass_rate &&
        html(
          "p",
          { class: "row runs" },
          `Pass rate ${set.pass_rate}. Run:`,
          set.runs.map(runButton),
        ),
      html("p", { class: "faint" }, this.run.folder),
    );
  }

  assertionRow(assertion) {
    const isPicked = assertion === this.assertion;
    const check = this.checks.get(assertion.key);
    const verb = assertion.is_known_bug ? "in the known band" : "held";
    const held = `${verb} ${assertion.judged - assertion.failed} of ${assertion.judged}`;
    const summary =
      assertion.judged > 1 ? [assertion.expected, held].filter(Boolean).join(": ") : check?.figures;
    const toggle = () => {
      if (isPicked) this.pick(null, this.runIndex, this.judgement);
      else this.pickAssertion(assertion, this.runIndex);
      this.element
        .querySelectorAll(".assertion")
        [this.assertions.indexOf(assertion)].focus({ preventScroll: true });
    };
    const explanation = check?.text.split(/\n {8}/).slice(1) ?? [];
    const thisRun = assertion.judged > 1 && check && `run ${this.runIndex + 1}: ${check.figures}`;
    const details = [...assertion.statistics, thisRun, ...explanation].filter(Boolean);
    return html(
      "div",
      {
        class: "assertion",
        role: "button",
        tabindex: 0,
        "aria-pressed": isPicked,
        onclick: toggle,
        onkeydown: (event) => event.key === "Enter" && toggle(),
      },
      html(
        "div",
        {},
        verdictTag({
          passed: !assertion.failed,
          undecided: assertion.is_undecided,
          known_bug: assertion.is_known_bug,
        }),
      ),
      html(
        "div",
        {},
        html("b", {}, assertion.title),
        html("span", { class: "faint" }, ` ${assertion.type}, line ${assertion.line} `),
        assertion.is_biased && tag("warn", "bias"),
        isPicked &&
          html(
            "a",
            { class: "faint", href: "#flame-graph", onclick: (event) => event.stopPropagation() },
            "see its stacks",
          ),
        html("div", { class: "faint" }, summary),
      ),
      drawBand(assertion, (run) => this.pick(assertion, run)),
      // A click here selects text, and must not fold it away.
      isPicked &&
        details.length > 0 &&
        html("pre", { onclick: (event) => event.stopPropagation() }, details.join("\n")),
    );
  }

  assertionsCard() {
    const all = this.assertions;
    if (!all.length) return null;
    const passed = all.filter(({ failed }) => !failed);
    const bugs = passed.filter((assertion) => assertion.is_known_bug).length;
    const tally = `${passed.length - bugs} of ${all.length} held${bugs ? `, ${bugs} failed because of a known bug` : ""}`;
    const showMore = () => {
      this.rowCount *= 4;
      this.render();
    };
    return card(
      "assertions",
      "Assertions",
      html("span", { class: "faint" }, tally),
      html(
        "div",
        {},
        all.slice(0, this.rowCount).map((assertion) => this.assertionRow(assertion)),
      ),
      all.length > this.rowCount &&
        html(
          "button",
          { onclick: showMore },
          `Show more of the other ${all.length - this.rowCount}`,
        ),
    );
  }

  flameCard() {
    const { judgement, run } = this;
    const choose = (event) =>
      this.pick(this.assertion, this.runIndex, run.judgements[event.target.selectedIndex]);
    const option = (one) => html("option", one === judgement ? { selected: "" } : {}, one.title);
    const source =
      run.judgements.length > 1
        ? html("select", { "aria-label": "Profile", onchange: choose }, run.judgements.map(option))
        : judgement.title;
    const caption = html("p", { class: "faint" }, source);
    if (!judgement.picture) {
      const why =
        "This profile is not drawn, because a page draws only its first runs and profiles. Open the run's own report to see more.";
      return (
        judgement.unit && card("flame-graph", "Flame graph", null, caption, html("p", {}, why))
      );
    }
    if (!this.trees.has(judgement)) this.trees.set(judgement, new CallTree(judgement.picture));
    const flame = new FlameGraph(this.trees.get(judgement), judgement.unit, this.assertion);
    return card("flame-graph", "Flame graph", flame.tools, caption, flame.view, flame.status);
  }
}
