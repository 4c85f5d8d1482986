// The page is a fixed document and the report as JSON, from which its script
// builds the columns.

#include "lib/Inspect/Report.h"

#include "llvm/Support/JSON.h"

#include <map>

using llvm::StringRef;
namespace json = llvm::json;

namespace gomlir::inspect {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
static constexpr unsigned char document[] = {
#embed "Page/page.html"
};
static constexpr unsigned char style[] = {
#embed "Page/page.css"
};
static constexpr unsigned char scripts[] = {
#embed "Page/tokens.js" suffix(, )
#embed "Page/changes.js" suffix(, )
#embed "Page/graph.js" suffix(, )
#embed "Page/selection.js" suffix(, )
#embed "Page/page.js"
};
#pragma clang diagnostic pop

static StringRef asText(llvm::ArrayRef<uint8_t> bytes) {
  return llvm::toStringRef(bytes);
}

static std::string toUTF8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

namespace {
/// Lines name their files by index.
class Encoder {
public:
  json::Value encode(const Report &report);

private:
  json::Value encode(const Stage &stage);
  json::Value encode(const Line &line);
  json::Value encode(const Block &block);
  json::Value encode(const Position &position);

  template <typename Range>
  json::Array encodeAll(const Range &range) {
    json::Array array;
    for (const auto &element : range)
      array.push_back(encode(element));
    return array;
  }

  std::map<std::string, size_t> fileIndices;
  json::Array files;
};
} // namespace

json::Value Encoder::encode(const Position &position) {
  auto [entry, isNew] = fileIndices.try_emplace(position.file, files.size());
  if (isNew)
    files.push_back(toUTF8(position.file));
  return json::Array{entry->second, position.line, position.column};
}

json::Value Encoder::encode(const Line &line) {
  return json::Array{toUTF8(line.text), toUTF8(line.operation),
                     encodeAll(line.origin)};
}

json::Value Encoder::encode(const Block &block) {
  return json::Object{{"name", toUTF8(block.name)},
                      {"firstLine", block.firstLine},
                      {"successors", json::Array(block.successors)}};
}

json::Value Encoder::encode(const Stage &stage) {
  static constexpr StringRef languages[] = {"go", "tree", "mlir", "llvm",
                                            "assembly"};
  json::Object object{
      {"title", toUTF8(stage.title)},
      {"description", toUTF8(stage.description)},
      {"language", languages[static_cast<unsigned>(stage.language)]},
      {"isUnchanged", stage.isUnchanged},
      {"lines", encodeAll(stage.lines)},
      {"blocks", encodeAll(stage.blocks)}};
  if (stage.time)
    object["seconds"] = std::chrono::duration<double>(*stage.time).count();
  return object;
}

json::Value Encoder::encode(const Report &report) {
  json::Array stages = encodeAll(report.stages);
  return json::Object{{"symbol", toUTF8(report.symbol)},
                      {"configuration", report.configuration},
                      {"isKeptAlive", report.isKeptAlive},
                      {"stages", std::move(stages)},
                      {"files", std::move(files)}};
}

/// Only a `<` can start what ends a script element, and JSON has it only in
/// strings, where it can be escaped.
static void printData(llvm::raw_ostream &os, const Report &report) {
  std::string text;
  llvm::raw_string_ostream(text) << Encoder().encode(report);
  for (char c : text) {
    if (c == '<')
      os << "\\u003c";
    else
      os << c;
  }
}

void printPage(llvm::raw_ostream &os, const Report &report) {
  StringRef rest = asText(document);
  auto printUpTo = [&](StringRef slot) -> llvm::raw_ostream & {
    auto [before, after] = rest.split(slot);
    rest = after;
    return os << before;
  };
  llvm::printHTMLEscaped(toUTF8(report.symbol), printUpTo("{{title}}"));
  printUpTo("{{style}}") << asText(style);
  printData(printUpTo("{{report}}"), report);
  printUpTo("{{scripts}}") << asText(scripts) << rest;
}

void printText(llvm::raw_ostream &os, const Report &report) {
  for (const Stage &stage : report.stages) {
    os << "== " << report.symbol << ": " << stage.title
       << (stage.isUnchanged ? " (no change)\n" : "\n");
    for (const Line &line : stage.lines)
      os << line.text << '\n';
  }
}

} // namespace gomlir::inspect
