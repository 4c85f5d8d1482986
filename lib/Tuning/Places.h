// The functions and loops of a package, under names that edits elsewhere in its
// source do not change.

#ifndef GOMLIR_LIB_TUNING_PLACES_H
#define GOMLIR_LIB_TUNING_PLACES_H

#include "lib/Syntax/Ast.h"

#include <string>
#include <vector>

namespace gomlir::tuning {

struct Span {
  /// A line and a column.
  using Point = std::pair<unsigned, unsigned>;

  bool contains(llvm::StringRef otherFile, Point point) const {
    return first <= point && point <= last && otherFile == file;
  }

  std::string file;
  Point first;
  Point last;
};

/// A name that is not the first of its kind ends in a number, as in `init (2)`.
struct LoopPlace {
  /// The text from `for` to the brace, with single spaces.
  std::string name;
  Span header;
  Span whole;
  /// The length of the chain of loops, each the only one in the one before.
  unsigned chain = 1;
  bool isInnermost = true;
};

struct FunctionPlace {
  /// `f`, `T.m` or `(*T).m`.
  std::string name;
  Span header;
  Span whole;
  /// In preorder, with those of its function literals.
  std::vector<LoopPlace> loops;
};

std::vector<FunctionPlace>
findPlaces(llvm::ArrayRef<const syntax::File *> files);

/// Names are compared without their spaces.
std::string removeSpaces(llvm::StringRef name);

} // namespace gomlir::tuning

#endif // GOMLIR_LIB_TUNING_PLACES_H
