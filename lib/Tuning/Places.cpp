#include "lib/Tuning/Places.h"

#include "lib/Syntax/Walk.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using llvm::StringRef;

namespace gomlir::tuning {

std::string removeSpaces(StringRef name) {
  std::string rest = name.str();
  llvm::erase_if(rest, llvm::isSpace);
  return rest;
}

static std::string makeUnique(std::string name,
                              llvm::StringMap<unsigned> &counts) {
  const unsigned count = ++counts[removeSpaces(name)];
  return count == 1 ? name : name + " (" + std::to_string(count) + ")";
}

static Span getSpan(const SourceFile &source, Pos first, Pos last) {
  const LineColumn begin = source.resolve(first);
  const LineColumn end = source.resolve(last);
  return {begin.file.str(), {begin.line, begin.column}, {end.line, end.column}};
}

static std::string getName(const FuncDecl &function) {
  std::string name = function.name->name.str().str();
  if (!function.receiver)
    return name;
  bool isPointer = false;
  std::string type;
  walk(function.receiver->type, [&](const Node *node) {
    isPointer |= llvm::isa<UnaryExpr>(node);
    if (const auto *ident = dyn_cast<Ident>(node); ident && type.empty())
      type = ident->name.str();
    return type.empty();
  });
  return (isPointer ? "(*" + type + ")" : type) + "." + name;
}

static const BlockStmt *getLoopBody(const Node *node) {
  if (const auto *loop = dyn_cast<ForStmt>(node))
    return loop->body;
  const auto *range = dyn_cast<RangeStmt>(node);
  return range ? range->body : nullptr;
}

/// Adds the loops within `root`, and gives the indices of the outermost.
static std::vector<size_t> addLoops(const SourceFile &source, const Node *root,
                                    std::vector<LoopPlace> &loops,
                                    llvm::StringMap<unsigned> &counts) {
  std::vector<size_t> outermost;
  walk(root, [&](const Node *node) {
    const BlockStmt *body = getLoopBody(node);
    if (!body)
      return true;
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(source.getText().slice(source.getOffset(node->pos),
                                             source.getOffset(body->pos)),
                      words);
    const size_t index = outermost.emplace_back(loops.size());
    loops.push_back({makeUnique(llvm::join(words, " "), counts),
                     getSpan(source, node->pos, body->pos),
                     getSpan(source, node->pos, body->rbrace)});
    std::vector<size_t> inner = addLoops(source, body, loops, counts);
    loops[index].isInnermost = inner.empty();
    if (inner.size() == 1)
      loops[index].chain += loops[inner.front()].chain;
    return false;
  });
  return outermost;
}

std::vector<FunctionPlace> findPlaces(llvm::ArrayRef<const File *> files) {
  std::vector<FunctionPlace> places;
  llvm::StringMap<unsigned> namesakes;
  for (const File *file : files) {
    const SourceFile &source = *file->source;
    for (const Decl *decl : file->decls) {
      const auto *function = dyn_cast<FuncDecl>(decl);
      if (!function || !function->body || function->name->name.isBlank())
        continue;
      places.push_back(
          {makeUnique(getName(*function), namesakes),
           getSpan(source, function->pos, function->body->pos),
           getSpan(source, function->pos, function->body->rbrace)});
      llvm::StringMap<unsigned> counts;
      addLoops(source, function->body, places.back().loops, counts);
    }
  }
  return places;
}

} // namespace gomlir::tuning
