#include "lib/Assembly/Assembler.h"

#include "lib/Support/Files.h"
#include "lib/Support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::assembly {

/// The macro by which a file learns of the processor's level, or nothing.
static std::string getLevelMacro(const load::Environment &env) {
  std::string level = env.getArchLevel();
  if (env.getArch() == "amd64")
    return "GOAMD64_" + (level.empty() ? "v1" : level);
  if (env.getArch() == "riscv64")
    return "GORISCV64_" + (level.empty() ? "rva20u64" : level);
  bool hasAtomics = StringRef(level).contains(",lse") || level >= "v8.1";
  return hasAtomics ? "GOARM64_LSE" : "";
}

static Expected<Command> getCommand(const load::Environment &env,
                                    const load::Package &package,
                                    StringRef headerFolder) {
  Expected<std::string> folders = env.runGo({"env", "GOROOT", "GOTOOLDIR"});
  if (!folders)
    return folders.takeError();
  auto [goroot, tools] = StringRef(*folders).rtrim().split('\n');

  std::string arch = env.getArch().str();
  // With -linkshared an object names all that it uses, rather than number it.
  Command command{
      .arguments = {joinPath(tools, "asm"), "-linkshared", "-p", package.path,
                    "-trimpath",
                    package.folder + "=>" + package.getImportPath().str(), "-I",
                    headerFolder.str(), "-I", joinPath(goroot, "pkg/include"),
                    "-D", "GOOS_linux", "-D", "GOARCH_" + arch},
      .environment = {"GOOS=linux", "GOARCH=" + arch,
                      "GO" + env.getArch().upper() + "=" + env.getArchLevel()},
      .directory = package.folder};
  if (std::string macro = getLevelMacro(env); !macro.empty())
    llvm::append_values(command.arguments, "-D", macro);
  return command;
}

static Error run(const Command &command) {
  std::string output;
  Expected<ExitStatus> status =
      runCommand(command, [&](StringRef text) { output += text; });
  if (!status)
    return status.takeError();
  if (status->isSuccess())
    return Error::success();
  // The last line says no more than that there were errors.
  StringRef errors = StringRef(output).split("asm: assembly ").first.rtrim();
  return llvm::createStringError(errors.empty() ? "asm: " + status->describe()
                                                : errors.str());
}

Expected<Unit> assemble(const load::Environment &env,
                        const load::Package &package, StringRef header) {
  TemporaryFolder folder;
  std::string headerPath;
  std::string objectPath;
  if (Error error = folder.write("go_asm.h", header).moveInto(headerPath))
    return error;
  if (Error error = folder.getPathFor("asm.o").moveInto(objectPath))
    return error;
  Expected<Command> common =
      getCommand(env, package, llvm::sys::path::parent_path(headerPath));
  if (!common)
    return common.takeError();

  const Machine &machine = getMachine(env.getArch());
  Unit unit(machine, package.getImportPath());
  for (StringRef file : package.assemblyFiles) {
    std::string name = llvm::sys::path::filename(file).str();
    Command command = *common;
    llvm::append_values(command.arguments, "-o", objectPath, "./" + name);
    if (Error error = run(command))
      return error;
    auto object = readFile(objectPath);
    if (!object)
      return object.takeError();
    Expected<std::vector<Symbol>> symbols =
        readGoObject((*object)->getBuffer(), unit.getLocalName(name + ":"),
                     machine.instructionUnit);
    if (Error error =
            symbols ? unit.add(std::move(*symbols)) : symbols.takeError())
      return llvm::createStringError(file + ": " +
                                     llvm::toString(std::move(error)));
  }
  return unit;
}

} // namespace gomlir::assembly
