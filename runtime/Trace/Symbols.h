#ifndef GOMLIR_RUNTIME_TRACE_SYMBOLS_H
#define GOMLIR_RUNTIME_TRACE_SYMBOLS_H

#include <cstdint>
#include <string_view>

namespace rt {

/// Whether `pc` may be in the program's code, of any language.
bool isInProgramText(uintptr_t pc);

/// The symbol of the function at `pc`, which is not Go's, or else
/// "runtime.nativeCode". Needs the system stack.
std::string_view findNativeName(uintptr_t pc);

} // namespace rt

#endif // GOMLIR_RUNTIME_TRACE_SYMBOLS_H
