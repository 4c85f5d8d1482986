// Finds what a pass changed. Names of values shift from pass to pass, so an op is known by its kind and its origin.

/** A line without what any pass renumbers. */
function shapeOf(line) {
  const parts = line.tokens.map((token) => (token.entity ? token.kind : token.text));
  return parts.join("").trim();
}

/** Pairs, in order, the ops that have no partner yet and have equal keys. Returns the later op of each pair. */
function pairOps(before, after, keyOf) {
  const waiting = new Map();
  for (const line of before.filter((line) => !line.successor).reverse()) {
    const key = keyOf(line);
    if (!waiting.has(key)) waiting.set(key, []);
    waiting.get(key).push(line);
  }
  return after.filter((line) => {
    const partner = !line.ancestor && waiting.get(keyOf(line))?.pop();
    if (!partner) return false;
    partner.successor = line;
    line.ancestor = partner.ancestor ?? partner;
    return true;
  });
}

/** Sets `changes` on a stage, and on each op that came through its `ancestor`, which is the op's first appearance. */
function compareStages(previous, stage) {
  const [before, after] = [previous, stage].map(({ lines }) => lines.filter((line) => line.operation));
  const identityOf = (line) => `${line.operation} ${line.origin.join(" ")}`;
  pairOps(before, after, (line) => `${identityOf(line)} ${shapeOf(line)}`);
  const changed = pairOps(before, after, identityOf);
  const added = after.filter((line) => !line.ancestor);
  for (const line of changed) line.change = "changed";
  for (const line of added) line.change = "added";

  // A removed op is shown below the nearest earlier one that is left.
  const removed = [];
  let anchor = stage.lines[0];
  for (const line of before) {
    if (line.successor) {
      anchor = line.successor;
    } else {
      removed.push(line);
      anchor?.removedBelow.push(line);
    }
  }
  stage.changes = { added, removed, changed };
}

/** Pairs of an op's name and its number, the commonest first. */
function countByOperation(lines) {
  const counts = new Map();
  for (const { operation } of lines) counts.set(operation, (counts.get(operation) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
