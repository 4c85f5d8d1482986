#ifndef GOMLIR_LIB_DRIVER_CODEGENERATORID_H
#define GOMLIR_LIB_DRIVER_CODEGENERATORID_H

namespace gomlir::driver {

/// Changes whenever lib/CodeGen or LLVM does. The build defines it.
extern const char *const codeGeneratorId;

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_CODEGENERATORID_H
