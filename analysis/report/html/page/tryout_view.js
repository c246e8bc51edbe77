// The page of `stackproof try`: a column for each profiler, and then a card for each.

function tableOf(columns, rows) {
  const heads = columns.map(({ title }) => html("th", { scope: "col" }, title));
  return html("table", { class: "beside" }, html("tr", {}, html("th"), heads), rows);
}

function functionRow({ name, file, percents }, widest, onclick) {
  const cells = percents.map((percent) =>
    html(
      "td",
      {},
      `${percent.toFixed(1)}%`,
      html("div", { class: "bar", style: `width: ${(90 * percent) / widest}%` }),
    ),
  );
  const title = html("button", { onclick }, name, " ", html("span", { class: "faint" }, file));
  return html("tr", {}, html("td", {}, title), cells);
}

function faultList(faults) {
  if (faults.length === 0) return html("p", { class: "faint" }, "No known fault could apply.");
  const items = faults.map(({ name, is_limit: isLimit, why, workaround }) =>
    html(
      "li",
      {},
      tag("warn", isLimit ? "limit" : "bug"),
      html("strong", {}, ` ${name.replaceAll("_", " ")}. `),
      why,
      workaround && ` Workaround: ${workaround}`,
    ),
  );
  const summary = html("summary", {}, `Known faults that could apply: ${faults.length}`);
  return html("details", {}, summary, html("ul", {}, items));
}

function profilerCard(column, graph, index) {
  return card(
    `profiler-${index}`,
    column.title,
    graph?.tools,
    column.about.map((line) => html("p", { class: "faint" }, line)),
    column.doubts.map((doubt) => html("p", {}, `This could not be determined: ${doubt}.`)),
    graph && [graph.view, graph.status],
    column.impossible.length > 0 && [
      html("p", {}, "These are the heaviest stacks that the traced run shows to be impossible:"),
      html("pre", {}, column.impossible.join("\n")),
    ],
    faultList(column.faults),
  );
}

function showTryout({ command, notes, problems, columns, rows, functions }) {
  document.title = `${command} · stackproof try`;
  const hint = "Click a function in the table to find it in every graph.";
  const graphs = columns.map(
    ({ picture, unit }) => picture && new FlameGraph(new CallTree(picture), unit, null, hint),
  );
  function find(name) {
    for (const graph of graphs.filter(Boolean)) {
      graph.tools[0].value = name;
      graph.search(name);
    }
  }
  const widest = Math.max(...functions.flatMap(({ percents }) => percents));
  const figures = rows.map(({ title, cells }) =>
    html(
      "tr",
      {},
      [title, ...cells].map((text) => html("td", {}, text)),
    ),
  );
  const hottest = functions.map((one) => functionRow(one, widest, () => find(one.name)));
  document.body.append(
    html(
      "main",
      {},
      html("h1", {}, command),
      notes.map((note) => html("p", {}, note)),
      problems.length > 0 &&
        card("problems", "Not compared", null, html("pre", {}, problems.join("\n"))),
      card("figures", "Cost, total and side effects", null, tableOf(columns, figures)),
      card("hottest", "The hottest functions, by their own share", null, tableOf(columns, hottest)),
      columns.map((column, index) => profilerCard(column, graphs[index], index)),
    ),
  );
}

showTryout(JSON.parse(document.getElementById("data").textContent));
