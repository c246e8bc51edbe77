// A picture's nodes, which come in depth-first order, with the sums that a flame graph needs.

class CallTree {
  constructor(picture) {
    Object.assign(this, { names: picture.names, name: picture.name, depth: picture.depth });
    this.matches = new Map(picture.matches);
    this.calls = picture.calls; // The path whose matches are the impossible stacks, if any.
    // Pages of earlier releases have none.
    this.placeOf = (node) => picture.places?.[picture.place[node]];
    this.size = this.name.length;
    this.parent = new Int32Array(this.size);
    this.end = new Int32Array(this.size); // The first node after its subtree.
    const path = [];
    for (let node = 0; node < this.size; node++) {
      this.parent[node] = path[this.depth[node] - 1] ?? -1;
      path[this.depth[node]] = node;
    }
    this.height = path.length;
    for (let node = this.size - 1; node >= 0; node--) {
      this.end[node] ||= node + 1;
      if (node > 0) this.end[this.parent[node]] ||= this.end[node];
    }
    this.total = this.sumUp(Float64Array.from(picture.self).map(Math.abs));
  }

  sumUp(values) {
    for (let node = this.size - 1; node > 0; node--) values[this.parent[node]] += values[node];
    return values;
  }

  nameOf(node) {
    return node === 0 ? "all" : this.names[this.name[node]] || "(no name)";
  }

  // How much of each node the entry at this path picks.
  picked(path) {
    const pairs = this.matches.get(path);
    if (!pairs) return null;
    const values = new Float64Array(this.size);
    for (let i = 0; i < pairs.length; i += 2) values[pairs[i]] += Math.abs(pairs[i + 1]);
    return this.sumUp(values);
  }

  // Which names have this text or match it as a regex, and the value under them, counted once.
  search(text) {
    let regex = null;
    try {
      regex = new RegExp(text, "i");
    } catch {
      // Names such as "operator[" are then found as plain text.
    }
    const plain = text.toLowerCase();
    const found = this.names.map((name) => name.toLowerCase().includes(plain) || regex?.test(name));
    let value = 0;
    for (let node = 1; node < this.size; ) {
      if (found[this.name[node]]) value += this.total[node];
      node = found[this.name[node]] ? this.end[node] : node + 1;
    }
    return { found, value };
  }
}
