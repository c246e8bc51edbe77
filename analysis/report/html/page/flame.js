// A flame graph on a canvas, roots on top. It draws only what is in view and half a pixel wide.

const ROW = 19;
const FLAME_HEIGHT = 21 * ROW;
const PICKED = "#6f9bff";
const IMPOSSIBLE = "#e5484d";
const FOUND = "#e879f9";

function frameColour(name, isDimmed) {
  let hash = 0;
  for (const letter of name.slice(0, 40)) hash = (hash * 31 + letter.charCodeAt(0)) % 997;
  return isDimmed
    ? `hsl(220 12% ${84 + (hash % 6)}%)`
    : `hsl(${12 + (hash % 36)} 88% ${68 + (hash % 9)}%)`;
}

class FlameGraph {
  constructor(tree, unit, assertion, hint = "Pick an assertion to see its matches.") {
    this.hint = `Click a frame to zoom. ${hint}`;
    Object.assign(this, { tree, unit, assertion, focus: 0, result: null, boxes: [] });
    const impossible = tree.picked(tree.calls);
    this.impossible = impossible?.[0] ? impossible : null;
    this.picked = assertion && assertion.path !== tree.calls ? tree.picked(assertion.path) : null;
    this.canvas = html("canvas", {
      onclick: (event) => this.zoom(this.nodeAt(event) ?? this.focus),
      onmousemove: (event) => this.describe(this.nodeAt(event)),
      onmouseleave: () => this.describe(),
    });
    this.reset = html("button", { disabled: "", onclick: () => this.zoom(0) }, "Reset zoom");
    const search = { type: "search", placeholder: "Search frames", "aria-label": "Search frames" };
    this.tools = [
      html("input", { ...search, oninput: (e) => this.search(e.target.value) }),
      this.reset,
    ];
    this.status = html("p", { class: "faint status", role: "status" });
    const full = html("div", { style: `height: ${tree.height * ROW}px` }, this.canvas);
    this.view = html("div", { class: "flame", onscroll: () => this.draw() }, full);
    this.describe();
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  zoom(node) {
    this.focus = node;
    this.reset.disabled = node === 0;
    this.draw();
  }

  search(text) {
    this.result = text ? this.tree.search(text) : null;
    this.describe();
    this.draw();
  }

  share(value) {
    return `${amount(value, this.unit)}, ${rounded((100 * value) / (this.tree.total[0] || 1))}%`;
  }

  describe(node) {
    const parts = [];
    if (node !== undefined) {
      parts.push(`${this.tree.nameOf(node)}: ${this.share(this.tree.total[node])}`);
      if (this.tree.placeOf(node)) parts.push(`at ${this.tree.placeOf(node)}`);
      if (this.picked) parts.push(`the assertion matches ${this.share(this.picked[node])}`);
      if (this.impossible?.[node]) parts.push(`impossible: ${this.share(this.impossible[node])}`);
    } else {
      if (this.impossible)
        parts.push(`Impossible stacks, in red: ${this.share(this.impossible[0])}`);
      if (this.result) parts.push(`Found, in pink: ${this.share(this.result.value)}`);
      if (this.picked)
        parts.push(`“${this.assertion.title}” matches, in blue: ${this.share(this.picked[0])}`);
    }
    this.canvas.title = node === undefined ? "" : parts.join("\n");
    this.status.textContent = parts.join(" · ") || this.hint;
  }

  nodeAt({ offsetX, offsetY }) {
    const depth = Math.floor((offsetY + this.view.scrollTop) / ROW);
    const isHit = ({ node, x, width }) =>
      this.tree.depth[node] === depth && x <= offsetX && offsetX < x + width;
    return this.boxes.find(isHit)?.node;
  }

  layOut(width, lastDepth) {
    const { tree, focus } = this;
    const boxes = [];
    for (let node = tree.parent[focus]; node >= 0; node = tree.parent[node])
      boxes.push({ node, x: 0, width });
    const scale = width / (tree.total[focus] || 1);
    const next = []; // For each depth, where its next box starts.
    next[tree.depth[focus]] = 0;
    for (let node = focus; node < tree.end[focus]; ) {
      const depth = tree.depth[node];
      const box = { node, x: next[depth], width: tree.total[node] * scale };
      next[depth + 1] = box.x;
      next[depth] += box.width;
      const shows = box.width >= 0.5 && depth <= lastDepth;
      if (shows) boxes.push(box);
      node = shows ? node + 1 : tree.end[node];
    }
    return boxes;
  }

  draw() {
    const { tree, canvas, picked } = this;
    const width = this.view.clientWidth;
    const height = Math.min(tree.height * ROW, FLAME_HEIGHT);
    const top = this.view.scrollTop;
    canvas.style.height = `${height}px`;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px ui-monospace, monospace";
    pen.textBaseline = "middle";
    this.boxes = this.layOut(width, (top + height) / ROW);
    pen.translate(0, -top);
    const inView = this.boxes.filter(({ node }) => (tree.depth[node] + 1) * ROW > top);
    const paint = ({ node, x, width }, colour) => {
      pen.fillStyle = colour;
      pen.fillRect(x, tree.depth[node] * ROW, width > 3 ? width - 1 : width, ROW - 1);
    };
    const isDimmed = picked || this.result || this.impossible;
    for (const box of inView) paint(box, frameColour(tree.nameOf(box.node), isDimmed));
    const scale = width / (tree.total[this.focus] || 1);
    if (picked) this.paintMatches(pen, scale, picked, PICKED);
    if (this.impossible) this.paintMatches(pen, scale, this.impossible, IMPOSSIBLE);
    const letter = pen.measureText("m").width;
    for (const box of inView) {
      if (box.node > 0 && this.result?.found[tree.name[box.node]]) paint(box, FOUND);
      const name = tree.nameOf(box.node);
      const room = Math.floor((box.width - 8) / letter);
      if (room < 2) continue;
      pen.fillStyle = "#161a22";
      const label = name.length > room ? `${name.slice(0, room - 1)}…` : name;
      pen.fillText(label, box.x + 4, (tree.depth[box.node] + 0.5) * ROW);
    }
  }

  // A matching stack is a column from the root to its leaf, or to its last frame that is drawn.
  paintMatches(pen, scale, picked, colour) {
    const { tree } = this;
    const boxes = this.boxes.filter(({ node }) => node >= this.focus);
    const endingAt = new Map(boxes.map(({ node }) => [node, picked[node]]));
    for (const { node } of boxes.slice(1)) {
      endingAt.set(tree.parent[node], endingAt.get(tree.parent[node]) - picked[node]);
    }
    pen.globalCompositeOperation = "source-atop"; // Not into the gaps between frames.
    pen.fillStyle = colour;
    for (const { node, x, width } of boxes) {
      const matched = endingAt.get(node) * scale;
      pen.fillRect(x + width - matched, 0, matched, (tree.depth[node] + 1) * ROW);
    }
    pen.globalCompositeOperation = "source-over";
  }
}
