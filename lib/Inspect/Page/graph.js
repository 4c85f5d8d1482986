// Draws a control-flow graph in layers: every edge points down, but for those that close a loop.

const NODE_HEIGHT = 18;
const LAYER_HEIGHT = 42;
const LETTER_WIDTH = 6.1;
const LONGEST_NAME = 10;
const GAP = 8;
const MARGIN = 12;
const PANE_WIDTH = 325;
const SMALLEST_SCALE = 0.7;

/** Returns the nodes in reverse post-order, in which only the edges that close a loop point backwards. */
function sortNodes(nodes) {
  const finished = [];
  const seen = new Set();
  for (const root of nodes) {
    const stack = seen.has(root) ? [] : [[root, [...root.block.successors]]];
    seen.add(root);
    while (stack.length > 0) {
      const [node, rest] = stack.at(-1);
      const next = nodes[rest.pop()];
      if (!next) {
        finished.push(node);
        stack.pop();
      } else if (!seen.has(next)) {
        seen.add(next);
        stack.push([next, [...next.block.successors]]);
      }
    }
  }
  return finished.reverse();
}

/** Puts nodes in layers. An edge becomes a path from top to bottom, with a bend in each layer that it crosses. */
function makeLayers(nodes) {
  const sorted = sortNodes(nodes);
  sorted.forEach((node, order) => (node.order = order));
  const edges = [];
  for (const from of sorted) {
    for (const index of new Set(from.block.successors)) {
      const to = nodes[index];
      const isBack = to.order <= from.order;
      if (!isBack) to.layer = Math.max(to.layer, from.layer + 1);
      edges.push({ isBack, path: isBack ? [to, from] : [from, to] });
    }
  }

  const layers = [];
  const place = (node) => (layers[node.layer] ??= []).push(node);
  sorted.forEach(place);
  // Edges to one block share their bends, or the checks of a long function would each draw a line to its end.
  const bends = new Map();
  for (const edge of edges.filter(({ path }) => path[0] !== path[1])) {
    const [top, bottom] = edge.path;
    const target = edge.isBack ? `up ${top.order}` : `down ${bottom.order}`;
    edge.path = [top];
    for (let layer = top.layer + 1; layer <= bottom.layer; layer++) {
      const key = `${target} ${layer}`;
      if (layer < bottom.layer && !bends.has(key)) {
        bends.set(key, { layer, width: 0, above: new Set(), below: new Set() });
        place(bends.get(key));
      }
      const node = layer < bottom.layer ? bends.get(key) : bottom;
      node.above.add(edge.path.at(-1));
      edge.path.at(-1).below.add(node);
      edge.path.push(node);
    }
  }
  return { layers, edges };
}

/** Moves the nodes of a layer as near to their `wish` as they can be without overlapping. */
function spread(layer) {
  const runs = [];
  for (const node of layer) {
    const width = node.width + GAP;
    let run = { nodes: [node], width, left: node.wish - width / 2 };
    while (runs.length > 0 && runs.at(-1).left + runs.at(-1).width > run.left) {
      const last = runs.pop();
      const nodes = last.nodes.concat(run.nodes);
      const left = (last.left * last.nodes.length + (run.left - last.width) * run.nodes.length) / nodes.length;
      run = { nodes, width: last.width + run.width, left };
    }
    runs.push(run);
  }
  for (let { nodes, left } of runs) {
    for (const node of nodes) {
      node.x = left + (node.width + GAP) / 2;
      left += node.width + GAP;
    }
  }
}

/** Sweeps down and up, drawing each node towards its neighbours, which also undoes most crossings. */
function arrange(layers) {
  for (const side of ["above", "below", "above", "below", "above"]) {
    for (const layer of side === "above" ? layers : [...layers].reverse()) {
      for (const node of layer) {
        const neighbours = [...node[side]];
        node.wish = neighbours.length ? neighbours.reduce((sum, { x }) => sum + x, 0) / neighbours.length : node.x;
      }
      spread(layer.sort((a, b) => a.wish - b.wish));
    }
  }
  const all = layers.flat();
  const left = all.reduce((least, node) => Math.min(least, node.x - node.width / 2), Infinity);
  for (const node of all) {
    node.x += MARGIN - left;
    node.y = MARGIN + node.layer * LAYER_HEIGHT;
  }
  return all.reduce((most, node) => Math.max(most, node.x + node.width / 2), 0) + MARGIN + GAP;
}

function addShape(parent, name, attributes) {
  const shape = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  return shape;
}

function drawEdge(svg, { path, isBack }) {
  const style = isBack ? " back" : "";
  const [top, bottom] = [path[0], path.at(-1)];
  if (top === bottom) {
    const [x, y] = [top.x + top.width / 2, top.y + NODE_HEIGHT / 2];
    addShape(svg, "path", { class: "edge back", d: `M${x},${y + 5}c14,6 16,-14 4,-10` });
    addShape(svg, "path", { class: "arrow back", d: `M${x},${y - 4}l5,-4l1,5z` });
    return;
  }
  // A back edge meets a block beside the edges that go forwards.
  const xOf = (node) => node.x + (isBack ? node.width / 3 : 0);
  let outline = `M${xOf(top)},${top.y + NODE_HEIGHT}`;
  for (const [index, to] of path.slice(1).entries()) {
    const middle = to.y - (LAYER_HEIGHT - NODE_HEIGHT) / 2;
    const end = to === bottom && !isBack ? to.y - 4 : to.y;
    outline += `C${xOf(path[index])},${middle} ${xOf(to)},${middle - 2} ${xOf(to)},${end}`;
    if (to !== bottom) outline += `v${NODE_HEIGHT}`;
  }
  addShape(svg, "path", { class: `edge${style}`, d: outline });
  const tip = isBack ? `M${xOf(top)},${top.y + NODE_HEIGHT}l-3,5h6z` : `M${bottom.x},${bottom.y}l-3,-5h6z`;
  addShape(svg, "path", { class: `arrow${style}`, d: tip });
}

/** Draws into an empty `svg`, and gives each block its `element`. */
function drawGraph(svg, blocks) {
  const nodes = blocks.map((block) => {
    const name = block.name.replace(/^[%^]/, "");
    const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    const width = Math.max(text.length, 3) * LETTER_WIDTH + 10;
    return { block, text, width, x: 0, layer: 0, above: new Set(), below: new Set() };
  });
  const { layers, edges } = makeLayers(nodes);
  const size = [arrange(layers), (layers.length - 1) * LAYER_HEIGHT + NODE_HEIGHT + 2 * MARGIN];
  // A wide graph shrinks as far as its names stay legible.
  const scale = Math.min(1, Math.max(SMALLEST_SCALE, PANE_WIDTH / size[0]));
  svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  svg.setAttribute("width", size[0] * scale);
  for (const edge of edges) drawEdge(svg, edge);
  for (const { block, text, x, y, width } of nodes) {
    block.element = addShape(svg, "g", { class: block.successors.length ? "block" : "block exit" });
    addShape(block.element, "title", {}).textContent = block.name;
    addShape(block.element, "rect", { x: x - width / 2, y, width, height: NODE_HEIGHT, rx: 4 });
    addShape(block.element, "text", { x, y: y + NODE_HEIGHT / 2 }).textContent = text;
  }
}
