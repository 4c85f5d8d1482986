#ifndef GOMLIR_RUNTIME_OS_START_H
#define GOMLIR_RUNTIME_OS_START_H

namespace rt {

/// Does what must be done before C goes on, if Go is a library. `arguments` is
/// the array that the kernel made.
void prepareProcess(char **arguments);

/// Initialises the packages on the calling thread, and calls `main.main` unless
/// Go is a library.
[[noreturn]] void runProgram();

} // namespace rt

#endif // GOMLIR_RUNTIME_OS_START_H
