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

/// A relocation makes the linker keep what the script reads of the runtime.
static void embedScript(llvm::Module &module, llvm::StringRef script) {
  constexpr llvm::StringLiteral pythonText = "\4gomlir-gdb.py\n";
  std::string text;
  llvm::raw_string_ostream os(text);
  os << ".pushsection .debug_gdb_scripts, \"MS\", %progbits, 1\n.byte ";
  for (unsigned char byte : llvm::concat<const char>(pythonText, script))
    os << unsigned{byte} << ',';
  os << "0\n.section .rodata.go_debugger, \"aR\", %progbits\n"
        ".reloc ., BFD_RELOC_NONE, gort_debugger\n.byte 0\n.popsection";
  module.appendModuleInlineAsm(text);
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

  if (!startup.debuggerScript.empty())
    embedScript(module, startup.debuggerScript);

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  if (llvm::Error error = codegen::compile(module, target, {.optLevel = 0}, os))
    return error;
  return object.str().str();
}

} // namespace gomlir::driver
