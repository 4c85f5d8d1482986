// llvm::sys::RemoveFileOnSignal removes no folders, and knows of no children.
// Here the handler only wakes a thread, which is free to lock and allocate.

#include "lib/Support/Interrupt.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using llvm::StringRef;
using namespace std::chrono_literals;

namespace gomlir {

static std::atomic<int> receivedSignal = 0;
static sem_t wakeUp;
static std::shared_mutex gate;
static std::mutex pathsMutex;

/// Never destroyed, since a signal may arrive while the process exits.
static llvm::StringSet<> &getTemporaryPaths() {
  static auto *paths = new llvm::StringSet<>;
  return *paths;
}

void addTemporaryPath(StringRef path) {
  std::scoped_lock lock(pathsMutex);
  getTemporaryPaths().insert(path);
}

void forgetTemporaryPath(StringRef path) {
  std::scoped_lock lock(pathsMutex);
  getTemporaryPaths().erase(path);
}

void removeTemporaryPaths() {
  std::scoped_lock lock(pathsMutex);
  for (StringRef path : getTemporaryPaths().keys())
    if (llvm::sys::fs::remove(path))
      std::ignore = llvm::sys::fs::remove_directories(path);
}

std::shared_lock<std::shared_mutex> delayInterrupts() {
  while (receivedSignal)
    pause();
  return std::shared_lock(gate);
}

static std::vector<pid_t> findChildren() {
  std::vector<pid_t> children;
  for (StringRef name : listFolder("/proc")) {
    pid_t process = 0;
    siginfo_t status;
    // Only a parent may ask this.
    if (llvm::to_integer(name, process) &&
        waitid(P_PID, process, &status, WEXITED | WNOHANG | WNOWAIT) == 0)
      children.push_back(process);
  }
  return children;
}

/// Each gets time to remove its own files. Its orphans become our children.
static void endDescendants(int signal) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const auto deadline = std::chrono::steady_clock::now() + 3s;
  llvm::DenseSet<pid_t> told;
  for (std::vector<pid_t> children; !(children = findChildren()).empty();) {
    const bool isLate = std::chrono::steady_clock::now() > deadline;
    for (pid_t child : children) {
      if (told.insert(child).second || isLate)
        kill(child, isLate ? SIGKILL : signal);
      waitpid(child, nullptr, WNOHANG);
    }
    std::this_thread::sleep_for(5ms);
  }
}

static void awaitInterrupt() {
  llvm::sys::RetryAfterSignal(-1, sem_wait, &wakeUp);
  const int signal = receivedSignal;
  gate.lock();
  endDescendants(signal == SIGINT ? SIGINT : SIGTERM);
  removeTemporaryPaths();
  std::signal(signal, SIG_DFL);
  raise(signal);
}

void handleInterrupts() {
  sem_init(&wakeUp, /*pshared=*/0, /*value=*/0);
  for (int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    auto wake = [](int received) {
      receivedSignal = received;
      sem_post(&wakeUp);
    };
    if (std::signal(signal, wake) == SIG_IGN)
      std::signal(signal, SIG_IGN);
  }
  std::thread(awaitInterrupt).detach();
}

} // namespace gomlir
