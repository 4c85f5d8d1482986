#include "lib/Inspect/Source.h"

#include "lib/Syntax/Parse.h"
#include "lib/Syntax/Printer.h"
#include "lib/Syntax/Walk.h"

#include <map>

using llvm::StringRef;

namespace gomlir::inspect {
namespace {

/// Finds declarations by the positions that code reports. Since `//line` may
/// make those anything, it looks them up rather than compare them.
class Declarations {
public:
  explicit Declarations(SourceFinder findSources) : findSources(findSources) {}

  /// Null if the source is not to be had.
  const syntax::Decl *find(const Position &position);
  /// The function literal at `position`, or else the whole declaration.
  const syntax::Node *narrow(const syntax::Decl *decl,
                             const Position &position) const;

  void printSource(const syntax::Decl *decl, std::vector<Line> &lines) const;
  void printTree(const syntax::Node *root, std::vector<Line> &lines) const;

private:
  void index(std::unique_ptr<llvm::MemoryBuffer> text);
  Position resolve(Pos pos) const {
    LineColumn place = sources.resolve(pos);
    return {place.file.str(), place.line, place.column};
  }

  SourceFinder findSources;
  SourceManager sources;
  DiagnosticEngine diags{sources};
  syntax::AstContext trees;
  llvm::StringSet<> searched;
  llvm::StringSet<> parsed;
  llvm::StringMap<std::map<unsigned, const syntax::Decl *>> byFileAndLine;
};

} // namespace

void Declarations::index(std::unique_ptr<llvm::MemoryBuffer> text) {
  std::string name = text->getBufferIdentifier().str();
  if (!parsed.insert(name).second)
    return;
  const syntax::File *file =
      syntax::parseFile(sources.addBuffer(name, std::move(text)), trees, diags);
  if (!file)
    return;
  for (const syntax::Decl *decl : file->decls)
    syntax::walk(decl, [&](const syntax::Node *node) {
      LineColumn place = sources.resolve(node->pos);
      byFileAndLine[place.file].try_emplace(place.line, decl);
      return true;
    });
}

const syntax::Decl *Declarations::find(const Position &position) {
  if (searched.insert(position.file).second)
    for (std::unique_ptr<llvm::MemoryBuffer> &text : findSources(position.file))
      index(std::move(text));
  const auto &byLine = byFileAndLine[position.file];
  auto entry = byLine.find(position.line);
  return entry == byLine.end() ? nullptr : entry->second;
}

const syntax::Node *Declarations::narrow(const syntax::Decl *decl,
                                         const Position &position) const {
  const syntax::Node *found = decl;
  syntax::walk(decl, [&](const syntax::Node *node) {
    if (llvm::isa<syntax::FuncLit, syntax::RangeStmt>(node) &&
        resolve(node->pos) == position)
      found = node;
    return found == decl;
  });
  return found;
}

void Declarations::printSource(const syntax::Decl *decl,
                               std::vector<Line> &lines) const {
  const SourceFile &file = sources.getFile(decl->pos);
  StringRef text = file.getText();
  size_t first = file.getOffset(std::min(decl->pos, syntax::getStartPos(decl)));
  size_t last = file.getOffset(std::max(decl->pos, syntax::getEndPos(decl)));
  // Where there is no newline before it, `npos` wraps to the start of the file.
  for (size_t offset = text.rfind('\n', first) + 1; offset <= last;) {
    StringRef line = text.substr(offset).split('\n').first;
    Position position = resolve(file.getPos(offset));
    position.column = 0;
    lines.push_back({line.rtrim('\r').str(), {std::move(position)}});
    offset += line.size() + 1;
  }
}

void Declarations::printTree(const syntax::Node *root,
                             std::vector<Line> &lines) const {
  std::string dump;
  llvm::raw_string_ostream os(dump);
  syntax::dumpAst(os, root, sources);

  // The dump has a line for each node, in the order of the walk. The margin
  // shows the position instead.
  StringRef rest = dump;
  syntax::walk(root, [&](const syntax::Node *node) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    auto [kind, place] = line.split(" <");
    lines.push_back(
        {(kind + place.split('>').second).str(), {resolve(node->pos)}});
    return true;
  });
}

void addSourceStages(Report &report, SourceFinder findSources) {
  Declarations declarations(findSources);
  llvm::SetVector<const syntax::Decl *> used;
  for (const Stage &stage : report.stages)
    for (const Line &line : stage.lines)
      for (const Position &position : llvm::reverse(line.origin))
        if (const syntax::Decl *decl = declarations.find(position))
          used.insert(decl);

  Stage source{.title = "source",
               .description = "The function, then what was inlined into it",
               .language = Language::Go};
  for (const syntax::Decl *decl : used) {
    // A line without an origin parts the declarations.
    source.lines.emplace_back();
    declarations.printSource(decl, source.lines);
  }

  Stage tree{.title = "AST",
             .description = "The syntax tree",
             .language = Language::Tree};
  const Origin &start = report.stages.front().lines.front().origin;
  if (const syntax::Decl *decl =
          start.empty() ? nullptr : declarations.find(start.front()))
    declarations.printTree(declarations.narrow(decl, start.front()),
                           tree.lines);
  report.stages.insert(report.stages.begin(),
                       {std::move(source), std::move(tree)});
}

} // namespace gomlir::inspect
