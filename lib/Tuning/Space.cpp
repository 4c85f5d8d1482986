#include "lib/Tuning/Space.h"

#include "lib/Support/Quote.h"
#include "lib/Tuning/File.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace gomlir::tuning {

constexpr StringLiteral budgets = "[auto, 0, 16, 128, 256, 512, 1024]";

std::optional<StringRef> removePackage(StringRef name, StringRef path) {
  if (!name.starts_with(path.split('.').first))
    return std::nullopt;
  const std::string escaped = escapePath(path);
  for (StringRef prefix : {path, StringRef(escaped)})
    if (StringRef rest = name; rest.consume_front(prefix) &&
                               rest.consume_front(".") &&
                               !rest.split('[').first.contains('/'))
      return rest;
  return std::nullopt;
}

namespace {

/// Samples by line.
using Lines = std::map<int64_t, uint64_t>;

class Writer {
public:
  Writer(raw_ostream &os, const profile::Profile *profile)
      : os(os), profile(profile) {}
  void write(const PackageSpace &package);

private:
  /// By the name of a declaration, those of it and of its function literals.
  StringMap<Lines> findSamples(StringRef path) const;
  /// Returns whether the place is worth listing.
  bool begin(unsigned depth, StringRef name, uint64_t samples,
             const Span *span);
  raw_ostream &line(unsigned depth) { return os.indent(2 * depth); }
  void write(const LoopPlace &loop, unsigned tileDepth);

  raw_ostream &os;
  const profile::Profile *profile;
};

} // namespace

StringMap<Lines> Writer::findSamples(StringRef path) const {
  StringMap<Lines> found;
  if (!profile)
    return found;
  for (const auto &[symbol, samples] : profile->getFunctions()) {
    std::optional<StringRef> rest = removePackage(symbol, path);
    if (!rest)
      continue;
    const std::string plain = join(split(*rest, "[...]"), "");
    StringRef name = StringRef(plain).split("-range").first;
    for (StringRef literal : {".func", ".gowrap", ".deferwrap"})
      if (auto [outer, number] = name.split(literal);
          !number.empty() && isDigit(number[0]))
        name = outer;
    for (auto [number, count] : samples.ownLines)
      found[name][number] += count;
  }
  return found;
}

static uint64_t countWithin(const Lines &lines, const Span &span) {
  // A line directive can have a place end before it begins.
  if (span.last.first < span.first.first)
    return 0;
  return sum_of(
      make_second_range(make_range(lines.lower_bound(span.first.first),
                                   lines.upper_bound(span.last.first))),
      uint64_t(0));
}

bool Writer::begin(unsigned depth, StringRef name, uint64_t samples,
                   const Span *span) {
  if (profile && samples == 0)
    return false;
  line(depth) << '"' << yaml::escape(name, /*EscapePrintable=*/false)
              << "\":\n";
  if (span)
    line(depth + 1) << "at: \""
                    << yaml::escape(span->file, /*EscapePrintable=*/false)
                    << ':' << span->first.first << "\"\n";
  if (profile)
    line(depth + 1) << "share: "
                    << format("%.4f",
                              static_cast<double>(samples) /
                                  static_cast<double>(profile->getTotal()))
                    << '\n';
  return true;
}

void Writer::write(const LoopPlace &loop, unsigned tileDepth) {
  line(6) << "unroll: [auto, 1, 2, 4, 8, 16]\n";
  if (loop.isInnermost) {
    line(6) << "interleave: [auto, 1, 2, 4, 8]\n";
    line(6) << "vector-width: [auto, 1, 2, 4, 8, 16, 32]\n";
  }
  if (tileDepth == 0)
    return;
  line(6) << "tile: [auto";
  for (StringRef size : {"8", "32", "128"})
    for (StringRef last : {"8", "32", "128", "512"})
      os << ", [" << join(std::vector(tileDepth - 1, size), ", ") << ", "
         << last << ']';
  os << "]\n";
}

void Writer::write(const PackageSpace &package) {
  StringMap<Lines> samples = findSamples(package.path);
  uint64_t all = 0;
  for (const auto &function : samples)
    all += sum_of(make_second_range(function.second), uint64_t(0));
  if (!begin(1, package.path, all, nullptr))
    return;
  line(2) << "level: [auto, 1, 2, 3]\n";
  line(2) << "inline: " << budgets << '\n';
  if (!package.functions.empty())
    line(2) << "functions:\n";
  for (const FunctionPlace &function : package.functions) {
    const Lines &lines = samples[function.name];
    if (!begin(3, function.name, countWithin(lines, function.whole),
               &function.whole))
      continue;
    line(4) << "inline: " << budgets << '\n';
    line(4) << "inlined: [auto, always, never]\n";
    if (!function.loops.empty())
      line(4) << "loops:\n";
    for (const LoopPlace &loop : function.loops) {
      auto depth = package.tileDepths.find(&loop);
      if (begin(5, loop.name, countWithin(lines, loop.whole), &loop.whole))
        write(loop, depth == package.tileDepths.end() ? 0 : depth->second);
    }
  }
}

std::string writeSpace(ArrayRef<PackageSpace> packages,
                       const profile::Profile *profile) {
  std::string text;
  raw_string_ostream os(text);
  os << "# What can be tuned. A tuning file has the same keys, each with one "
        "of the values.\n"
     << "version: " << formatVersion << "\npackages:\n";
  for (const PackageSpace &package : packages)
    Writer(os, profile).write(package);
  return text;
}

} // namespace gomlir::tuning
