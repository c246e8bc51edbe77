// Shows the page's only set, or a list of them with failures first.

function showPage({ sets }) {
  sets.sort(
    (a, b) => a.passed - b.passed || !!a.undecided - !!b.undecided || a.name.localeCompare(b.name),
  );
  const undecided = sets.filter((set) => set.undecided).length;
  const failed = sets.filter((set) => !set.passed).length - undecided;
  const bugs = sets.filter((set) => set.passed && set.known_bug).length;
  const tally = [
    `${sets.length - failed - bugs - undecided} of ${sets.length} passed`,
    bugs && `${bugs} with a known bug`,
    undecided && `${undecided} undecided`,
  ]
    .filter(Boolean)
    .join(", ");
  const summary = sets.length > 1 ? tally : sets[0].name;
  const verdict = undecided ? "UNDECIDED" : bugs === sets.length ? "KNOWN BUG" : "PASSED";
  document.title = `${failed ? "FAILED" : verdict}: ${summary} · stackproof`;
  const buttons = sets.map((set, i) =>
    html("button", { onclick: () => show(i) }, verdictTag(set), set.name),
  );
  function show(index) {
    for (const [i, button] of buttons.entries()) button.setAttribute("aria-pressed", i === index);
    document.querySelector("main")?.remove();
    document.body.append(new SetView(sets[index]).element);
    scrollTo(0, 0);
  }
  if (sets.length > 1) document.body.append(html("nav", {}, html("h2", {}, summary), buttons));
  show(0);
}

showPage(JSON.parse(document.getElementById("data").textContent));
