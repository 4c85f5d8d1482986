// The command line of `gomlir test`.

#ifndef GOMLIR_LIB_DRIVER_TESTOPTIONS_H
#define GOMLIR_LIB_DRIVER_TESTOPTIONS_H

#include "lib/Driver/Session.h"

#include <chrono>
#include <map>

namespace gomlir::driver {

struct TestOptions {
  /// Sets the build flags in `session`.
  static llvm::Expected<TestOptions> parse(Session &session,
                                           Arguments arguments);

  bool isSet(llvm::StringRef name) const;
  /// Whether the output of a test that passes is shown.
  bool showsOutput() const;
  /// The name of a flag that asks for a profile, or nothing.
  llvm::StringRef getProfileFlag() const;
  /// Whether a result may stand for a later run with these options.
  bool isCacheable() const;
  /// All that the test program is given.
  std::vector<std::string> getArguments() const;

  std::vector<std::string> patterns;
  /// The flags of package testing, by name.
  std::map<std::string, std::string, std::less<>> testFlags{
      {"timeout", "10m0s"}};
  /// The flags and words that only the test program knows.
  std::vector<std::string> otherArguments;
  /// Zero if there is none.
  std::chrono::duration<double> timeout = std::chrono::minutes(10);
  std::string output;
  std::string exec;
  bool isCompileOnly = false;
  bool isJson = false;
};

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_TESTOPTIONS_H
