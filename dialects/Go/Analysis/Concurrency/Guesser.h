// Settles unknowns when a run needs them, and keeps to what it has assumed: a
// condition that is tested twice has one answer, and two loops over one slice
// have one count.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GUESSER_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GUESSER_H

#include "dialects/Go/Analysis/Concurrency/Heap.h"

namespace gomlir::go::concurrency {

class Guesser {
public:
  Guesser(Run &run, Heap &heap) : run(run), heap(heap) {}

  bool getBoolean(Datum datum);
  /// Chooses a small positive number, if it can.
  int64_t getInteger(Datum datum);

  /// These give null for nil. An unknown becomes an object of the outside.
  Cell *getCell(Datum pointer);
  Channel *getChannel(Datum channel);
  Map *getMap(Datum map);
  /// Nil is an empty slice. An unknown one gets at least `minLength` elements.
  Slice *getSlice(Datum slice, int64_t minLength = 0);
  /// Any other implementation of the interface counts as the outside's.
  Context *getContext(Datum context);

  /// The length of a string or a slice, which may be unknown.
  Datum getLength(Datum sequence);

  bool isNil(Datum datum, mlir::Type type);
  bool areEqual(Datum lhs, Datum rhs);
  /// Likewise, but it never guesses that they are.
  bool areSame(Datum lhs, Datum rhs);
  /// With `isCount`, it settles the integers rather than narrow their ranges.
  bool isLess(Datum lhs, Datum rhs, bool isSigned, bool isCount);
  /// Whether an assertion holds.
  bool hasType(Datum interface, mlir::Type target);

  /// Applies an op on one or two integers, or puts that off.
  Datum compute(mlir::Operation *op, Datum lhs, Datum rhs);

  /// An answer that nothing else depends on.
  bool guess(bool isOpaque);

private:
  template <typename Kind>
  Kind *expect(Datum datum);
  template <typename Kind>
  Kind *settleAsOutside(Unknown *unknown);
  void doubt(const Unknown *unknown) { run.noteGuess(unknown->isOpaque); }
  int64_t choose(Unknown *unknown);
  bool guessEqual(Unknown *unknown, Datum other);
  bool isAtMost(Unknown *unknown, int64_t limit);
  bool compare(Datum lhs, Datum rhs, bool mayGuess);
  /// Settles the result of arithmetic, whose range is not tracked.
  Datum force(Datum datum);

  Run &run;
  Heap &heap;
};

} // namespace gomlir::go::concurrency

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CONCURRENCY_GUESSER_H
