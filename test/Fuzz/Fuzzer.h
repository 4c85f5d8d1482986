// What each fuzzer defines. `./dev fuzz` links it with libFuzzer, and any other
// build with a main that replays files.

#ifndef GOMLIR_TEST_FUZZ_FUZZER_H
#define GOMLIR_TEST_FUZZ_FUZZER_H

#include "llvm/ADT/StringRef.h"

namespace gomlir {

/// Any input may be refused, but none may crash or hang it.
void fuzz(llvm::StringRef input);

} // namespace gomlir

#endif // GOMLIR_TEST_FUZZ_FUZZER_H
