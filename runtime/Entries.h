// The entry points that compiled code calls. dialects/GoRT/IR declares them.

#ifndef GOMLIR_RUNTIME_ENTRIES_H
#define GOMLIR_RUNTIME_ENTRIES_H

#include "runtime/Base/Types.h"

namespace rt {
struct Channel;
struct Frame;
struct SelectCase;
} // namespace rt

extern "C" {
#include "runtime/Entries.h.inc"
}

#endif // GOMLIR_RUNTIME_ENTRIES_H
