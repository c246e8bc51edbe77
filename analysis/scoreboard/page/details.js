// The chips of cells and faults, and the dialog that each of them opens.

const OUTCOMES = new Map([
  ["holds", "Every figure is within its margin."],
  ["measured", "The test measured a cost, and no budget is set."],
  ["bug", "A known fault showed, at its known size."],
  ["limit", "The test showed a limit that the profiler's docs describe."],
  ["fails", "A figure is outside its margin, or the run broke."],
  ["undecided", "The machine was too busy, or an occasional bug did not show."],
  ["not_run", "It was skipped, or not selected."],
  ["not_offered", "The profiler does not claim this."],
  ["not_tested", "stackproof has no workload for this runtime, so nothing is known."],
]);

function wordFor(outcome) {
  return outcome.replace("_", " ");
}

// Terms, each with one value or a list. A term that has none is left out.
function facts(...pairs) {
  const items = pairs.map(([term, value]) => {
    const values = [value].flat().filter(Boolean);
    return values.length ? [html("dt", {}, term), values.map((one) => html("dd", {}, one))] : [];
  });
  return html("dl", {}, ...items);
}

function openDialog(title, outcome, ...content) {
  document.querySelector("dialog")?.remove();
  const close = html("button", { onclick: () => dialog.close() }, "Close");
  const heading = html("header", {}, tag(outcome, wordFor(outcome)), html("h2", {}, title), close);
  const dialog = html(
    "dialog",
    { "aria-label": title, onclick: (event) => event.target === dialog && dialog.close() },
    html("div", {}, heading, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function showCell(cell) {
  const recorded = (fact) => cell.date && (fact || "not recorded");
  const isTold = cell.misses.includes(cell.reason) || ["bug", "limit"].includes(cell.outcome);
  openDialog(
    cell.scenario || `${cell.profiler}: ${cell.behaviour}`,
    cell.outcome,
    html("p", {}, OUTCOMES.get(cell.outcome)),
    facts(
      ["Looks for", cell.description],
      ["Why", !(isTold && cell.misses.length) && cell.reason],
      ["Missed", cell.misses],
      ["Largest errors", cell.outcome === "holds" && cell.figures.join(", ")],
      ["Faults", cell.faults.length && html("div", { class: "wrap" }, cell.faults.map(faultChip))],
      ["Cost", cell.cost],
      ["Profiler", cell.version],
      ["Settings", cell.settings.map(([change, reason]) => `${change}: ${reason}`)],
      ["Runtime", recorded(cell.runtime_version)],
      ["Machine", recorded(cell.machine)],
      ["Date", cell.date],
      ["Notes", [...new Set(cell.notes)]],
      ["Run", cell.link && html("a", { href: cell.link }, "Open its report")],
    ),
  );
}

function showFault(fault) {
  const [example] = fault.cells;
  const scenarios = fault.cells.map((cell) =>
    html("button", { class: "link", onclick: () => showCell(cell) }, cell.scenario),
  );
  openDialog(
    example.profiler ? `${example.profiler}: ${fault.title}` : fault.title,
    fault.outcome,
    html("p", {}, fault.sentence),
    facts(
      [fault.outcome === "fails" ? "Failure" : "Cause", fault.why],
      ["Measured", fault.figures.filter((figure) => figure !== fault.why)],
      ["Version", fault.versions.join(", ")],
      ["Settings", fault.settings],
      ["Reduced program", fault.reduced_program && `${fault.reduced_program}, in its adapter`],
      ["Workaround", fault.workaround],
      ["Upstream", fault.upstream],
      ["Fixed in", fault.fixed_in],
      ["Seen in", html("div", { class: "wrap" }, scenarios)],
    ),
  );
}

function faultChip(fault) {
  const attributes = { class: `tag ${fault.outcome}`, onclick: () => showFault(fault) };
  return html("button", { ...attributes, title: fault.why }, fault.title);
}

function cellChip(cell) {
  const most = 6;
  const isFault = ["bug", "limit", "fails"].includes(cell.outcome);
  const figures = cell.figures.slice(0, most).map((figure) => html("span", {}, figure));
  if (cell.figures.length > most)
    figures.push(html("span", {}, `and ${cell.figures.length - most} more`));
  return html(
    "button",
    { class: `chip ${cell.outcome}`, title: cell.reason, onclick: () => showCell(cell) },
    cell.tag && html("i", {}, cell.tag),
    html("strong", {}, wordFor(cell.outcome)),
    figures.length && html("span", { class: isFault ? "missed" : "errors" }, figures),
  );
}
