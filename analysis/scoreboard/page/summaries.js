// For each question that a profile answers, a row for each profiler.

function table(kind, titles, rows) {
  const heads = titles.map((title) => html("th", { scope: "col" }, title));
  const head = html("thead", {}, html("tr", {}, heads));
  return html(
    "div",
    { class: "scroll" },
    html("table", { class: kind }, head, html("tbody", {}, rows)),
  );
}

function summaryRow(row, board) {
  const effects = row.effects.map(({ title, faults }) =>
    html(
      "div",
      { class: "effect" },
      html("span", {}, title),
      html(
        "div",
        { class: "wrap" },
        faults.map((place) => faultChip(board.faults[place])),
      ),
    ),
  );
  const figures = row.figures.map(([main, ...more], i) =>
    html(
      "td",
      { "data-title": board.columns[i] },
      main ?? html("span", { class: "faint" }, "not measured"),
      more.map((line) => html("small", {}, line)),
    ),
  );
  const told = row.version.toLowerCase();
  const untold = row.runtime_versions.filter((version) => !told.includes(version.toLowerCase()));
  const versions = [row.version, ...untold.map((version) => `on ${version}`)];
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      row.title,
      versions.map((version) => html("small", {}, version)),
    ),
    html("td", { class: "faults" }, effects.length ? effects : row.no_faults),
    figures,
  );
}

function summaryCard(summary, board, filter) {
  const rows = summary.rows.filter((row) => filter.takesProfiler(row.profiler));
  if (!rows.length || !filter.takesQuestion(summary.question)) return null;
  return html(
    "article",
    { "aria-label": summary.question },
    html("h3", {}, summary.question),
    table(
      "summary",
      ["Profiler", "Faults, by their effect", ...board.columns],
      rows.map((row) => summaryRow(row, board)),
    ),
    summary.versions_note && html("p", { class: "versions-note" }, summary.versions_note),
    plot(rows),
  );
}
