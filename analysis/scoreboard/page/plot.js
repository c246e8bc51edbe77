// What each profiler gets right, against what it costs.

// Profilers lie powers of ten apart, and some at zero: it is even near zero, and logarithmic beyond.
function axis(leastTick, largest, from, to) {
  const most = 10 ** Math.ceil(Math.log10(Math.min(Math.max(largest, 10), 1e9)));
  const bent = (value) => Math.asinh((2 * Math.min(Math.max(value, 0), most)) / leastTick);
  const ticks = [0, leastTick];
  while (ticks.at(-1) < most) ticks.push(10 * ticks.at(-1));
  return { ticks, at: (value) => from + ((to - from) * bent(value)) / bent(most) };
}

function plot(rows) {
  const points = rows.filter((row) => row.cost && row.median_error !== null);
  if (!points.length) return null;
  points.sort((a, b) => b.median_error - a.median_error);
  const [left, right, top, bottom, lineHeight] = [56, 580, 14, 220, 16];
  const x = axis(1, Math.max(...points.map((row) => row.cost.high)), left, right);
  const y = axis(0.1, points[0].median_error, bottom, top);
  const line = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
  const label = (anchor, at, height, text) =>
    svg("text", { "text-anchor": anchor, x: at, y: height + 4 }, text);
  const rules = [
    ...x.ticks.map((tick) => [
      line("rule", x.at(tick), top, x.at(tick), bottom),
      label("middle", x.at(tick), bottom + 14, `${tick}%`),
    ]),
    ...y.ticks.map((tick) => [
      line("rule", left, y.at(tick), right, y.at(tick)),
      label("end", left - 8, y.at(tick), `${tick}%`),
    ]),
  ];
  // Names stand in a column, each at its point's height or just below the one above it.
  let nameAt = top - lineHeight;
  const marks = points.map(({ title, cost, median_error }) => {
    const at = y.at(median_error);
    nameAt = Math.max(at, nameAt + lineHeight);
    return [
      line("leader", x.at(cost.estimate), at, right, at),
      line("leader", right, at, right + 20, nameAt),
      line("interval", x.at(cost.low), at, x.at(cost.high), at),
      svg("circle", { cx: x.at(cost.estimate), cy: at, r: 4 }),
      label("start", right + 24, nameAt, title),
    ];
  });
  const viewBox = `0 0 780 ${Math.max(bottom + 28, nameAt + lineHeight)}`;
  return html(
    "details",
    {},
    html("summary", {}, "Plot error against cost"),
    html(
      "p",
      {},
      "The vertical axis is the median error of totals. The horizontal axis is the steady cost, with its interval.",
    ),
    svg("svg", { role: "img", "aria-label": "Error against cost", viewBox }, rules, marks),
  );
}
