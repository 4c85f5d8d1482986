// Running other programs.

#ifndef GOMLIR_LIB_SUPPORT_PROCESS_H
#define GOMLIR_LIB_SUPPORT_PROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace gomlir {

/// Seeks a name without a slash on PATH, but not in its relative folders: they
/// would let a module that is being built supply the program.
std::optional<std::string> findProgram(llvm::StringRef name);

struct Command {
  /// The first is the program, as `findProgram` takes it.
  std::vector<std::string> arguments;
  /// `NAME=value` entries that override this process's environment.
  std::vector<std::string> environment;
  /// Empty for the current one.
  std::string directory;
  /// When it is up, the process gets SIGQUIT, and soon after SIGKILL.
  std::optional<std::chrono::duration<double>> timeLimit;

  /// A line for a shell.
  std::string str() const;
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

struct ToolOutput {
  std::string output;
  std::string errors;
};

/// Runs a command that says what is wrong when it fails. That is the error.
llvm::Expected<ToolOutput> runTool(const Command &command);

/// Splits at spaces, but keeps whole a word in single or double quotes.
std::vector<std::string> splitQuoted(llvm::StringRef text);

/// Replaces this process with the program at the path `arguments[0]`. Returns
/// only if that fails.
llvm::Error becomeProgram(const std::vector<std::string> &arguments);

/// From now on prints each command to standard error before it runs, as a shell
/// does after `set -x`.
void echoCommands();

/// `word` as a shell would read it back.
std::string quoteForShell(llvm::StringRef word);

/// The value of an environment variable, or nothing if it is unset.
llvm::StringRef getEnvironmentVariable(const char *name);

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_PROCESS_H
