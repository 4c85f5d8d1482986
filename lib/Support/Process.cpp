// llvm::sys::ExecuteAndWait offers neither pipes nor a working directory.

#include "lib/Support/Process.h"

#include "lib/Support/Error.h"
#include "lib/Support/Interrupt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::StringRef;

namespace gomlir {

static std::atomic<bool> isEchoing = false;

void echoCommands() { isEchoing = true; }

std::optional<std::string> findProgram(StringRef name) {
  if (name.contains('/'))
    return name.str();
  for (StringRef folder : llvm::split(getEnvironmentVariable("PATH"), ':'))
    if (std::string path = (folder + "/" + name).str();
        folder.starts_with("/") && llvm::sys::fs::can_execute(path))
      return path;
  return std::nullopt;
}

std::string quoteForShell(StringRef word) {
  std::string quoted = "'";
  for (char c : word)
    quoted += c == '\'' ? StringRef("'\\''") : StringRef(&c, 1);
  return quoted + "'";
}

static std::string quoteIfNeeded(StringRef word) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("%+,-./:=@_").contains(c);
  };
  return !word.empty() && llvm::all_of(word, isPlain) ? word.str()
                                                      : quoteForShell(word);
}

std::string Command::str() const {
  std::vector<std::string> words;
  for (StringRef entry : environment) {
    auto [name, value] = entry.split('=');
    words.push_back(name.str() + "=" + quoteIfNeeded(value));
  }
  llvm::append_range(words, llvm::map_range(arguments, quoteIfNeeded));
  std::string line = llvm::join(words, " ");
  return directory.empty()
             ? line
             : "(cd " + quoteIfNeeded(directory) + " && " + line + ")";
}

std::string ExitStatus::describe() const {
  if (signal)
    return "signal: " + StringRef(strsignal(signal)).lower();
  return "exit status " + std::to_string(code);
}

llvm::Expected<ToolOutput> runTool(const Command &command) {
  ToolOutput said;
  llvm::Expected<ExitStatus> status = runCommand(
      command, [&](StringRef text) { said.output += text; },
      [&](StringRef text) { said.errors += text; });
  if (!status)
    return status.takeError();
  if (status->isSuccess())
    return said;
  if (said.errors.empty())
    return llvm::createStringError(command.arguments.front() + ": " +
                                   status->describe());
  return llvm::make_error<FormattedError>(said.errors);
}

std::vector<std::string> splitQuoted(StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    StringRef word;
    if (text.front() == '"' || text.front() == '\'')
      std::tie(word, text) = text.drop_front().split(text.front());
    else
      std::tie(word, text) = llvm::getToken(text);
    words.push_back(word.str());
  }
  return words;
}

StringRef getEnvironmentVariable(const char *name) {
  return StringRef(std::getenv(name));
}

namespace {
class Pipe {
public:
  Pipe() = default;
  Pipe(const Pipe &) = delete;
  Pipe &operator=(const Pipe &) = delete;
  ~Pipe() {
    closeEnd(ends[0]);
    closeEnd(ends[1]);
  }

  bool open() { return pipe2(ends.data(), O_CLOEXEC) == 0; }
  int getReadEnd() const { return ends[0]; }
  int getWriteEnd() const { return ends[1]; }
  void closeWriteEnd() { closeEnd(ends[1]); }

  /// Passes on what can be read now, and closes the pipe at its end.
  void drainInto(OutputSink sink) {
    std::array<char, 1 << 16> buffer;
    ssize_t size = llvm::sys::RetryAfterSignal(-1, read, ends[0], buffer.data(),
                                               buffer.size());
    if (size > 0)
      sink(StringRef(buffer.data(), size));
    else
      closeEnd(ends[0]);
  }

private:
  static void closeEnd(int &end) {
    if (end >= 0)
      close(std::exchange(end, -1));
  }

  std::array<int, 2> ends{-1, -1};
};

/// Follows a child's life, and ends it if its time is up.
class Watch {
public:
  using Clock = std::chrono::steady_clock;

  Watch(pid_t child, std::optional<std::chrono::duration<double>> limit)
      : child(child),
        descriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0))) {
    if (limit)
      deadline =
          Clock::now() + std::chrono::duration_cast<Clock::duration>(*limit);
  }
  Watch(const Watch &) = delete;
  Watch &operator=(const Watch &) = delete;
  ~Watch() {
    if (descriptor >= 0)
      close(descriptor);
  }

  /// Becomes readable when the child exits.
  int getDescriptor() const { return hasExited ? -1 : descriptor; }
  int getMillisecondsLeft() const {
    if (!deadline)
      return -1;
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
    return static_cast<int>(std::clamp<int64_t>(left.count(), 0, INT_MAX));
  }
  bool hasTimedOut() const { return isSignalled; }

  void noteExit() {
    hasExited = true;
    deadline = Clock::now() + grace;
  }

  /// Whether nothing is left to wait for.
  bool isOver(bool arePipesOpen) {
    if (!arePipesOpen && getDescriptor() < 0)
      return true;
    if (getMillisecondsLeft() != 0)
      return false;
    if (hasExited)
      return true;
    kill(child, std::exchange(isSignalled, true) ? SIGKILL : SIGQUIT);
    deadline = Clock::now() + grace;
    return false;
  }

private:
  static constexpr std::chrono::seconds grace{5};

  pid_t child;
  int descriptor;
  std::optional<Clock::time_point> deadline;
  bool hasExited = false;
  bool isSignalled = false;
};
} // namespace

static std::vector<char *> toPointers(const std::vector<std::string> &strings) {
  std::vector<char *> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string &string : strings)
    pointers.push_back(const_cast<char *>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

static std::vector<std::string> getEnvironment(const Command &command) {
  std::vector<std::string> entries = command.environment;
  for (char **entry = environ; *entry; ++entry) {
    StringRef name = StringRef(*entry).split('=').first;
    if (llvm::none_of(command.environment, [&](StringRef replacement) {
          return replacement.split('=').first == name;
        }))
      entries.emplace_back(*entry);
  }
  return entries;
}

static llvm::Error cannotRun(StringRef program, int code) {
  return llvm::createStringError("cannot run " + program + ": " +
                                 llvm::sys::StrError(code));
}

llvm::Error becomeProgram(const std::vector<std::string> &arguments) {
  execv(arguments.front().c_str(), toPointers(arguments).data());
  return cannotRun(arguments.front(), errno);
}

llvm::Expected<ExitStatus> runCommand(const Command &command, OutputSink output,
                                      OutputSink errors) {
  const std::string &program = command.arguments.front();
  auto fail = [&](int code) { return cannotRun(program, code); };
  if (isEchoing)
    llvm::errs() << command.str() + "\n";
  const std::optional<std::string> path = findProgram(program);
  if (!path)
    return fail(ENOENT);

  Pipe outputPipe;
  Pipe errorPipe;
  if ((output && !outputPipe.open()) || (errors && !errorPipe.open()))
    return fail(errno);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  llvm::scope_exit destroy([&] { posix_spawn_file_actions_destroy(&actions); });
  if (output) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, outputPipe.getWriteEnd(),
                                     STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(
        &actions, (errors ? errorPipe : outputPipe).getWriteEnd(),
        STDERR_FILENO);
  }
  if (!command.directory.empty())
    posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());

  pid_t child = 0;
  std::vector<std::string> environment = getEnvironment(command);
  if (auto delay = delayInterrupts();
      int code = posix_spawn(&child, path->c_str(), &actions, nullptr,
                             toPointers(command.arguments).data(),
                             toPointers(environment).data()))
    return fail(code);
  outputPipe.closeWriteEnd();
  errorPipe.closeWriteEnd();

  Watch watch(child, command.timeLimit);
  while (!watch.isOver(outputPipe.getReadEnd() >= 0 ||
                       errorPipe.getReadEnd() >= 0)) {
    std::array<pollfd, 3> waits{pollfd{outputPipe.getReadEnd(), POLLIN, 0},
                                pollfd{errorPipe.getReadEnd(), POLLIN, 0},
                                pollfd{watch.getDescriptor(), POLLIN, 0}};
    poll(waits.data(), waits.size(), watch.getMillisecondsLeft());
    if (waits[0].revents)
      outputPipe.drainInto(output);
    if (waits[1].revents)
      errorPipe.drainInto(errors);
    if (waits[2].revents)
      watch.noteExit();
  }

  int status = 0;
  const int code =
      llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0 ? errno
                                                                      : 0;
  // A child that an interrupt has ended is no failure to report.
  auto delay = delayInterrupts();
  if (code)
    return fail(code);
  return ExitStatus{.code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                    .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                    .hasTimedOut = watch.hasTimedOut()};
}

} // namespace gomlir
