// `gomlir link`: a program from the objects of its packages.

#include "lib/Driver/LinkCommand.h"

#include "lib/Driver/Commands.h"
#include "lib/Driver/Program.h"
#include "lib/Support/Files.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

using gomlir::load::Package;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace gomlir::driver {

void addGccFlags(FlagSet &flags, Session &session, LinkInputs &inputs) {
  auto addList = [&](StringRef spelling, StringRef help,
                     std::vector<std::string> &list) {
    flags.add(spelling, help, [&list](StringRef value) {
      list.push_back(value.str());
      return Error::success();
    });
  };
  addList("I DIR", "import \"a/b\" from DIR/a/b.o, or else DIR/a/b/*.go",
          session.options.load.includeFolders);
  addList("L DIR", "look for libraries in DIR", inputs.folders);
  addList("l NAME", "link the library libNAME", inputs.libraries);
  flags.add("s", "leave symbols and DWARF out of the program",
            session.options.linkerFlags.stripSymbols);
  session.addCompilerFlags(flags);
}

Expected<std::vector<std::string>> parseGccArguments(const FlagSet &flags,
                                                     const Session &session,
                                                     LinkInputs &inputs,
                                                     Arguments arguments) {
  if (Error error = flags.parseDefaults(session.env.get("GOMLIRFLAGS")))
    return error;
  std::vector<std::string> others;
  while (!arguments.empty()) {
    StringRef next = arguments.front();
    if (!FlagSet::isFlag(next)) {
      others.push_back(arguments.consume_front());
    } else if (next.starts_with("-Wl,")) {
      inputs.linkerFlags.push_back(arguments.consume_front());
    } else if (!flags.defines(next) && StringRef("ILlo").contains(next[1])) {
      std::vector<std::string> words{next.take_front(2).str(),
                                     arguments.consume_front().substr(2)};
      if (Arguments apart = words; Error error = flags.parseOne(apart))
        return error;
    } else if (Error error = flags.parseOne(arguments)) {
      return error;
    }
  }
  return others;
}

/// Empty if the library is in none of the folders of `-L`.
static std::string findLibrary(const LinkInputs &inputs, StringRef name) {
  std::vector<std::string> files{("lib" + name + ".a").str(),
                                 ("lib" + name + ".so").str()};
  if (name.consume_front(":"))
    files = {name.str()};
  for (StringRef folder : inputs.folders)
    for (StringRef file : files)
      if (std::string path = joinPath(folder, file);
          llvm::sys::fs::exists(path))
        return path;
  return {};
}

Expected<std::vector<std::string>> readInputs(const LinkInputs &inputs,
                                              PackageObjects &objects) {
  std::vector<std::string> arguments;
  auto read = [&](StringRef path) -> Error {
    auto file = readFile(path);
    if (!file)
      return file.takeError();
    Expected<bool> isGo = objects.add(std::move(*file));
    if (isGo && !*isGo)
      arguments.push_back(path.str());
    return isGo.takeError();
  };
  for (StringRef folder : inputs.folders)
    arguments.push_back("-L" + folder.str());
  for (StringRef path : inputs.files)
    if (Error error = read(path))
      return error;
  for (StringRef name : inputs.libraries) {
    std::string path = findLibrary(inputs, name);
    if (!StringRef(path).ends_with(".a"))
      arguments.push_back("-l" + name.str());
    else if (Error error = read(path))
      return error;
  }
  llvm::append_range(arguments, inputs.linkerFlags);
  return arguments;
}

/// Puts an object where the linker finds it. Bitcode that is not part of a
/// whole program of bitcode is compiled on its own.
static Error cacheCode(const Session &library, const PackageObject &object) {
  StringRef bytes = object.contents->getBuffer();
  llvm::SmallString<0> code;
  if (object.isBitcode() && !library.options.usesLTO) {
    llvm::LLVMContext context;
    auto modules = llvm::getBitcodeModuleList(*object.contents);
    auto module =
        modules ? modules->front().parseModule(context) : modules.takeError();
    if (!module)
      return llvm::createFileError(object.fileName, module.takeError());
    llvm::raw_svector_ostream os(code);
    if (Error error =
            codegen::compile(**module, library.target,
                             {.debugInfo = object.record.debugLevel != 0}, os))
      return error;
    bytes = code;
  }
  return library.cache.put(object.getKey(library), cache::EntryKind::Object,
                           bytes);
}

Error linkObjects(const Session &session, PackageObjects &objects,
                  llvm::ArrayRef<std::string> linkerArguments,
                  StringRef output) {
  Expected<Session> library = objects.createLibrarySession();
  if (!library)
    return library.takeError();
  load::Loader loader = library->createLoader();
  Expected<const Package &> main = objects.loadProgram(loader);
  if (!main)
    return main.takeError();

  BuildOptions &options = library->options;
  std::vector<const PackageObject *> linked = objects.findAll(&*main);
  options.usesLTO = llvm::all_of(
      linked, [](const PackageObject *object) { return object->isBitcode(); });
  // Line tables change nothing that an object relies on.
  options.codegen.debugInfo = session.options.codegen.debugInfo;
  Builder builder(*library);
  if (Error error = objects.build(*library, builder, &*main))
    return error;

  options.linkInputs = linkerArguments;
  options.describesVariables = session.options.describesVariables;
  for (const PackageObject *object : linked) {
    if (Error error = cacheCode(*library, *object))
      return error;
    options.codegen.debugInfo |= object->record.debugLevel >= 1;
    options.describesVariables |= object->record.debugLevel >= 2;
  }
  return linkProgram(*library,
                     {.graph = loader.getGraph(),
                      .builder = builder,
                      .main = *main,
                      .mainKey = builder.getResult(*main).key,
                      .objects = &objects},
                     output.empty() ? "a.out" : output);
}

Error runLink(Session &session, Arguments arguments) {
  LinkInputs inputs;
  std::string output;
  FlagSet flags("link [FLAGS] FILE.o...");
  flags.add("o FILE", "write to FILE; the default is a.out", output);
  addGccFlags(flags, session, inputs);
  if (Error error = parseGccArguments(flags, session, inputs, arguments)
                        .moveInto(inputs.files))
    return error;
  if (inputs.files.empty())
    return flags.refuse("no input files");
  if (llvm::is_contained(inputs.files, output))
    return flags.refuse("the output " + output + " is also an input");

  PackageObjects objects(session);
  Expected<std::vector<std::string>> rest = readInputs(inputs, objects);
  if (!rest)
    return rest.takeError();
  return linkObjects(session, objects, *rest, output);
}

} // namespace gomlir::driver
