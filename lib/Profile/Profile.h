// Where a program spends its time, by the names that tracebacks give functions.
// Inlining leaves those alone, so any compiler's build can have made a profile.

#ifndef GOMLIR_LIB_PROFILE_PROFILE_H
#define GOMLIR_LIB_PROFILE_PROFILE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <map>
#include <string>
#include <vector>

namespace gomlir::profile {

/// A line of a function, and a function that it calls.
using Call = std::pair<int64_t, std::string>;

/// Counts of samples. One in a callee counts only if it is at most a few calls
/// away: the others say that the callee is slow, not that the call is frequent.
struct FunctionSamples {
  /// The same for the function as it is now: `newCalls` are those that it
  /// makes, and `newStart` is its first line, or zero if that is not known.
  /// The callee is `.m` for a method of an interface, and `.` for a func value.
  FunctionSamples align(llvm::ArrayRef<Call> newCalls, int64_t newStart) const;

  int64_t startLine = 0;
  uint64_t total = 0;
  std::map<int64_t, uint64_t> lines;
  std::map<Call, uint64_t> calls;
  /// Those in its own code, or in the runtime on its behalf.
  std::map<int64_t, uint64_t> ownLines;
};

class Profile {
public:
  static llvm::Expected<Profile> read(llvm::MemoryBufferRef file);

  const FunctionSamples *find(llvm::StringRef function) const;
  const llvm::StringMap<FunctionSamples> &getFunctions() const {
    return functions;
  }
  /// Every function that is on a stack, however far from its top.
  const llvm::StringSet<> &getCallers() const { return callers; }
  uint64_t getTotal() const { return total; }

  /// Whether a call with so many samples is among those that have nearly all.
  bool isHot(uint64_t samples) const { return samples >= hotSamples; }
  /// These are about a call on any line.
  bool isHotCall(llvm::StringRef caller, llvm::StringRef callee) const;
  bool isHotCallee(llvm::StringRef callee) const {
    return hotCallees.contains(callee);
  }

  /// All that have samples, the one with the most first.
  std::vector<std::string> getFunctionsByHeat() const;

private:
  void findHotCalls();

  llvm::StringMap<FunctionSamples> functions;
  llvm::StringSet<> callers;
  /// With their callers.
  llvm::StringMap<std::vector<std::string>> hotCallees;
  uint64_t total = 0;
  uint64_t hotSamples = UINT64_MAX;
};

} // namespace gomlir::profile

#endif // GOMLIR_LIB_PROFILE_PROFILE_H
