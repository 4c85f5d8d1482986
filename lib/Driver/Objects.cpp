#include "lib/Driver/Objects.h"

#include "lib/LTO/ThinLink.h"
#include "lib/Link/Archive.h"
#include "lib/Support/Thread.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <numeric>

using gomlir::cache::Digest;
using gomlir::cache::EntryKind;
using llvm::Error;
using llvm::Expected;

namespace gomlir::driver {

static Digest getObjectKey(const Session &session, llvm::Module &module,
                           const codegen::Options &options) {
  // The writer would take eight bytes for each one of an embedded file.
  constexpr size_t longData = 1 << 16;
  cache::Hasher hasher = session.startObjectKey(options);
  std::vector<std::pair<llvm::GlobalVariable *, llvm::Constant *>> withheld;
  for (llvm::GlobalVariable &variable : module.globals()) {
    auto *data = llvm::dyn_cast_if_present<llvm::ConstantDataArray>(
        variable.hasInitializer() ? variable.getInitializer() : nullptr);
    if (!data || data->getRawDataValues().size() < longData)
      continue;
    hasher.add(variable.getName()).add(data->getRawDataValues());
    withheld.emplace_back(&variable, data);
    variable.setInitializer(llvm::Constant::getNullValue(data->getType()));
  }

  llvm::SmallVector<char, 0> bitcode;
  llvm::BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();
  for (auto [variable, data] : withheld)
    variable->setInitializer(data);
  return hasher.add(llvm::StringRef(bitcode.data(), bitcode.size())).finish();
}

Expected<Digest> cacheObject(const Session &session, llvm::Module &module,
                             const codegen::Options &options) {
  Digest key = getObjectKey(session, module, options);
  cache::Cache::Claim claim(session.cache, key);
  if (!session.options.ignoreCache && !options.explain &&
      session.cache.contains(key, EntryKind::Object))
    return key;
  Expected<std::vector<std::string>> objects =
      codegen::compileToObjects(module, session.target, options);
  if (!objects)
    return objects.takeError();
  Expected<std::string> file = objects->size() == 1
                                   ? std::move(objects->front())
                                   : link::writeArchive(*objects);
  if (!file)
    return file.takeError();
  if (Error error = session.cache.put(key, EntryKind::Object, *file))
    return error;
  return key;
}

Expected<Digest> cacheUnit(const Session &session, llvm::Module &module) {
  std::string unit = lto::writeUnit(module, session.target);
  Digest key = cache::Hasher().add(unit).finish();
  if (Error error = session.cache.put(key, EntryKind::Object, unit))
    return error;
  return key;
}

Expected<std::vector<Digest>>
optimizeProgram(const Session &session, llvm::ArrayRef<Digest> units,
                llvm::ArrayRef<std::string> roots) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::vector<llvm::MemoryBufferRef> contents;
  for (const Digest &key : units) {
    if (!buffers.emplace_back(session.cache.get(key, EntryKind::Object)))
      return llvm::createStringError(
          "cannot read " + session.cache.getPath(key, EntryKind::Object));
    contents.push_back(*buffers.back());
  }
  Expected<lto::ThinLink> program =
      lto::ThinLink::create(contents, roots, session.target);
  if (!program)
    return program.takeError();

  auto optimize = [&](size_t unit) -> Expected<Digest> {
    llvm::LLVMContext context;
    Expected<std::unique_ptr<llvm::Module>> module =
        program->load(unit, context);
    if (!module)
      return module.takeError();
    std::string path = (*module)->getSourceFileName();
    llvm::PrettyStackTraceFormat step("generating code for package %s",
                                      path.c_str());
    return cacheObject(session, **module, session.getTunedOptions(path));
  };

  // The largest go first, so that none runs alone at the end.
  std::vector<size_t> order(units.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](size_t unit) {
    return contents[unit].getBufferSize();
  });
  std::vector<Digest> keys(units.size());
  if (Error error = tryEachInParallel(
          order.size(), session.options.codegen.threads, [&](size_t turn) {
            return optimize(order[turn]).moveInto(keys[order[turn]]);
          }))
    return error;
  return keys;
}

} // namespace gomlir::driver
