#include "lib/Driver/Sanitizers.h"

#include "llvm/ADT/StringExtras.h"

using gomlir::codegen::Sanitizer;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

namespace gomlir::driver {

/// By `Sanitizer`.
constexpr StringRef names[] = {"", "leak", "address", "memory"};

static Error enable(Session &session, StringRef name) {
  const StringRef *found = llvm::find(names, name);
  if (name.empty() || found == std::end(names))
    return createStringError(
        name + " is not supported; there are address, leak and memory");
  if (session.env.getArch() != "amd64")
    return createStringError("sanitizers need GOARCH=amd64");
  if (!session.env.usesCgo())
    return createStringError("sanitizers need cgo, which is not enabled");
  codegen::Options &options = session.options.codegen;
  const auto wanted = static_cast<Sanitizer>(found - names);
  if (options.sanitizer != Sanitizer::None &&
      (options.sanitizer == Sanitizer::Memory) != (wanted == Sanitizer::Memory))
    return createStringError("memory cannot be combined with address or leak");
  options.sanitizer = std::max(options.sanitizer, wanted);
  // Reports take their lines from DWARF.
  options.debugInfo = true;
  return Error::success();
}

void addSanitizerFlags(Session &session, FlagSet &flags) {
  flags.add("fsanitize LIST", "find bugs with address, leak or memory",
            [&session](StringRef list) -> Error {
              for (StringRef name : llvm::split(list, ','))
                if (Error error = enable(session, name))
                  return error;
              return Error::success();
            });
  auto addAlias = [&](StringRef flag, StringRef help, StringRef name) {
    flags.add(flag, help, [&session, name](StringRef value) -> Error {
      llvm::Expected<bool> isOn = parseBool(value);
      return isOn && *isOn ? enable(session, name) : isOn.takeError();
    });
  };
  addAlias("asan", "the same as -fsanitize=address", "address");
  addAlias("msan", "the same as -fsanitize=memory", "memory");
}

StringRef getBuildTag(Sanitizer sanitizer) {
  return sanitizer == Sanitizer::Address  ? "asan"
         : sanitizer == Sanitizer::Memory ? "msan"
                                          : "";
}

std::vector<std::string> getCompilerFlags(Sanitizer sanitizer) {
  if (sanitizer == Sanitizer::None)
    return {};
  return {"-fsanitize=" + names[llvm::to_underlying(sanitizer)].str()};
}

} // namespace gomlir::driver
