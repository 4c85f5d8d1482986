#include "python/src/Guard.h"

#include "llvm/Support/ErrorHandling.h"

#include <gtest/gtest.h>

#include <csignal>

using gomlir::python::runGuarded;

TEST(Guard, ReportsEachKindOfCrashAndGoesOn) {
  EXPECT_FALSE(runGuarded([] { std::abort(); }));
  EXPECT_FALSE(runGuarded([] { std::raise(SIGSEGV); }));
  EXPECT_FALSE(runGuarded([] { llvm::reportFatalUsageError("on purpose"); }));
  bool hasRun = false;
  EXPECT_TRUE(runGuarded([&] { hasRun = true; }));
  EXPECT_TRUE(hasRun);
}

TEST(Guard, GivesTheSignalsBack) {
  auto original = std::signal(SIGABRT, SIG_IGN);
  runGuarded([] {});
  EXPECT_EQ(std::signal(SIGABRT, original), SIG_IGN);
}
