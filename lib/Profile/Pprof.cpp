// Fields are numbered as in pprof's profile.proto.

#include "lib/Profile/Pprof.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"

#include <map>
#include <zlib.h>

using namespace llvm;

namespace gomlir::profile {

constexpr size_t maxProfileSize = size_t(1) << 30;
/// Keeps sums of samples and differences of lines far from overflowing.
constexpr uint64_t maxNumber = INT32_MAX;

static Expected<std::string> decompress(MemoryBufferRef file) {
  z_stream stream{};
  constexpr int gzipWindow = MAX_WBITS + 16;
  if (file.getBufferSize() > maxProfileSize ||
      inflateInit2(&stream, gzipWindow) != Z_OK)
    return createStringError(file.getBufferIdentifier() + ": it is too large");
  scope_exit end([&] { inflateEnd(&stream); });
  stream.next_in = const_cast<Bytef *>(file.getBuffer().bytes_begin());
  stream.avail_in = file.getBufferSize();

  std::string text;
  std::array<Bytef, 1 << 14> chunk;
  int status = Z_OK;
  while (status == Z_OK && text.size() <= maxProfileSize) {
    stream.next_out = chunk.data();
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    text.append(chunk.begin(), chunk.end() - stream.avail_out);
  }
  if (status == Z_STREAM_END)
    return text;
  return createStringError(file.getBufferIdentifier() + ": byte " +
                           Twine(stream.total_in) + ": cannot decompress: " +
                           (status == Z_OK ? "it is too large"
                            : stream.msg   ? stream.msg
                                           : "it ends early"));
}

namespace {

/// Once it has failed, it finds no more fields.
class Reader {
public:
  explicit Reader(StringRef text) : text(text) {}

  void read();
  void visitSamples(function_ref<void(ArrayRef<Frame>, uint64_t)> visit);

  std::string problem;
  size_t problemOffset = 0;

private:
  struct Field {
    uint64_t number;
    uint64_t value;
    /// For an integer, its own encoding.
    StringRef bytes;
  };

  void fail(StringRef where, const Twine &message) {
    if (!problem.empty())
      return;
    problem = message.str();
    problemOffset = where.data() - text.data();
  }
  uint64_t takeInteger(StringRef &bytes);
  void forEachField(StringRef message, function_ref<void(const Field &)> visit);
  /// The integers of a repeated field, which may be packed.
  SmallVector<uint64_t> getAll(StringRef message, uint64_t number);
  uint64_t get(StringRef message, uint64_t number) {
    SmallVector<uint64_t> all = getAll(message, number);
    return all.empty() ? 0 : all.back();
  }
  int64_t getLine(StringRef message, uint64_t number) {
    return static_cast<int64_t>(std::min(get(message, number), maxNumber));
  }
  StringRef getString(StringRef message, uint64_t number);

  StringRef text;
  std::vector<StringRef> strings;
  std::vector<StringRef> samples;
  std::map<uint64_t, SmallVector<Frame, 1>> locations;
  /// Which of a sample's values counts, and how much of it makes one sample.
  size_t column = 0;
  uint64_t unit = 1;
};

} // namespace

uint64_t Reader::takeInteger(StringRef &bytes) {
  unsigned size = 0;
  const char *error = nullptr;
  // LLVM would shift too far over a longer one.
  constexpr size_t maxLength = 10;
  uint64_t value =
      decodeULEB128(bytes.bytes_begin(), &size,
                    bytes.take_front(maxLength).bytes_end(), &error);
  if (error)
    fail(bytes, "a number is cut short or too large");
  bytes = bytes.substr(error ? bytes.size() : size);
  return value;
}

void Reader::forEachField(StringRef message,
                          function_ref<void(const Field &)> visit) {
  enum : uint8_t { Integer = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };
  while (!message.empty() && problem.empty()) {
    const StringRef start = message;
    const uint64_t tag = takeInteger(message);
    const uint64_t kind = tag % 8;
    if (tag / 8 == 0 ||
        !is_contained<uint64_t>({Integer, Fixed64, Bytes, Fixed32}, kind))
      return fail(start, "this is not a profile in pprof's format");
    Field field{tag / 8, 0, message};
    if (kind == Integer) {
      field.value = takeInteger(message);
      field.bytes = field.bytes.drop_back(message.size());
    } else {
      uint64_t size = kind == Bytes     ? takeInteger(message)
                      : kind == Fixed64 ? 8
                                        : 4;
      if (size > message.size())
        return fail(start, "a field is cut short");
      field.bytes = message.take_front(size);
      message = message.drop_front(size);
    }
    visit(field);
  }
}

SmallVector<uint64_t> Reader::getAll(StringRef message, uint64_t number) {
  SmallVector<uint64_t> all;
  forEachField(message, [&](Field field) {
    while (field.number == number && !field.bytes.empty())
      all.push_back(takeInteger(field.bytes));
  });
  return all;
}

StringRef Reader::getString(StringRef message, uint64_t number) {
  const uint64_t index = get(message, number);
  if (index < strings.size())
    return strings[index];
  fail(message, "there is no string " + Twine(index));
  return "";
}

void Reader::read() {
  std::vector<StringRef> types;
  std::vector<StringRef> places;
  std::vector<StringRef> described;
  const std::map<uint64_t, std::vector<StringRef> *> lists = {
      {1, &types}, {2, &samples}, {4, &places}, {5, &described}, {6, &strings}};
  forEachField(text, [&](const Field &field) {
    if (auto list = lists.find(field.number); list != lists.end())
      list->second->push_back(field.bytes);
  });

  auto names =
      map_to_vector(types, [&](StringRef type) { return getString(type, 1); });
  column = find(names, "samples") - names.begin();
  if (column == names.size()) {
    constexpr uint64_t usualPeriod = 10'000'000;
    column = find(names, "cpu") - names.begin();
    unit = get(text, 12) ? get(text, 12) : usualPeriod;
  }
  if (column == names.size())
    fail(text, names.empty()
                   ? "this is not a profile in pprof's format"
                   : "this is not a CPU profile: it has " + join(names, ", "));

  std::map<uint64_t, Frame> functions;
  for (StringRef function : described)
    functions[get(function, 1)] = {getString(function, 2), getLine(function, 5),
                                   0};
  for (StringRef place : places) {
    SmallVector<Frame, 1> &frames = locations[get(place, 1)];
    forEachField(place, [&](const Field &line) {
      if (line.number != 4)
        return;
      auto function = functions.find(get(line.bytes, 1));
      if (function == functions.end())
        return fail(line.bytes, "a line has no function");
      frames.emplace_back(function->second).line = getLine(line.bytes, 2);
    });
  }
}

void Reader::visitSamples(function_ref<void(ArrayRef<Frame>, uint64_t)> visit) {
  for (StringRef sample : samples) {
    SmallVector<Frame> stack;
    for (uint64_t id : getAll(sample, 1)) {
      auto location = locations.find(id);
      if (location == locations.end())
        return fail(sample, "there is no location " + Twine(id));
      stack.append(location->second);
    }
    SmallVector<uint64_t> values = getAll(sample, 2);
    if (column >= values.size())
      return fail(sample, "a sample has too few values");
    // The difference of two profiles has negative values.
    if (values[column] <= INT64_MAX)
      visit(stack, std::min(values[column] / unit, maxNumber));
  }
}

Error readPprof(MemoryBufferRef file,
                function_ref<void(ArrayRef<Frame>, uint64_t)> visit) {
  // As for the go command, an empty file is a profile without samples.
  if (file.getBufferSize() == 0)
    return Error::success();
  std::string storage;
  const bool isCompressed = file.getBuffer().starts_with("\x1f\x8b");
  if (isCompressed)
    if (Error error = decompress(file).moveInto(storage))
      return error;
  Reader reader(isCompressed ? storage : file.getBuffer());
  reader.read();
  reader.visitSamples(visit);
  if (reader.problem.empty())
    return Error::success();
  return createStringError(
      file.getBufferIdentifier() + ": byte " + Twine(reader.problemOffset) +
      (isCompressed ? " after decompression: " : ": ") + reader.problem);
}

} // namespace gomlir::profile
