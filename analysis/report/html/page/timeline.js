// A lane for each thread, coloured by state.

// Okabe and Ito's colours, which people with colour blindness can tell apart.
const STATE_COLOURS = [
  ["had cpu", "#009e73"],
  ["sleeping", "#56b4e9"],
  ["waiting", "#e69f00"],
  ["blocked", "#d55e00"],
  ["network", "#cc79a7"],
  ["unknown", "#aab1bf"],
];

function timelineCard({ lanes, seconds, columns, hidden }) {
  if (!lanes.length) return null;
  const known = new Map(STATE_COLOURS);
  const used = new Map();
  const colour = (state) => {
    if (!used.has(state))
      used.set(state, known.get(state) ?? `hsl(${240 + used.size * 67} 45% 50%)`);
    return used.get(state);
  };
  const time = (column) => rounded((column * seconds) / columns);
  const stretch = ([from, to, state]) =>
    svg(
      "rect",
      { x: from, width: to - from, height: 1, fill: colour(state) },
      svg("title", {}, `${state}, ${time(from)} to ${time(to)} s`),
    );
  const rows = lanes.map(({ name, stretches }) => [
    html("span", { title: name }, name),
    svg(
      "svg",
      { viewBox: `0 0 ${columns} 1`, preserveAspectRatio: "none" },
      stretches.map(stretch),
    ),
  ]);
  const ticks = [0, 1, 2, 3, 4].map((i) => html("span", {}, `${time((i * columns) / 4)} s`));
  const legend = [...used].map(([state, fill]) =>
    html(
      "span",
      { class: "faint" },
      html("span", { class: "swatch", style: `background: ${fill}` }),
      state,
    ),
  );
  return card(
    "timeline",
    "Timeline",
    legend,
    html(
      "div",
      { class: "lanes" },
      rows,
      html("span"),
      html("div", { class: "axis faint" }, ticks),
    ),
    hidden > 0 &&
      html("p", { class: "faint" }, `Threads with fewer samples that are not shown: ${hidden}.`),
  );
}
