// Puts variables, and what a goroutine is stuck on, into the words of a report.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_DESCRIBE_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_DESCRIBE_H

#include "dialects/Go/Analysis/Concurrency/Goroutine.h"
#include "dialects/Go/Analysis/Concurrency/Run.h"

namespace gomlir::go::concurrency {

/// A finding has at most so many notes of one kind.
inline constexpr size_t maxNotes = 3;

/// How a report names a variable, or nothing.
std::string describe(const Cell *cell);

/// Such as "mutex T.mu", or "a mutex" if the variable has no name.
std::string nameOf(llvm::StringRef noun, const Primitive *primitive);

/// Why a goroutine waits for ever. Nothing if it waits for a lock outside any
/// cycle, and no holder of that has ended.
std::optional<Finding> describeStuck(Goroutine &goroutine);

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_DESCRIBE_H
