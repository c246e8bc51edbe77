// The page's filters, and what they leave of the scoreboard.

class Filter {
  runtime = "";
  question = "";
  profiler = "";
  text = "";
  outcomes = new Set();

  takesProfiler(name) {
    return !this.profiler || name === this.profiler;
  }

  takesQuestion(question) {
    return !this.question || question === this.question;
  }

  // A summary is of all its cells, so it is not shown while single cells are picked.
  picksCells() {
    return this.outcomes.size > 0 || this.text !== "";
  }

  narrowsCells() {
    return this.picksCells() || this.question !== "";
  }

  takesCell(cell, outcomes = this.outcomes) {
    return (
      (!this.runtime || cell.runtime === this.runtime) &&
      this.takesProfiler(cell.profiler) &&
      this.takesQuestion(cell.question) &&
      (!outcomes.size || outcomes.has(cell.outcome)) &&
      cell.words.includes(this.text)
    );
  }
}

function linkUp(board) {
  for (const cell of board.cells) cell.faults = [];
  for (const fault of board.faults) {
    fault.cells = fault.cells.map((place) => board.cells[place]);
    if (fault.outcome !== "fails") for (const cell of fault.cells) cell.faults.push(fault);
  }
  for (const cell of board.cells) {
    const names = [cell.scenario, cell.profiler, cell.behaviour, cell.reason, ...cell.figures];
    cell.words = [...names, ...cell.faults.map((fault) => fault.title)].join("\n").toLowerCase();
  }
}

function describeOrigin(cells) {
  const distinct = (fact) => [...new Set(cells.map(fact).filter(Boolean))].sort();
  const days = distinct((cell) => cell.date.split(" ")[0]);
  if (!days.length) return "No test has run.";
  const when = days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `on ${days[0]}`;
  const machines = distinct((cell) => cell.machine).join("; ");
  return `The tests ran ${when}${machines && ` (${machines})`}.`;
}

function sectionsOf(board, filter) {
  const runtimes = board.runtimes.filter(({ name }) => !filter.runtime || name === filter.runtime);
  const section = (title, cards, ...introduction) =>
    cards.some(Boolean) &&
    html("section", { "aria-label": title }, html("h2", {}, title), introduction, cards);
  const legend =
    "A cell shows what failed. If nothing did, it shows its largest errors: of a total in percent, and of a share in points.";
  const summaries = (filter.picksCells() ? [] : runtimes).map((runtime) =>
    section(
      runtime.name,
      runtime.summaries.map((summary) => summaryCard(summary, board, filter)),
    ),
  );
  const grids = runtimes.map((runtime) =>
    section(
      `${runtime.name}, cell by cell`,
      [gridCard(runtime, board, filter)],
      html("p", {}, legend),
    ),
  );
  const cells = board.cells.filter((cell) => filter.takesCell(cell));
  return [...summaries, ...grids, oldReleases(cells), folders(cells)].filter(Boolean);
}

function showBoard(board) {
  linkUp(board);
  document.title = "stackproof scoreboard";
  const filter = new Filter();
  const main = html("main");
  const toggles = [...OUTCOMES].map(([outcome, meaning]) => {
    const onclick = () => {
      if (!filter.outcomes.delete(outcome)) filter.outcomes.add(outcome);
      draw();
    };
    return [outcome, html("button", { class: `tag ${outcome}`, title: meaning, onclick })];
  });
  function draw() {
    const cells = board.cells.filter((cell) => filter.takesCell(cell, new Set()));
    for (const [outcome, button] of toggles) {
      const count = cells.filter((cell) => cell.outcome === outcome).length;
      button.textContent = `${wordFor(outcome)} ${count}`;
      button.setAttribute("aria-pressed", filter.outcomes.has(outcome));
      button.hidden = !count && !filter.outcomes.has(outcome);
    }
    const sections = sectionsOf(board, filter);
    main.replaceChildren(...sections);
    if (!sections.length) main.append(html("p", { role: "status" }, "No result matches."));
  }
  const setter = (key, read) => (event) => {
    filter[key] = read(event.target.value);
    draw();
  };
  const choice = (key, values) =>
    html(
      "select",
      { "aria-label": key, onchange: setter(key, String) },
      html("option", { value: "" }, `Every ${key}`),
      [...new Set(values)].filter(Boolean).map((value) => html("option", { value }, value)),
    );
  const all = (key) => board.cells.map((cell) => cell[key]).sort();
  const search = html("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Find a behaviour or a fault",
    oninput: setter("text", (text) => text.trim().toLowerCase()),
  });
  const advice =
    "Profilers are in the order of their names, since the best one depends on which faults matter to you. Pick a fault or a cell for its details.";
  document.body.append(
    html("h1", {}, "Scoreboard"),
    html("p", {}, `${advice} ${describeOrigin(board.cells)}`),
    html(
      "nav",
      { "aria-label": "Filters" },
      ["runtime", "question", "profiler"].map((key) => choice(key, all(key))),
      search,
      html(
        "div",
        { class: "wrap" },
        toggles.map(([, button]) => button),
      ),
    ),
    main,
  );
  draw();
}

showBoard(JSON.parse(document.getElementById("data").textContent));
