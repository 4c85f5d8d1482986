// Running other programs.

#ifndef GOMLIR_SUPPORT_PROCESS_H
#define GOMLIR_SUPPORT_PROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace gomlir {

struct Command {
  /// The first is the program, which is sought on PATH if it has no slash.
  std::vector<std::string> arguments;
  /// `NAME=value` entries that override this process's environment.
  std::vector<std::string> environment;
  /// Empty for the current one.
  std::string directory;
  /// When it is up, the process gets SIGQUIT, and soon after SIGKILL.
  std::optional<std::chrono::duration<double>> timeLimit;
};

struct ExitStatus {
  int code = 0;
  /// Nonzero if a signal ended the process.
  int signal = 0;
  bool hasTimedOut = false;

  bool isSuccess() const { return code == 0 && signal == 0; }
  /// As Go's os package words it: `exit status 2`, `signal: killed`.
  std::string describe() const;
};

using OutputSink = llvm::function_ref<void(llvm::StringRef)>;

/// Runs `command` to its end. Its standard output goes to `output` and its
/// standard error to `errors`; if `errors` is null, both go to `output`. If
/// both are null, it shares this process's streams, input included. A child
/// that it leaves behind has a few seconds more to write.
llvm::Expected<ExitStatus> runCommand(const Command &command,
                                      OutputSink output = nullptr,
                                      OutputSink errors = nullptr);

/// The value of an environment variable, or nothing if it is unset.
llvm::StringRef getEnvironmentVariable(const char *name);

} // namespace gomlir

#endif // GOMLIR_SUPPORT_PROCESS_H
