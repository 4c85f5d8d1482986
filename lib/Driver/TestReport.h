// What `gomlir test` prints, as text or as the events of `go doc test2json`.

#ifndef GOMLIR_LIB_DRIVER_TESTREPORT_H
#define GOMLIR_LIB_DRIVER_TESTREPORT_H

#include "lib/Driver/TestOptions.h"
#include "lib/Support/Process.h"

#include <deque>
#include <mutex>

namespace gomlir::driver {

/// Prints the reports on packages in the order of their creation, though they
/// are written at the same time.
class TestPrinter {
public:
  /// One package's part of standard output.
  class Section {
    friend TestPrinter;
    std::string waiting;
    bool isClosed = false;
  };

  Section &addSection();
  void write(Section &section, llvm::StringRef text);
  /// The section must not be used afterwards.
  void close(Section &section);

private:
  void flush();

  std::mutex mutex;
  std::deque<Section> sections;
};

/// The report on one package. One thread at a time uses it, and at most one of
/// the `end` functions.
class TestReport {
public:
  TestReport(TestPrinter &printer, const TestOptions &options,
             llvm::StringRef package)
      : printer(printer), section(printer.addSection()), options(options),
        package(package) {}
  TestReport(const TestReport &) = delete;
  TestReport &operator=(const TestReport &) = delete;
  ~TestReport() { printer.close(section); }

  /// The messages of a package that the tests need, and that does not build.
  void addBuildFailure(llvm::StringRef failedPackage, llvm::StringRef text);
  /// Comes before the program runs. The `end` functions imply it.
  void start();
  /// What the test program prints, or with `-json` what test2json makes of it.
  void addOutput(llvm::StringRef text);
  llvm::StringRef getOutput() const { return output; }

  /// `step` is `setup` or `build`, and `culprit` the package at fault.
  void endWithoutProgram(llvm::StringRef step, llvm::StringRef culprit);
  void endWithoutTests();
  void endFromCache(llvm::StringRef cachedOutput);
  void end(const ExitStatus &status);

private:
  void printEvent(llvm::StringRef action, llvm::StringRef text = {},
                  llvm::StringRef culprit = {});
  void printLine(const llvm::Twine &line);
  void printPassed(const llvm::Twine &time);
  double getSeconds() const;

  TestPrinter &printer;
  TestPrinter::Section &section;
  const TestOptions &options;
  std::string package;
  std::chrono::steady_clock::time_point startTime;
  std::string output;
  /// How much of `output` has been dealt with.
  size_t printed = 0;
  bool hasStarted = false;
  bool isCached = false;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_TESTREPORT_H
