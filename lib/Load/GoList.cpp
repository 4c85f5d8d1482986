#include "lib/Load/GoList.h"

#include "lib/Support/Files.h"
#include "lib/Syntax/Parse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace gomlir::load {

/// `go list` skips the work for fields that are left out.
static constexpr StringRef fieldsFlag =
    "-json=ImportPath,Name,Dir,Root,Target,Standard,DepOnly,ForTest,Module,"
    "GoFiles,SFiles,HFiles,SysoFiles,EmbedFiles,Imports,ImportMap,"
    "CgoFiles,CFiles,CXXFiles,FFiles,MFiles,SwigFiles,SwigCXXFiles,"
    "CgoCPPFLAGS,CgoCFLAGS,CgoCXXFLAGS,CgoLDFLAGS,CgoPkgConfig,"
    "DefaultGODEBUG,InvalidGoFiles,Error";

static std::string getString(const json::Object &object, StringRef key) {
  return object.getString(key).value_or("").str();
}

static std::vector<std::string> getStrings(const json::Object &object,
                                           StringRef key) {
  std::vector<std::string> strings;
  if (const json::Array *array = object.getArray(key))
    for (const json::Value &element : *array)
      strings.push_back(element.getAsString().value_or("").str());
  return strings;
}

static Module readModule(const json::Object &object) {
  Module module{getString(object, "Path"), getString(object, "Version"),
                getString(object, "Sum")};
  if (const json::Object *replacement = object.getObject("Replace"))
    module.replacement = std::make_shared<Module>(readModule(*replacement));
  return module;
}

static void readError(const json::Object &object, Package &package) {
  package.error = getString(object, "Err");
  package.errorPlace = getString(object, "Pos");
  if (StringRef(package.error).starts_with("import cycle not allowed"))
    package.error +=
        ": " + llvm::join(getStrings(object, "ImportStack"), " imports ");
}

static std::vector<std::string> getPaths(const json::Object &object,
                                         StringRef key) {
  std::vector<std::string> paths = getStrings(object, key);
  for (std::string &path : paths)
    path = joinPath(getString(object, "Dir"), path);
  return paths;
}

/// The go command's word for a file in another encoding does not name it.
static void explainEncoding(StringRef path, Package &package) {
  SourceManager sources;
  DiagnosticEngine diags(sources);
  llvm::Expected<SourceFile &> source = sources.addFile(path);
  if (!source)
    return llvm::consumeError(source.takeError());
  syntax::AstContext context;
  syntax::parseFile(*source, context, diags, syntax::ParseMode::ImportsOnly);
  for (const Report &report : diags.getReports()) {
    if (!report.message.ends_with("save it as UTF-8"))
      continue;
    package.error = report.message;
    LineColumn place = sources.resolve(report.pos);
    place.file.consume_front(getWorkingDirectory() + "/");
    package.errorPlace = llvm::to_string(place);
  }
}

static void readCgo(const json::Object &object, Package &package) {
  CgoSources &cgo = package.cgo;
  cgo.goFiles = getPaths(object, "CgoFiles");
  for (StringRef key : {"SwigFiles", "SwigCXXFiles", "FFiles", "MFiles"})
    if (object.get(key) && (package.usesCgo() || key.starts_with("Swig")))
      package.error = getStrings(object, key).front() +
                      ": only C, C++ and assembly are supported beside Go";
  if (!package.usesCgo())
    return;
  package.addCgoFiles();
  // Its assembly is for the C compiler.
  cgo.files = std::exchange(package.assemblyFiles, {});
  for (StringRef key : {"CFiles", "CXXFiles"})
    llvm::append_range(cgo.files, getPaths(object, key));
  cgo.preprocessorFlags = getStrings(object, "CgoCPPFLAGS");
  cgo.cFlags = getStrings(object, "CgoCFLAGS");
  cgo.cxxFlags = getStrings(object, "CgoCXXFLAGS");
  cgo.linkerFlags = getStrings(object, "CgoLDFLAGS");
  cgo.pkgConfig = getStrings(object, "CgoPkgConfig");
}

static ListedPackage readPackage(const json::Object &object) {
  // The language of a module whose go.mod has no `go` line.
  constexpr unsigned defaultModuleVersion = 16;

  ListedPackage listed;
  listed.isRoot = !object.getBoolean("DepOnly").value_or(false);
  listed.root = getString(object, "Root");

  Package &package = listed.package;
  package.id = getString(object, "ImportPath");
  package.name = getString(object, "Name");
  bool isImportedByTest = object.get("ForTest") != nullptr;
  package.path = package.name == "main" && !isImportedByTest
                     ? "main"
                     : package.getImportPath();
  package.folder = getString(object, "Dir");
  package.installPath = getString(object, "Target");
  package.isStandard = object.getBoolean("Standard").value_or(false);
  package.defaultGodebug = getString(object, "DefaultGODEBUG");
  package.embedFiles = getStrings(object, "EmbedFiles");
  package.files = getPaths(object, "GoFiles");
  package.assemblyFiles = getPaths(object, "SFiles");
  package.headerFiles = getPaths(object, "HFiles");
  if (!package.isStandard)
    package.objectFiles = getPaths(object, "SysoFiles");
  readCgo(object, package);

  if (const json::Object *module = object.getObject("Module")) {
    package.module = readModule(*module);
    unsigned version = parseGoVersion(getString(*module, "GoVersion"));
    package.goVersion = version ? version : defaultModuleVersion;
  }
  if (const json::Object *error = object.getObject("Error"))
    readError(*error, package);
  for (StringRef path : getPaths(object, "InvalidGoFiles"))
    explainEncoding(path, package);

  // Imports holds ids; ImportMap has those that are written otherwise.
  for (const std::string &id : getStrings(object, "Imports"))
    listed.importIds[id] = id;
  if (const json::Object *importMap = object.getObject("ImportMap")) {
    for (const auto &[written, value] : *importMap) {
      std::string id = value.getAsString().value_or("").str();
      listed.importIds.erase(id);
      listed.importIds[written.str()] = id;
    }
  }
  return listed;
}

Listing::Listing(std::unique_ptr<llvm::MemoryBuffer> output)
    : text(std::move(output)) {
  // The output is a run of indented objects, so each ends at a lone brace.
  constexpr StringRef objectEnd = "\n}\n";
  for (StringRef rest = text->getBuffer(); !rest.empty();) {
    size_t length = std::min(rest.find(objectEnd), rest.size());
    StringRef object = rest.take_front(length + objectEnd.size());
    rest = rest.drop_front(object.size());
    StringRef id = object.split("\n\t\"ImportPath\": \"").second;
    objects[id.split('"').first] = object;
  }
}

llvm::Expected<ListedPackage> Listing::decode(StringRef id) const {
  llvm::Expected<json::Value> value = json::parse(objects.lookup(id));
  if (value && value->getAsObject())
    return readPackage(*value->getAsObject());
  llvm::consumeError(value.takeError());
  return llvm::createStringError("cannot read the output of go list");
}

llvm::Expected<Listing> Listing::query(const Environment &env,
                                       llvm::ArrayRef<std::string> arguments) {
  std::vector<std::string> command{
      "list", "-e", "-deps", "-pgo=off", "-buildvcs=false", fieldsFlag.str()};
  llvm::append_range(command, arguments);
  llvm::Expected<std::string> output = env.runGo(command);
  if (!output)
    return output.takeError();
  return Listing(llvm::MemoryBuffer::getMemBufferCopy(*output));
}

llvm::Expected<Listing>
Listing::queryStandard(const Environment &env, const cache::Cache &cache,
                       llvm::ArrayRef<std::string> flags, StringRef goroot) {
  llvm::Expected<std::string> go = Environment::findGo();
  if (!go)
    return go.takeError();
  cache::Hasher hasher;
  if (llvm::Error error = hasher.addFileStamp(*go))
    return error;
  hasher.add(fieldsFlag)
      .add(goroot)
      .add(env.getArch())
      .add(env.getArchLevel())
      .add(env.usesCgo());
  for (const char *name :
       {"GOEXPERIMENT", "GOFIPS140", "GOFLAGS", "GOROOT", "GOTOOLCHAIN"})
    hasher.add(env.get(name));
  for (StringRef flag : flags)
    hasher.add(flag);
  cache::Digest key = hasher.finish();
  if (auto saved = cache.get(key, cache::EntryKind::Listing))
    return Listing(std::move(saved));

  std::vector<std::string> arguments = flags;
  arguments.emplace_back("std");
  llvm::Expected<Listing> listing = query(env, arguments);
  if (listing)
    if (llvm::Error error = cache.put(key, cache::EntryKind::Listing,
                                      listing->text->getBuffer()))
      return error;
  return listing;
}

} // namespace gomlir::load
