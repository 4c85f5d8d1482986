#include "runtime/Base/Print.h"

#include "runtime/Base/Lock.h"
#include "runtime/Base/Syscall.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>

namespace rt {

static Mutex printLock;
static thread_local unsigned lockDepth;
static std::atomic<int> copyDescriptor = -1;

// Guarded by printLock.
static char line[512];
static size_t lineLength;

static void writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    long written = systemCall(SYS_write, descriptor, text.data(), text.size());
    if (written > 0)
      text.remove_prefix(written);
    else if (written != -EINTR)
      return;
  }
}

void flushPrinting() {
  if (!isPrinting())
    return;
  writeAll(STDERR_FILENO, {line, lineLength});
  if (int copy = copyDescriptor.load(); copy >= 0)
    writeAll(copy, {line, lineLength});
  lineLength = 0;
}

bool isPrinting() { return lockDepth != 0; }

void lockPrinting() {
  if (lockDepth++ == 0)
    printLock.lock();
}

void unlockPrinting() {
  if (lockDepth == 1) {
    flushPrinting();
    printLock.unlock();
  }
  --lockDepth;
}

void copyOutputTo(int descriptor) { copyDescriptor.store(descriptor); }

void printOne(std::string_view text) {
  lockPrinting();
  for (char c : text) {
    line[lineLength++] = c;
    if (lineLength == sizeof(line))
      flushPrinting();
  }
  if (text.ends_with('\n'))
    flushPrinting();
  unlockPrinting();
}

static void printDigits(uint64_t value, unsigned base) {
  char digits[20];
  size_t first = sizeof(digits);
  do
    digits[--first] = "0123456789abcdef"[value % base];
  while (value /= base);
  printOne(std::string_view(digits + first, sizeof(digits) - first));
}

void printOne(Hex number) {
  printOne("0x");
  printDigits(number.value, 16);
}

void printUnsigned(uint64_t value) { printDigits(value, 10); }

void printSigned(int64_t value) {
  auto magnitude = static_cast<uint64_t>(value);
  if (value < 0) {
    printOne("-");
    magnitude = -magnitude;
  }
  printUnsigned(magnitude);
}

} // namespace rt
