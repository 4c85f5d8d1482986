// The commands of gomlir. Each takes the arguments that follow its name.

#ifndef GOMLIR_LIB_DRIVER_COMMANDS_H
#define GOMLIR_LIB_DRIVER_COMMANDS_H

#include "lib/Driver/Session.h"

namespace gomlir::driver {

llvm::Error runBuild(Session &session, Arguments arguments);
llvm::Error runClean(Session &session, Arguments arguments);
llvm::Error runCompile(Session &session, Arguments arguments);
llvm::Error runEnv(Session &session, Arguments arguments);
llvm::Error runInstall(Session &session, Arguments arguments);
llvm::Error runLink(Session &session, Arguments arguments);
llvm::Error runRun(Session &session, Arguments arguments);
llvm::Error runTest(Session &session, Arguments arguments);
llvm::Error runTune(Session &session, Arguments arguments);
llvm::Error runVersion(Session &session, Arguments arguments);
llvm::Error runVet(Session &session, Arguments arguments);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_COMMANDS_H
