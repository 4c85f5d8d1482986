// The versions of programs, which only a rehearsal of the go command tells.

#include "lib/Load/Load.h"
#include "lib/Load/Rehearsal.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::load {

Error Loader::loadVersion(StringRef verb, ArrayRef<std::string> patterns) {
  std::vector<std::string> arguments = getGoFlags();
  llvm::append_range(arguments, patterns);
  auto programs = rehearse(env, verb, arguments);
  if (!programs)
    return programs.takeError();
  if (programs->empty())
    return Error::success();

  Expected<std::string> path = moduleFolder.getPathFor("go.mod");
  if (!path)
    return path.takeError();
  env.useModule(llvm::sys::path::parent_path(*path));
  if (Error error = writeModuleFor(env, programs->front(), *path))
    return error;
  options.goFlags.emplace_back("-mod=mod");
  std::vector<std::string> paths;
  for (const RehearsedProgram &program : *programs)
    paths.push_back(program.importPath);
  return loadPatterns(paths);
}

Error Loader::stampPrograms(ArrayRef<std::string> patterns, StringRef mode,
                            bool withTests) {
  auto isLocalProgram = [](const Package *root) {
    return root->isCommand() && !root->module.path.empty() &&
           root->module.version.empty();
  };
  if (mode == "false" || llvm::none_of(graph.roots, isLocalProgram) ||
      !isUnderVersionControl(getWorkingDirectory()))
    return Error::success();

  std::vector<std::string> arguments = getGoFlags();
  llvm::append_values(arguments, "-buildvcs=" + mode.str(), "-o=/dev/null");
  if (withTests)
    llvm::append_values(arguments, "-c", "-vet=off");
  llvm::append_range(arguments, patterns);
  auto programs = rehearse(env, withTests ? "test" : "build", arguments);
  if (!programs)
    return programs.takeError();
  for (RehearsedProgram &program : *programs) {
    // The tests of a command have its build information.
    std::string id = program.importPath;
    if (withTests && !StringRef(id).ends_with(".test"))
      id += ".test";
    if (graph.find(id))
      graph.getOrCreate(id).stamp = std::move(program.stamp);
  }
  return Error::success();
}

} // namespace gomlir::load
