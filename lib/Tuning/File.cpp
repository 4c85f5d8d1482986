#include "lib/Tuning/File.h"

#include "lib/Support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace gomlir::tuning {

constexpr unsigned maxBudget = 10'000;
constexpr unsigned maxUnroll = 256;
constexpr unsigned maxInterleave = 16;
constexpr unsigned maxVectorWidth = 64;
constexpr unsigned maxTile = 1 << 20;

namespace {

/// Reads nodes in the order of the text, as the stream demands, and stops at
/// the first error.
class Parser {
public:
  explicit Parser(MemoryBufferRef text) : stream(text, sources, false) {
    sources.setDiagHandler(
        [](const SMDiagnostic &error, void *self) {
          static_cast<Parser *>(self)->fail(error.getLoc(), error.getMessage());
        },
        this);
  }

  File parse();
  void fail(SMLoc where, const Twine &message) {
    if (problem.empty())
      problem = (getPlace(where) + ": " + message).str();
  }

  std::string problem;

private:
  using Handlers = std::initializer_list<
      std::pair<StringRef, function_ref<void(yaml::Node &)>>>;

  std::string getPlace(SMLoc where) const;
  void fail(yaml::Node &node, const Twine &message) {
    fail(node.getSourceRange().Start,
         isa<yaml::AliasNode>(node) ? "aliases are not supported" : message);
  }
  std::optional<std::string> getText(yaml::Node &node);
  /// Nothing for `auto`.
  std::optional<unsigned> getNumber(yaml::Node &node, unsigned least,
                                    unsigned most);
  std::optional<unsigned> getPowerOfTwo(yaml::Node &node, unsigned most);
  void forEachEntry(
      yaml::Node &map,
      function_ref<void(StringRef, yaml::Node &key, yaml::Node &)> visit);
  void readKeys(yaml::Node &map, Handlers handlers);
  template <typename Entries>
  void readNamed(yaml::Node &map, Entries &entries) {
    forEachEntry(map, [&](StringRef name, yaml::Node &key, yaml::Node &value) {
      auto &entry = entries[name.str()];
      entry.place = getPlace(key.getSourceRange().Start);
      read(value, entry);
    });
  }

  void read(yaml::Node &map, LoopEntry &loop);
  void read(yaml::Node &map, FunctionEntry &function);
  void read(yaml::Node &map, PackageEntry &package);

  SourceMgr sources;
  yaml::Stream stream;
};

} // namespace

std::string Parser::getPlace(SMLoc where) const {
  const MemoryBuffer &text = *sources.getMemoryBuffer(sources.getMainFileID());
  if (!sources.FindBufferContainingLoc(where))
    where = SMLoc::getFromPointer(text.getBufferStart());
  auto [line, column] = sources.getLineAndColumn(where);
  return (text.getBufferIdentifier() + ":" + Twine(line) + ":" + Twine(column))
      .str();
}

std::optional<std::string> Parser::getText(yaml::Node &node) {
  SmallString<64> storage;
  if (auto *scalar = dyn_cast<yaml::ScalarNode>(&node))
    return scalar->getValue(storage).str();
  return std::nullopt;
}

std::optional<unsigned> Parser::getNumber(yaml::Node &node, unsigned least,
                                          unsigned most) {
  const std::string text = getText(node).value_or("");
  if (unsigned number = 0;
      to_integer(text, number, 10) && number >= least && number <= most)
    return number;
  if (text != "auto")
    fail(node, "expected auto or one number from " + Twine(least) + " to " +
                   Twine(most));
  return std::nullopt;
}

std::optional<unsigned> Parser::getPowerOfTwo(yaml::Node &node, unsigned most) {
  std::optional<unsigned> number = getNumber(node, 1, most);
  if (number && !isPowerOf2_32(*number))
    fail(node, "expected a power of two");
  return number;
}

void Parser::forEachEntry(
    yaml::Node &map,
    function_ref<void(StringRef, yaml::Node &, yaml::Node &)> visit) {
  auto *entries = dyn_cast<yaml::MappingNode>(&map);
  if (!entries) {
    if (!isa<yaml::NullNode>(map) && getText(map) != "null" &&
        getText(map) != "~")
      fail(map, "expected `name: value` pairs");
    return;
  }
  StringSet<> seen;
  // Leaving early would have the stream skip what is left, recursively.
  for (auto entry = entries->begin();
       problem.empty() && entry != entries->end();) {
    yaml::Node *key = entry->getKey();
    std::optional<std::string> name = key ? getText(*key) : std::nullopt;
    if (!name)
      return fail(key ? *key : map, "expected a name");
    if (!seen.insert(*name).second)
      return fail(*key, *name + " is given twice");
    if (yaml::Node *value = entry->getValue())
      visit(*name, *key, *value);
    if (problem.empty())
      ++entry;
  }
}

void Parser::readKeys(yaml::Node &map, Handlers handlers) {
  forEachEntry(map, [&](StringRef name, yaml::Node &key, yaml::Node &value) {
    for (const auto &[known, handle] : handlers)
      if (known == name)
        return handle(value);
    // A file may have begun as a copy of the tuning space.
    if ((name != "at" && name != "share") || !getText(value))
      fail(key, "unknown key " + name + "; expected one of " +
                    join(make_first_range(handlers), ", "));
  });
}

void Parser::read(yaml::Node &map, LoopEntry &loop) {
  auto readTile = [&](yaml::Node &node) {
    auto *sizes = dyn_cast<yaml::SequenceNode>(&node);
    if (!sizes && getText(node) != "auto")
      fail(node, "expected auto or a list of sizes");
    if (!sizes)
      return;
    for (yaml::Node &size : *sizes) {
      std::optional<unsigned> number = getNumber(size, 1, maxTile);
      if (!number)
        return fail(size, "expected a size");
      loop.tile.push_back(*number);
    }
    if (loop.tile.size() < 2)
      fail(node, "expected sizes for this loop and at least one within it");
  };
  readKeys(map, {{"unroll",
                  [&](yaml::Node &node) {
                    loop.unroll = getNumber(node, 1, maxUnroll);
                  }},
                 {"interleave",
                  [&](yaml::Node &node) {
                    loop.interleave = getPowerOfTwo(node, maxInterleave);
                  }},
                 {"vector-width",
                  [&](yaml::Node &node) {
                    loop.vectorWidth = getPowerOfTwo(node, maxVectorWidth);
                  }},
                 {"tile", readTile}});
}

void Parser::read(yaml::Node &map, FunctionEntry &function) {
  auto readInlined = [&](yaml::Node &node) {
    std::optional<std::string> word = getText(node);
    if (word == "always" || word == "never")
      function.isInlined = word == "always";
    else if (word != "auto")
      fail(node, "expected auto, always or never");
  };
  readKeys(map, {{"inline",
                  [&](yaml::Node &node) {
                    function.inlineBudget = getNumber(node, 0, maxBudget);
                  }},
                 {"inlined", readInlined},
                 {"loops",
                  [&](yaml::Node &node) { readNamed(node, function.loops); }}});
}

void Parser::read(yaml::Node &map, PackageEntry &package) {
  readKeys(map,
           {{"level",
             [&](yaml::Node &node) { package.level = getNumber(node, 0, 3); }},
            {"inline",
             [&](yaml::Node &node) {
               package.inlineBudget = getNumber(node, 0, maxBudget);
             }},
            {"functions",
             [&](yaml::Node &node) { readNamed(node, package.functions); }}});
}

File Parser::parse() {
  File file;
  bool hasVersion = false;
  auto readVersion = [&](yaml::Node &node) {
    hasVersion = true;
    if (getText(node) != std::to_string(formatVersion))
      fail(node, "this gomlir reads version " + Twine(formatVersion) +
                     " of the format");
  };
  yaml::document_iterator document = stream.begin();
  if (yaml::Node *root =
          document != stream.end() ? document->getRoot() : nullptr)
    readKeys(*root,
             {{"version", readVersion}, {"packages", [&](yaml::Node &node) {
                                           readNamed(node, file.packages);
                                         }}});
  if (!hasVersion)
    fail(SMLoc(), "expected `version: " + Twine(formatVersion) + "`");
  if (problem.empty() && ++document != stream.end())
    if (yaml::Node *root = document->getRoot();
        root && !isa<yaml::NullNode>(root))
      fail(*root, "expected only one document");
  return file;
}

Expected<File> File::parse(MemoryBufferRef text) {
  // LLVM's parser takes a byte order mark and a carriage return for columns.
  StringRef raw = text.getBuffer();
  raw.consume_front("\xEF\xBB\xBF");
  const std::string clean = join(split(raw, "\r\n"), "\n") + "\n";
  Parser parser({clean, text.getBufferIdentifier()});
  const auto *cursor = StringRef(clean).bytes_begin();
  File file;
  if (hasUTF16ByteOrderMark(ArrayRef(raw.data(), raw.size())))
    parser.fail(SMLoc(), "the file is in UTF-16; save it as UTF-8");
  else if (!isLegalUTF8String(&cursor, StringRef(clean).bytes_end()))
    parser.fail(SMLoc::getFromPointer(reinterpret_cast<const char *>(cursor)),
                "this is not UTF-8");
  else
    file = parser.parse();
  if (!parser.problem.empty())
    return make_error<FormattedError>(parser.problem);
  return file;
}

std::string PackageEntry::describe() const {
  std::string text;
  raw_string_ostream os(text);
  auto print = [&](auto... settings) {
    ((os << (settings ? std::to_string(*settings) : "") << ','), ...);
  };
  print(level, inlineBudget);
  for (const auto &[name, function] : functions) {
    os << "\nfunction " << name.size() << ':' << name;
    print(function.inlineBudget, function.isInlined);
    for (const auto &[header, loop] : function.loops) {
      os << "\nloop " << header.size() << ':' << header;
      print(loop.unroll, loop.interleave, loop.vectorWidth);
      interleaveComma(loop.tile, os);
    }
  }
  return text;
}

} // namespace gomlir::tuning
