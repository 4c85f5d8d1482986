#include "lib/Profile/Profile.h"

#include "lib/Profile/Pprof.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gomlir::profile {

/// A sample counts for so many frames.
constexpr size_t nearFrames = 3;
/// The hot calls have this share of the samples of all calls.
constexpr double hotShare = 0.97;
constexpr uint64_t minHotSamples = 2;

/// Each compiler has a runtime of its own.
static bool isRuntime(const Frame &frame) {
  return !frame.function.contains('.') ||
         frame.function.starts_with("runtime.") ||
         frame.function.starts_with("internal/runtime/");
}

Expected<Profile> Profile::read(MemoryBufferRef file) {
  Profile profile;
  auto add = [&](ArrayRef<Frame> stack, uint64_t samples) {
    profile.total += samples;
    for (const Frame &frame : stack)
      if (!isRuntime(frame))
        profile.callers.insert(frame.function);
    stack = stack.drop_while(isRuntime).take_front(nearFrames);
    for (auto [depth, frame] : enumerate(stack)) {
      FunctionSamples &function = profile.functions[frame.function];
      function.startLine = frame.startLine;
      function.total += samples;
      function.lines[frame.line] += samples;
      if (depth == 0)
        function.ownLines[frame.line] += samples;
      else
        function.calls[{frame.line, stack[depth - 1].function.str()}] +=
            samples;
    }
  };
  if (Error error = readPprof(file, add))
    return error;
  profile.findHotCalls();
  return profile;
}

void Profile::findHotCalls() {
  std::vector<uint64_t> counts;
  for (const auto &function : functions)
    append_range(counts, make_second_range(function.second.calls));
  sort(counts, std::greater());
  double left = hotShare * static_cast<double>(sum_of(counts));
  for (uint64_t count : counts) {
    if (left <= 0 || count < minHotSamples)
      break;
    left -= static_cast<double>(count);
    hotSamples = count;
  }
  for (const auto &[caller, function] : functions)
    for (const auto &[call, samples] : function.calls)
      if (isHot(samples))
        hotCallees[call.second].push_back(caller.str());
}

const FunctionSamples *Profile::find(StringRef function) const {
  auto found = functions.find(function);
  return found == functions.end() ? nullptr : &found->second;
}

bool Profile::isHotCall(StringRef caller, StringRef callee) const {
  auto found = hotCallees.find(callee);
  return found != hotCallees.end() && is_contained(found->second, caller);
}

std::vector<std::string> Profile::getFunctionsByHeat() const {
  std::vector<std::string> names(functions.keys().begin(),
                                 functions.keys().end());
  sort(names, [&](const std::string &lhs, const std::string &rhs) {
    return std::tie(find(rhs)->total, lhs) < std::tie(find(lhs)->total, rhs);
  });
  return names;
}

/// Edits move lines, but keep most calls and their order. So each call that is
/// still there tells how far the lines from it on have moved.
FunctionSamples FunctionSamples::align(ArrayRef<Call> newCalls,
                                       int64_t newStart) const {
  std::map<StringRef, std::vector<int64_t>> newLines;
  for (const auto &[line, callee] : newCalls)
    newLines[callee].push_back(line);
  int64_t shift = newStart && startLine ? newStart - startLine : 0;
  bool isShiftKnown = newStart && startLine;
  std::map<int64_t, int64_t> shifts = {{INT64_MIN, shift}};
  for (const auto &[line, callee] : make_first_range(calls)) {
    auto candidates = newLines.find(callee);
    if (candidates == newLines.end())
      candidates = newLines.find(StringRef(callee).substr(callee.rfind('.')));
    if (candidates == newLines.end() && StringRef(callee).contains(".func"))
      candidates = newLines.find(".");
    if (candidates == newLines.end())
      continue;
    auto distance = [&](int64_t each) { return std::abs(each - line - shift); };
    shift = std::ranges::min(candidates->second, {}, distance) - line;
    shifts[std::exchange(isShiftKnown, true) ? line : INT64_MIN] = shift;
  }

  auto move = [&](int64_t line) {
    return line + std::prev(shifts.upper_bound(line))->second;
  };
  FunctionSamples moved{.startLine = newStart, .total = total};
  for (auto [line, samples] : lines)
    moved.lines[move(line)] += samples;
  for (auto [line, samples] : ownLines)
    moved.ownLines[move(line)] += samples;
  for (const auto &[call, samples] : calls)
    moved.calls[{move(call.first), call.second}] += samples;
  return moved;
}

} // namespace gomlir::profile
