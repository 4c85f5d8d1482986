// Splits lines into tokens, and links each use of a value to its definition.

const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const NUMBER = /\b(?:0x[\da-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)\b/.source;
const GO_KEYWORDS =
  "break|case|chan|const|continue|default|defer|else|fallthrough|for|func|goto|go|if|import|interface|map|" +
  "package|range|return|select|struct|switch|type|var";

/** The first rule that matches gives a token its kind. `word` keeps later rules out of the middle of a name. */
function grammar(rules) {
  const alternatives = Object.entries(rules).map(([kind, source]) => `(?<${kind}>${source})`);
  return new RegExp(alternatives.join("|"), "g");
}

const GRAMMARS = {
  go: grammar({
    comment: String.raw`//.*|/\*[^]*?\*/`,
    string: String.raw`${QUOTED}|'(?:[^'\\]|\\.)*'|` + "`[^`]*`",
    keyword: String.raw`\b(?:${GO_KEYWORDS})\b`,
    number: NUMBER,
    word: String.raw`[\w\u0080-\uffff]+|\s+`,
  }),
  tree: grammar({ operation: "(?<=^ *)[A-Z]\\w+", string: QUOTED, number: NUMBER, word: "\\w+" }),
  mlir: grammar({
    word: `@(?:${QUOTED}|[\\w.$]+)`,
    string: QUOTED,
    value: "%[\\w.$-]+",
    label: "\\^\\w+",
    comment: "//.*",
    type: "![\\w.]+|\\b(?:[su]?i\\d+|f32|f64)\\b",
    operation: "\\b[a-z]+\\.[\\w.]+",
    number: NUMBER,
  }),
  llvm: grammar({
    label: `^(?:${QUOTED}|[\\w.$-]+)(?=:$)|(?<=label )%(?:${QUOTED}|[\\w.$-]+)`,
    word: `@(?:${QUOTED}|[\\w.$-]+)`,
    value: `%(?:${QUOTED}|[\\w.$-]+)`,
    string: QUOTED,
    operation: "(?<=^ {0,2}|= )[a-z_]+",
    type: "\\b(?:i\\d+|ptr|void|float|double|label)\\b",
    number: NUMBER,
  }),
  assembly: grammar({
    label: "\\.LBB\\w+",
    operation: "(?<=^  )\\S+",
    word: `${QUOTED}|\\w+\\.[a-zA-Z][\\w.]*`,
    value: "%\\w+|\\b(?:[xwvqdsbhat]|f[ast])\\d{1,2}\\b|\\b(?:sp|ra|[xw]zr|zero)\\b",
    number: NUMBER,
  }),
};

function tokenize(text, language) {
  const tokens = [];
  let end = 0;
  for (const match of text.matchAll(GRAMMARS[language])) {
    if (match.index > end) tokens.push({ text: text.slice(end, match.index) });
    tokens.push({ text: match[0], kind: Object.keys(match.groups).find((kind) => match.groups[kind]) });
    end = match.index + match[0].length;
  }
  if (end < text.length) tokens.push({ text: text.slice(end) });
  return tokens;
}

/** Comments and raw strings span lines, so Go is split into lines after it is split into tokens. */
function tokenizeGo(lines) {
  for (const line of lines) line.tokens = [];
  let index = 0;
  for (const { text, kind } of tokenize(lines.map((line) => line.text).join("\n"), "go")) {
    for (const [offset, part] of text.split("\n").entries()) {
      if (offset > 0) index++;
      if (part) lines[index].tokens.push({ text: part, kind });
    }
  }
}

/** How much of a line's start names values that it defines. */
function definingLength(line, isHeader) {
  if (isHeader || /^\s*\^/.test(line.text)) return line.text.length;
  return /^\s*%[^=]*=/.exec(line.text)?.[0].length ?? 0;
}

/**
 * Gives each token of a value or a label its `entity`, and each line its `definitions`. Sibling regions use the same
 * names, so a use belongs to the latest definition, or to the first if it comes before them all.
 */
function linkEntities(stage) {
  const entities = new Map();
  for (const line of stage.lines) {
    const limit = stage.language === "assembly" ? 0 : definingLength(line, line === stage.lines[0]);
    let offset = 0;
    for (const token of line.tokens) {
      if (token.kind === "value" || token.kind === "label") {
        // LLVM writes a label with a % where it is used, and without where it is defined.
        const name = token.text.replace(/^%/, "");
        const defines = token.kind === "value" && offset < limit;
        if (!entities.has(name) || (defines && entities.get(name).line)) entities.set(name, { stage, tokens: [] });
        token.entity = entities.get(name);
        token.entity.tokens.push(token);
        if (defines) {
          token.entity.line = line;
          line.definitions.push(token.entity);
        } else if (token.kind === "label" && line.text.trimStart().startsWith(token.text)) {
          token.entity.labelled = line;
        }
      }
      offset += token.text.length;
    }
  }
}

function tokenizeStage(stage) {
  if (stage.language === "go") tokenizeGo(stage.lines);
  else for (const line of stage.lines) line.tokens = tokenize(line.text, stage.language);
  linkEntities(stage);
}
