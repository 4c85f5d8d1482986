// Command lines as Go's flag package reads them: `-name`, `--name`,
// `-name=value`, and `-name value` unless the flag is boolean.

#ifndef GOMLIR_LIB_DRIVER_FLAGS_H
#define GOMLIR_LIB_DRIVER_FLAGS_H

#include "lib/Support/Process.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <string>
#include <vector>

namespace gomlir::driver {

using Arguments = llvm::ArrayRef<std::string>;

class FlagSet {
public:
  using Setter = std::function<llvm::Error(llvm::StringRef value)>;

  /// `usage` begins with the command's name.
  explicit FlagSet(llvm::StringRef usage) : usage(usage) {}

  /// `spelling` is the flag's name and then, unless it is boolean, a space and
  /// a word for its value. A flag without `help` is not listed.
  void add(llvm::StringRef spelling, llvm::StringRef help, Setter set);
  void add(llvm::StringRef spelling, llvm::StringRef help, bool &value);
  void add(llvm::StringRef spelling, llvm::StringRef help, unsigned &value);
  void add(llvm::StringRef spelling, llvm::StringRef help, std::string &value);
  /// Adds a flag of the go command that is an error unless its value is one of
  /// `harmless`, and otherwise has no effect.
  void addUnsupported(llvm::StringRef spelling,
                      std::vector<llvm::StringRef> harmless = {});

  static bool isFlag(llvm::StringRef argument) {
    return argument.size() > 1 && argument.front() == '-';
  }
  static bool asksForHelp(llvm::StringRef argument);
  bool defines(llvm::StringRef argument) const;

  /// Applies the flag at the front of `arguments`, and removes it.
  llvm::Error parseOne(Arguments &arguments) const;
  /// Applies and removes all flags up to the first other argument.
  llvm::Error parse(Arguments &arguments) const;
  /// Applies those of the space-separated `flags` that this set defines.
  llvm::Error parseDefaults(llvm::StringRef flags) const;

  /// A one-line error that ends the command with status 2.
  llvm::Error refuse(const llvm::Twine &message) const;

private:
  struct Flag {
    llvm::StringRef spelling;
    llvm::StringRef help;
    Setter set;

    llvm::StringRef getName() const { return spelling.split(' ').first; }
    bool isBoolean() const { return !spelling.contains(' '); }
  };

  const Flag *find(llvm::StringRef argument) const;
  void printHelp() const;

  llvm::StringRef usage;
  std::vector<Flag> flags;
};

llvm::Expected<bool> parseBool(llvm::StringRef text);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_FLAGS_H
