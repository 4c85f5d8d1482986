// What a click lights up: a selection is the lines and the tokens that go with what was clicked, in every stage.
// A position is [file, line, column], and an origin has one for each frame, the innermost first.

const COLOURS = 5;

const onSameLine = (a, b) => a[0] === b[0] && a[1] === b[1];
const atSamePlace = (a, b) => onSameLine(a, b) && a[2] === b[2];
const showsSource = (stage) => stage.language === "go" || stage.language === "tree";

/** Whether the origins agree as far as both go from the outside, as those of a call and of its inlined ops do. */
function sharesCalls(a, b) {
  const depth = Math.min(a.length, b.length);
  return depth > 0 && a.slice(-depth).every((position, index) => onSameLine(position, b.at(index - depth)));
}

function selectLine(stages, clicked) {
  const goesWith = (line) =>
    showsSource(clicked.stage) || showsSource(line.stage)
      ? line.origin.some((a) => clicked.origin.some((b) => onSameLine(a, b)))
      : sharesCalls(line.origin, clicked.origin);
  const lines = stages.flatMap((stage) => stage.lines.filter((line) => line === clicked || goesWith(line)));
  return { subject: clicked, lines, tokens: [] };
}

function selectBlock(stages, block) {
  const keyOf = ([file, line]) => `${file} ${line}`;
  const places = new Set(block.lines.flatMap((line) => line.origin.map(keyOf)));
  const source = stages[0].lines.filter((line) => line.origin.some((position) => places.has(keyOf(position))));
  return { subject: block, lines: [...block.lines, ...source], tokens: block.label?.tokens ?? [] };
}

/** The token of a line of Go that has this column, which counts bytes. */
function findToken(line, column) {
  const encoder = new TextEncoder();
  let end = 1;
  return line.tokens.find((token) => (end += encoder.encode(token.text).length) > column);
}

/** The lines of a stage that stand for the op on `home`: that very op if it is there, else those from its place. */
function findCounterparts(stage, home) {
  if (home === home.stage.lines[0] && !showsSource(stage)) return stage.lines.slice(0, 1);
  const same = stage.lines.filter((line) => (line.ancestor ?? line) === (home.ancestor ?? home));
  if (same.length > 0 || home.origin.length === 0) return same;
  if (stage.language === "go") return stage.lines.filter((line) => sharesCalls(line.origin, [home.origin[0]]));
  // Before the op was inlined there is only the call.
  for (const position of home.origin) {
    const found = stage.lines.filter(
      (line) =>
        line.origin.some((other) => atSamePlace(other, position)) &&
        (showsSource(stage) || sharesCalls(line.origin, home.origin)),
    );
    if (found.length > 0) return found;
  }
  return [];
}

function selectEntity(stages, entity) {
  const { line: home, labelled } = entity;
  if (labelled?.block) return selectBlock(stages, labelled.block);
  // A register or a label of the assembly means nothing in other stages.
  if (!home) return { subject: entity, lines: labelled ? [labelled] : [], tokens: entity.tokens };

  const index = home.definitions.indexOf(entity);
  const lines = stages.flatMap((stage) => findCounterparts(stage, home));
  const tokens = lines.flatMap((line) => {
    if (line.stage.language === "go") return findToken(line, home.origin[0][2]) ?? [];
    const isAlike = line.definitions.length === home.definitions.length;
    // Once parameters are split into scalars, nothing says which belongs to which.
    if (!isAlike && line === line.stage.lines[0]) return [];
    return (isAlike ? [line.definitions[index]] : line.definitions).flatMap((value) => value.tokens);
  });
  return { subject: entity, lines, tokens };
}

/** Scrolls a pane, but not the page, until one of these elements is in view. */
function reveal(pane, elements) {
  if (!pane?.clientHeight || elements.length === 0) return;
  const view = pane.getBoundingClientRect();
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const showsAcross = (box) => box.left < view.right && box.right > view.left;
  if (boxes.some((box) => box.top >= view.top && box.bottom <= view.bottom - 12 && showsAcross(box))) return;
  pane.scrollTop += boxes[0].top - view.top - view.height / 3;
  if (!showsAcross(boxes[0])) pane.scrollLeft += boxes[0].left - view.left - view.width / 2;
}

class Selections {
  #all = [];
  #lit = [];

  get latest() {
    return this.#all.at(-1);
  }

  /** Takes a selection away if it is there. Otherwise it replaces the others, or joins them in a new colour. */
  toggle(selection, joins) {
    const others = this.#all.filter(({ subject }) => subject !== selection.subject);
    if (others.length < this.#all.length) {
      this.#all = others;
    } else {
      selection.colour = joins && this.latest ? (this.latest.colour + 1) % COLOURS : 0;
      this.#all = joins ? [...others, selection] : [selection];
    }
    this.#paint();
  }

  clear() {
    this.#all = [];
    this.#paint();
  }

  /** Brings the latest selection into view in one stage. */
  revealIn(stage) {
    const lines = this.latest?.lines.filter((line) => line.stage === stage) ?? [];
    reveal(stage.listing, lines.map((line) => line.element));
    reveal(stage.graph, lines.flatMap((line) => line.block?.element ?? []));
  }

  #paint() {
    for (const element of this.#lit) delete element.dataset.lit;
    this.#lit = [];
    for (const { lines, tokens, colour } of this.#all) {
      const elements = lines.flatMap((line) => [line.element, line.block?.element, line.stage.dot]);
      for (const element of new Set([...elements, ...tokens.map((token) => token.element)])) {
        if (!element) continue;
        element.dataset.lit = colour;
        this.#lit.push(element);
      }
    }
  }
}
