// Builds the page from the report. Text from the report reaches the document only as text nodes and attribute values.

const HINT = "Click a line, a value or a block · Shift adds a colour · Esc clears";
const SIGNS = { added: ["+", "plus"], removed: ["−", "minus"], changed: ["~", "tilde"] };

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const shownStages = report.stages.filter((stage) => !stage.isUnchanged);
const selections = new Selections();
/** For an element that can be clicked, the function that makes its selection. */
const selectors = new WeakMap();

function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function formatTime(seconds) {
  if (seconds < 1e-3) return `${Math.round(seconds * 1e6)} µs`;
  return seconds < 1 ? `${(seconds * 1e3).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
}

function formatOrigin(origin) {
  const format = ([file, line, column]) => [report.files[file].split("/").at(-1), line, column].filter(Boolean);
  return origin.map((position) => format(position).join(":")).join(", inlined at ");
}

function prepare(stage, previous) {
  stage.lines = stage.lines.map(([text, operation, origin]) => {
    return { stage, text, operation, origin, definitions: [], removedBelow: [] };
  });
  tokenizeStage(stage);
  for (const [index, block] of stage.blocks.entries()) {
    block.lines = stage.lines.slice(block.firstLine, stage.blocks[index + 1]?.firstLine ?? -1);
    for (const line of block.lines) line.block = block;
    block.label = block.lines[0]?.tokens.find((token) => token.entity?.labelled === block.lines[0])?.entity;
  }
  if (previous?.language === stage.language) compareStages(previous, stage);
}

function addLine(parent, line) {
  const classes = ["line", line.change, line.origin.length > 1 && "inlined"];
  line.element = add(parent, "div", classes.filter(Boolean).join(" "));
  selectors.set(line.element, () => selectLine(shownStages, line));
  if (line.origin.length > 0) line.element.dataset.number = line.origin[0][1];
  for (const token of line.tokens) {
    // Any token of the source may be the place of a value.
    if (line.stage.language !== "go" && (!token.kind || token.kind === "word")) {
      line.element.append(token.text);
      continue;
    }
    token.element = add(line.element, "span", token.kind ?? "", token.text);
    if (token.entity) selectors.set(token.element, () => selectEntity(shownStages, token.entity));
  }
  for (const { text, origin } of line.removedBelow) {
    add(parent, "div", "line removed", text).dataset.number = origin[0]?.[1] ?? "";
  }
}

function addListing(panes, stage) {
  stage.listing = add(panes, "div", "listing");
  if (stage.lines.length === 0) {
    add(stage.listing, "p", "gone", showsSource(stage) ? "The function has no source." : "The function is gone.");
    return;
  }
  const lines = add(stage.listing, "div", "lines");
  for (const [index, line] of stage.lines.entries()) {
    if (stage.language === "go" && line.origin.length === 0) {
      const path = report.files[stage.lines[index + 1].origin[0][0]];
      add(lines, "div", "file", path.split("/").slice(-2).join("/")).title = path;
    } else {
      addLine(lines, line);
    }
  }
}

function addGraph(panes, stage) {
  stage.graph = add(panes, "div", "graph");
  stage.graph.innerHTML = '<svg role="img" aria-label="Control-flow graph"></svg>';
  drawGraph(stage.graph.firstChild, stage.blocks);
  for (const block of stage.blocks) selectors.set(block.element, () => selectBlock(shownStages, block));
}

/** Fills in how many ops a stage added, removed and changed, and how many of each kind. */
function addChanges(counts, summary, stage) {
  for (const [change, [sign, className]] of Object.entries(SIGNS)) {
    const lines = stage.changes[change];
    if (lines.length > 0) add(counts, "span", className, `${sign}${lines.length} `).title = `ops ${change}`;
    for (const [operation, count] of countByOperation(lines)) {
      add(summary, "span", className, `${sign}${count} ${operation}`);
    }
  }
  if (!summary.hasChildNodes()) summary.textContent = "The same ops, in another order or with other operands";
}

function setFolded(stage, isFolded) {
  stage.element.classList.toggle("folded", isFolded);
  stage.heading.setAttribute("aria-expanded", !isFolded);
  if (isFolded) return;
  if (stage.graph?.scrollTop === 0) reveal(stage.graph, [stage.blocks[0].element]);
  selections.revealIn(stage);
}

function addStage(stage) {
  stage.element = add(byId("stages"), "section", stage.isUnchanged ? "stage folded unchanged" : "stage");
  stage.element.dataset.title = stage.title;
  stage.heading = add(stage.element, stage.isUnchanged ? "div" : "button", "heading");
  stage.heading.title = stage.description;
  add(stage.heading, "span", "title", stage.title);
  const counts = add(stage.heading, "span", "counts", stage.isUnchanged ? "no change" : "");
  stage.dot = add(stage.heading, "span", "dot");
  if ("seconds" in stage) add(stage.heading, "span", "time", formatTime(stage.seconds)).title = "Time for the package";
  if (stage.isUnchanged) return;

  stage.heading.addEventListener("click", () => setFolded(stage, !stage.element.classList.contains("folded")));
  const summary = add(stage.element, "div", "summary");
  if (stage.changes) addChanges(counts, summary, stage);
  else summary.textContent = stage.description;
  const panes = add(stage.element, "div", "panes");
  addListing(panes, stage);
  if (stage.blocks.length > 1) addGraph(panes, stage);
}

function showStatus() {
  const subject = selections.latest?.subject;
  byId("status").textContent = formatOrigin((subject?.line ?? subject)?.origin ?? []) || HINT;
}

function select(event) {
  // A drag selects text to copy.
  if (!event.shiftKey && !getSelection().isCollapsed) return;
  const selector = event.composedPath().map((element) => selectors.get(element)).find(Boolean);
  if (!selector) return;
  selections.toggle(selector(), event.shiftKey);
  for (const stage of shownStages) selections.revealIn(stage);
  showStatus();
}

/** Makes a button switch the class that has its id. */
function addSwitch(id, target, isOn) {
  const set = (state) => byId(id).setAttribute("aria-pressed", target.classList.toggle(id, state));
  set(isOn);
  byId(id).addEventListener("click", () => set(!target.classList.contains(id)));
}

function addControls() {
  byId("fold-all").addEventListener("click", () => shownStages.forEach((stage) => setFolded(stage, true)));
  byId("unfold-all").addEventListener("click", () => shownStages.forEach((stage) => setFolded(stage, false)));
  addSwitch("show-graphs", byId("stages"), true);
  addSwitch("show-removed", byId("stages"), false);
  addSwitch("dark", document.documentElement, matchMedia("(prefers-color-scheme: dark)").matches);
  byId("stages").addEventListener("click", select);
  // Shift would otherwise extend the selection of text.
  byId("stages").addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    selections.clear();
    showStatus();
  });
}

function main() {
  byId("symbol").textContent = report.symbol;
  byId("configuration").textContent = report.configuration;
  byId("kept").hidden = !report.isKeptAlive;
  shownStages.forEach((stage, index) => prepare(stage, shownStages[index - 1]));
  report.stages.forEach(addStage);
  // At first: the source, the last stage with Go's own ops, and the assembly.
  const isLowered = ({ operation }) => /^(gort|gossa|llvm)\./.test(operation);
  const optimised = shownStages.findLast((stage) => stage.language === "mlir" && !stage.lines.some(isLowered));
  const unfolded = [shownStages[0], optimised, shownStages.at(-1)];
  for (const stage of shownStages) setFolded(stage, !unfolded.includes(stage));
  addControls();
  showStatus();
}

main();
