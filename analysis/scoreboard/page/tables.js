// Every cell of a runtime, what its adapters say, and the tables of old releases and of folders.

function behaviourRows(behaviours, columns, cells) {
  const rows = behaviours.map(([name, description]) => {
    const own = cells.filter((cell) => (cell.behaviour || cell.scenario) === name);
    const places = columns.map(({ profiler }) =>
      html("td", {}, own.filter((cell) => cell.profiler === profiler).map(cellChip)),
    );
    return own.length && html("tr", {}, html("th", { title: description }, name), places);
  });
  return rows.filter(Boolean);
}

function costRow(row, runtime, columns) {
  const figure = ([mode, text]) => html("div", { class: "chip" }, html("i", {}, mode), text);
  const places = columns.map((column) =>
    html("td", {}, row.columns[runtime.columns.indexOf(column)].map(figure)),
  );
  return html("tr", { class: "cost" }, html("th", {}, row.title), places);
}

function gridCard(runtime, board, filter) {
  const own = board.cells.filter((cell) => cell.runtime === runtime.name && !cell.old);
  const cells = own.filter((cell) => filter.takesCell(cell));
  const columns = runtime.columns.filter(({ profiler }) =>
    cells.some((cell) => cell.profiler === profiler),
  );
  // A behaviour that no profiler offers gets a row only if the filter asks for that outcome.
  const offered = new Set(runtime.behaviours.map(([name]) => name));
  const unoffered = new Map(
    cells
      .filter((cell) => filter.outcomes.has(cell.outcome) && !offered.has(cell.behaviour))
      .map((cell) => [cell.behaviour, cell.description]),
  );
  const behaviours = [...runtime.behaviours, ...unoffered].filter(([name]) => name);
  const rows = behaviourRows(behaviours, columns, cells);
  if (!rows.length) return null;
  if (!filter.narrowsCells()) rows.push(...runtime.costs.map((r) => costRow(r, runtime, columns)));
  const titles = columns.map((column) => [column.profiler, html("small", {}, column.version)]);
  return html(
    "article",
    {},
    table("grid", ["Behaviour", ...titles], rows),
    columns.map(adapterDetails),
  );
}

function adapterDetails(column) {
  const said = ([what, why]) => `${what}: ${why}`;
  const base = column.adapters.find((adapter) => !adapter.variant);
  const inherited = base?.settings.map(said) ?? [];
  const variants = column.adapters.filter((adapter) => adapter.variant);
  const describe = (variant) => [
    `Variant ${variant.variant}`,
    [
      variant.version || "Its version is not known.",
      ...variant.settings.map(said).filter((setting) => !inherited.includes(setting)),
    ],
  ];
  const alone = column.adapters.flatMap((adapter) => Object.entries(adapter.exclusive).map(said));
  return html(
    "details",
    {},
    html("summary", {}, `How ${column.profiler} was set up`),
    facts(
      ["Claims", base?.features.join(", ")],
      ["Settings", base && (inherited.length ? inherited : "It runs with its defaults.")],
      ["Frame rules", column.frame_rules.map(said)],
      ["Runs alone", alone],
      ...variants.map(describe),
    ),
  );
}

// `places` gives what follows a cell's name and its chip.
function listSection(title, introduction, cells, titles, places) {
  const rows = cells.map((cell) =>
    html(
      "tr",
      {},
      html("th", {}, cell.scenario),
      html("td", {}, cellChip(cell)),
      places(cell).map((place) => html("td", {}, place)),
    ),
  );
  const list = html("article", {}, table("list", ["Scenario", "Outcome", ...titles], rows));
  const heading = [html("h2", {}, title), html("p", {}, introduction)];
  return cells.length && html("section", { "aria-label": title }, heading, list);
}

function oldReleases(cells) {
  const fixes = (cell) => new Set(cell.faults.map((fault) => fault.fixed_in).filter(Boolean));
  return listSection(
    "Old releases",
    "These tests show a fault in an old release, and that a later one fixed it. The summaries leave them out.",
    cells.filter((cell) => cell.old),
    ["Release", "Faults", "Fixed in"],
    (cell) => [
      cell.version,
      html("div", { class: "wrap" }, cell.faults.map(faultChip)),
      [...fixes(cell)].join(", "),
    ],
  );
}

function folders(cells) {
  return listSection(
    "Scenario folders",
    "Each of these has a workload and an expectation of its own.",
    cells.filter((cell) => !cell.old && !cell.behaviour),
    ["About"],
    (cell) => [cell.reason || cell.description],
  );
}
