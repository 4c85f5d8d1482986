#include "lib/Cgo/Translation.h"

#include "lib/Cgo/DirectCalls.h"
#include "lib/Link/Archive.h"
#include "lib/Support/Files.h"
#include "lib/Support/Process.h"
#include "lib/Support/Thread.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <mutex>

using gomlir::cache::Digest;
using gomlir::cache::EntryKind;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace path = llvm::sys::path;

namespace gomlir::cgo {
namespace {

class Translator {
public:
  Translator(const load::Package &package, const Options &options, Flags flags)
      : package(package), options(options), flags(std::move(flags)) {}

  Expected<Translation> run();

private:
  Expected<Digest> hashInputs() const;
  bool findInCache(const Digest &key);
  Error save(const Digest &key);
  Expected<Digest> saveObject(StringRef contents) const;

  Error generate();
  Expected<std::string> readOutput(const llvm::Twine &name) const;
  Expected<std::string> compile(StringRef file, const Words &last,
                                size_t number);
  Expected<Words> compileAll(bool toBitcode);
  Error separateDirectCalls(Words &objects);

  const load::Package &package;
  const Options &options;
  const Flags flags;
  TemporaryFolder temporary;
  std::string workFolder;
  std::mutex mutex;
  Translation result;
};

} // namespace

/// cgo derives the names of its wrappers from this and from the files.
static std::string getUniqueName(const load::Package &package) {
  return package.isCommand() ? package.getImportPath().str() : package.path;
}

Expected<Digest> Translator::hashInputs() const {
  const load::CgoSources &sources = package.cgo;
  cache::Hasher hasher;
  hasher.add(options.compilerId)
      .add(options.target.triple.str())
      .add(options.findsDirectCalls);
  hasher.add(getUniqueName(package)).add(options.folderName);
  const Words c = options.env.getCCompiler(load::CLanguage::C);
  const Words cxx = options.env.getCCompiler(load::CLanguage::Cxx);
  for (const Words *words : {&c, &cxx, &flags.preprocessor, &flags.c,
                             &flags.cxx, &options.requiredFlags}) {
    hasher.add(words->size());
    for (StringRef word : *words)
      hasher.add(word);
  }
  // Running it will say if it is missing.
  llvm::consumeError(hasher.addFileStamp(c.front()));
  if (Error error = hasher.addFileStamp(joinPath(sources.goroot, "VERSION")))
    return error;
  for (StringRef file : llvm::concat<const std::string>(
           sources.goFiles, sources.files, package.headerFiles)) {
    auto text = readFile(file);
    if (!text)
      return text.takeError();
    hasher.add(path::filename(file)).add((*text)->getBuffer());
  }
  return hasher.finish();
}

// An entry is texts with a NUL between them, which Go's source cannot hold: the
// keys of the archive and the unit, the header, and then the Go files.

Error Translator::save(const Digest &key) {
  Words parts = {cache::toHex(result.objects),
                 result.unit ? cache::toHex(*result.unit) : "", result.header};
  llvm::append_range(parts, result.goTexts);
  return options.cache.put(key, EntryKind::Cgo,
                           llvm::join(parts, StringRef("\0", 1)));
}

bool Translator::findInCache(const Digest &key) {
  auto entry =
      options.ignoresCache ? nullptr : options.cache.get(key, EntryKind::Cgo);
  if (!entry)
    return false;
  llvm::SmallVector<StringRef> parts;
  entry->getBuffer().split(parts, '\0');
  auto findObject = [&](StringRef hex, Digest &object) {
    std::string bytes;
    if (!llvm::tryGetFromHex(hex, bytes) || bytes.size() != object.size())
      return false;
    llvm::copy(bytes, object.begin());
    return options.cache.contains(object, EntryKind::Object);
  };
  Translation found;
  if (parts.size() != 4 + package.cgo.goFiles.size() ||
      !findObject(parts[0], found.objects) ||
      (!parts[1].empty() && !findObject(parts[1], found.unit.emplace())))
    return false;
  found.header = parts[2];
  found.goTexts = Words(parts.begin() + 3, parts.end());
  result = std::move(found);
  return true;
}

Expected<Digest> Translator::saveObject(StringRef contents) const {
  Digest key = cache::Hasher().add(contents).finish();
  if (Error error = options.cache.put(key, EntryKind::Object, contents))
    return error;
  return key;
}

Expected<std::string> Translator::readOutput(const llvm::Twine &name) const {
  auto file = readFile(joinPath(workFolder, name.str()));
  if (!file)
    return file.takeError();
  return (*file)->getBuffer().str();
}

/// Runs `go tool cgo`.
Error Translator::generate() {
  Expected<std::string> go = options.env.findGo();
  if (!go)
    return go.takeError();
  const std::string header = joinPath(workFolder, "exported.h");
  if (Error error = writeFile(header, ""))
    return error;
  Command command{
      .arguments = {*go, "tool", "cgo", "-objdir", workFolder + "/",
                    "-importpath", getUniqueName(package), "-exportheader",
                    header, "-trimpath",
                    package.folder + "=>" + options.folderName, "--", "-I",
                    workFolder},
      .environment = {"GOOS=linux", "GOARCH=" + options.env.getArch().str(),
                      "CGO_LDFLAGS=", "TERM=dumb", "TMPDIR=" + workFolder,
                      options.env.getCCompilerSetting(load::CLanguage::C)},
      .directory = package.folder};
  llvm::append_range(command.arguments,
                     llvm::concat<const std::string>(
                         flags.preprocessor, flags.c, options.requiredFlags));
  for (StringRef file : package.cgo.goFiles)
    command.arguments.push_back(("./" + path::filename(file)).str());
  Expected<ToolOutput> output = runTool(command);
  if (!output)
    return output.takeError();
  result.warnings += output->errors;

  if (Error error = readOutput(load::CgoSources::typesFile)
                        .moveInto(result.goTexts.emplace_back()))
    return error;
  for (StringRef file : package.cgo.goFiles)
    if (Error error = readOutput(path::stem(file) + ".cgo1.go")
                          .moveInto(result.goTexts.emplace_back()))
      return error;
  return readOutput("exported.h").moveInto(result.header);
}

Expected<std::string> Translator::compile(StringRef file, const Words &last,
                                          size_t number) {
  const bool isCxx = load::isCxxFile(file);
  const std::string output = "object" + std::to_string(number) + ".o";
  Command command{.arguments = options.env.getCCompiler(
                      isCxx ? load::CLanguage::Cxx : load::CLanguage::C),
                  .environment = {"TERM=dumb", "TMPDIR=" + workFolder},
                  .directory = package.folder};
  Words &words = command.arguments;
  llvm::append_values(
      words, "-fPIC", "-pthread", "-I", package.folder, "-I", workFolder,
      "-ffile-prefix-map=" + package.folder + "=" + options.folderName,
      "-ffile-prefix-map=" + workFolder + "=cgo");
  llvm::append_range(words, llvm::concat<const std::string>(
                                flags.preprocessor, isCxx ? flags.cxx : flags.c,
                                options.requiredFlags, last));
  llvm::append_values(words, "-o", joinPath(workFolder, output), "-c",
                      file.str());
  Expected<ToolOutput> said = runTool(command);
  if (!said)
    return said.takeError();
  std::scoped_lock lock(mutex);
  result.warnings += said->errors;
  return readOutput(output);
}

/// Assembly stays an object in any case.
Expected<Words> Translator::compileAll(bool toBitcode) {
  // With this, a wrapper does not ask whether the goroutine's stack has moved.
  const std::string prelude = joinPath(workFolder, "prelude.h");
  if (Error error = writeFile(
          prelude,
          "static __inline__ char *_cgo_topofstack(void) { return 0; }\n"))
    return error;
  Words files = package.cgo.files;
  files.push_back(joinPath(workFolder, "_cgo_export.c"));
  for (StringRef file : package.cgo.goFiles)
    files.push_back(joinPath(workFolder, (path::stem(file) + ".cgo2.c").str()));

  Words objects(files.size());
  auto compileOne = [&](size_t index) {
    StringRef file = files[index];
    Words last;
    if (file.ends_with(".cgo2.c"))
      llvm::append_values(last, "-include", prelude);
    if (toBitcode && !path::extension(file).starts_with_insensitive(".s"))
      last.emplace_back("-emit-llvm");
    return compile(file, last, index).moveInto(objects[index]);
  };
  if (Error error =
          tryEachInParallel(files.size(), options.threads, compileOne))
    return error;
  return objects;
}

/// Replaces the bitcode among `objects` with one object.
Error Translator::separateDirectCalls(Words &objects) {
  auto isBitcode = [](StringRef object) { return object.starts_with("BC"); };
  Words bitcode;
  llvm::copy_if(objects, std::back_inserter(bitcode), isBitcode);
  llvm::erase_if(objects, isBitcode);
  Expected<DirectCalls> calls = findDirectCalls(bitcode, options.target);
  if (!calls)
    return calls.takeError();
  if (!calls->unit.empty()) {
    result.goTexts.front() =
        callDirectly(result.goTexts.front(), calls->wrappers);
    if (Error error = saveObject(calls->unit).moveInto(result.unit))
      return error;
  }
  const std::string rest = joinPath(workFolder, "rest.bc");
  if (Error error = writeFile(rest, calls->rest))
    return error;
  return compile(rest, {"-Xclang", "-disable-llvm-passes"}, objects.size())
      .moveInto(objects.emplace_back());
}

Expected<Translation> Translator::run() {
  Expected<Digest> key = hashInputs();
  if (!key)
    return key.takeError();
  cache::Cache::Claim claim(options.cache, *key);
  if (!findInCache(*key)) {
    if (options.needsCache)
      return llvm::createStringError("cgo has not run yet");
    Expected<std::string> anyFile = temporary.getPathFor("exported.h");
    if (!anyFile)
      return anyFile.takeError();
    workFolder = path::parent_path(*anyFile);
    if (Error error = generate())
      return error;
    Expected<Words> objects = compileAll(options.findsDirectCalls);
    if (!objects)
      return objects.takeError();
    if (options.findsDirectCalls)
      if (Error error = separateDirectCalls(*objects))
        return error;
    Expected<std::string> archive = link::writeArchive(*objects);
    if (!archive)
      return archive.takeError();
    if (Error error = saveObject(*archive).moveInto(result.objects))
      return error;
    if (Error error = save(*key))
      return error;
  }
  for (StringRef line : llvm::split(result.goTexts.front(), '\n'))
    if (line.consume_front("//go:cgo_export_dynamic "))
      result.exports.emplace_back(line);
  result.linkerFlags = flags.linker;
  return std::move(result);
}

Expected<Translation> translate(const load::Package &package,
                                const Options &options) {
  Expected<Flags> flags =
      collectFlags(options.env, package, options.defaultFlags);
  if (!flags)
    return flags.takeError();
  return Translator(package, options, std::move(*flags)).run();
}

} // namespace gomlir::cgo
