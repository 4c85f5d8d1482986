// Takes LLVM IR to objects in the cache.

#ifndef GOMLIR_LIB_DRIVER_OBJECTS_H
#define GOMLIR_LIB_DRIVER_OBJECTS_H

#include "lib/Driver/Session.h"

namespace gomlir::driver {

/// Generates an object, or an archive of them, into the cache and returns its
/// key. That follows from the IR, so LLVM runs only on IR that it has not seen,
/// unless `options` asks what it does.
llvm::Expected<cache::Digest> cacheObject(const Session &session,
                                          llvm::Module &module,
                                          const codegen::Options &options);

/// Stores the module for `optimizeProgram`, instead.
llvm::Expected<cache::Digest> cacheUnit(const Session &session,
                                        llvm::Module &module);

/// Optimises the units of a program together, and gives the keys of its
/// objects. `roots` are the symbols that the rest of the program refers to.
llvm::Expected<std::vector<cache::Digest>>
optimizeProgram(const Session &session, llvm::ArrayRef<cache::Digest> units,
                llvm::ArrayRef<std::string> roots);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_OBJECTS_H
