#include "lib/Driver/Startup.h"

#include "lib/CodeGen/CodeGen.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using llvm::Constant;

namespace gomlir::driver {

static llvm::GlobalVariable *
defineConstant(llvm::Module &module, llvm::StringRef name, Constant *value) {
  llvm::GlobalVariable *global =
      module.getOrInsertGlobal(name, value->getType());
  global->setInitializer(value);
  global->setConstant(true);
  return global;
}

llvm::Expected<std::string> emitStartupObject(const Startup &startup,
                                              const codegen::Target &target) {
  llvm::LLVMContext context;
  llvm::Module module("startup", context);
  llvm::IRBuilder<> builder(context);

  std::vector<Constant *> tasks;
  tasks.reserve(startup.packages.size() + 1);
  auto *taskType = llvm::FunctionType::get(builder.getVoidTy(), false);
  for (const std::string &path : startup.packages)
    tasks.push_back(llvm::Function::Create(
        taskType, llvm::Function::ExternalLinkage, path + ".init", module));
  tasks.push_back(llvm::ConstantPointerNull::get(builder.getPtrTy()));
  defineConstant(
      module, "go_init_tasks",
      llvm::ConstantArray::get(
          llvm::ArrayType::get(builder.getPtrTy(), tasks.size()), tasks));

  for (const auto &[symbol, text] : startup.strings)
    defineConstant(
        module, symbol,
        llvm::ConstantStruct::getAnon(
            {builder.CreateGlobalString(text, "", /*AddressSpace=*/0, &module),
             builder.getInt64(text.size())}));

  llvm::GlobalVariable *info =
      defineConstant(module, "go:buildinfo",
                     llvm::ConstantDataArray::getString(
                         context, startup.buildInfo, /*AddNull=*/false));
  info->setSection(".go.buildinfo");
  info->setAlignment(llvm::Align(16));
  llvm::appendToUsed(module, info);

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  if (llvm::Error error = codegen::compile(module, target, {.optLevel = 0}, os))
    return error;
  return object.str().str();
}

} // namespace gomlir::driver
