// gomlir._core, and the part of class Module that needs C++.

#include "lib/Pipeline/Pipeline.h"
#include "python/src/Bindings.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace nanobind::literals;

namespace gomlir::python {

static void parse(ModuleHandle *self, std::variant<nb::str, nb::bytes> source,
                  nb::str name) {
  std::string text = std::visit(toBytes, source);
  std::string fileName = toBytes(name);
  auto state = std::make_shared<ModuleState>();
  state->attempt([&] {
    state->module =
        parseSourceString<ModuleOp>(text, state->getContext(), fileName)
            .release();
    return success(state->module != nullptr);
  });
  new (self) ModuleHandle{std::move(state)};
}

static nb::str print(const ModuleHandle &self, bool positions, bool generic) {
  std::string text;
  self.state->perform([&] {
    llvm::raw_string_ostream os(text);
    self.state->module->print(
        os, OpPrintingFlags().enableDebugInfo(positions).printGenericOpForm(
                generic));
  });
  return toPython(text);
}

static nb::bytes writeBytecode(const ModuleHandle &self) {
  self.state->verify();
  std::string bytes;
  self.state->attempt([&] {
    llvm::raw_string_ostream os(bytes);
    return writeBytecodeToFile(self.state->module, os);
  });
  return nb::bytes(bytes.data(), bytes.size());
}

static void addPasses(const std::string &pipeline, OpPassManager &passes) {
  std::string complaint;
  llvm::raw_string_ostream os(complaint);
  if (succeeded(parsePassPipeline(pipeline, passes, os)))
    return;
  // The first line is what matters, after the name of a buffer.
  StringRef message = StringRef(complaint).split('\n').first;
  if (message.contains("error: "))
    message = message.split("error: ").second;
  raiseError(PyExc_ValueError, "invalid pipeline: " + message);
}

static void checkPipeline(const std::string &pipeline) {
  OpPassManager passes(ModuleOp::getOperationName(),
                       OpPassManager::Nesting::Implicit);
  addPasses(pipeline, passes);
}

static std::vector<DiagnosticObject> runPipeline(const ModuleHandle &self,
                                                 const std::string &pipeline) {
  // Passes may assume that the IR is valid.
  self.state->verify();
  auto passes = PassManager::on<ModuleOp>(self.state->getContext(),
                                          PassManager::Nesting::Implicit);
  addPasses(pipeline, passes);
  self.state->willChange();
  return self.state->attempt([&] { return passes.run(self.state->module); });
}

static std::optional<OperationHandle> lookUp(const ModuleHandle &self,
                                             nb::str symbol) {
  Operation *module = self.getOp().get();
  StringAttr wanted = StringAttr::get(module->getContext(), toBytes(symbol));
  // Unlike SymbolTable, this makes no demand on a module that is being edited.
  for (Operation &op : module->getRegion(0).getOps())
    if (op.getAttr(SymbolTable::getSymbolAttrName()) == wanted)
      return OperationHandle(self.state, &op);
  return std::nullopt;
}

static AttributeHandle toAttribute(const ModuleHandle &self,
                                   const std::string &text) {
  Attribute parsed;
  self.state->attempt([&] {
    parsed = parseAttribute(text, self.state->getContext());
    return success(parsed != nullptr);
  });
  return {self.state, parsed};
}

static void bindModule(nb::module_ &core) {
  using Self = const ModuleHandle &;
  nb::class_<ModuleHandle>(core, "Module", "The base of `gomlir.Module`.")
      .def("__init__", parse, "source"_a, "name"_a)
      .def_prop_ro("op", &ModuleHandle::getOp,
                   "The `builtin.module` that holds all other ops.")
      .def("lookup", lookUp, "symbol"_a,
           "The function, variable or type with this symbol, if there is one.")
      .def(
          "type",
          [](Self self, const std::string &text) {
            return TypeHandle(self.state, toType(self.state, text));
          },
          "text"_a, "Parse a type, such as `!go<chan int>`.")
      .def("attribute", toAttribute, "text"_a,
           "Parse an attribute, such as `#go.zero` or `7 : i8`.")
      .def(
          "verify", [](Self self) { self.state->verify(); },
          "Raise DiagnosticError unless the IR is valid.")
      .def(
          "to_text", print, nb::kw_only(), "positions"_a = true,
          "generic"_a = false,
          "Print the IR. `generic` shows each op as `Builder.create` takes it.")
      .def("to_bytecode", writeBytecode,
           "Verify the IR, and encode it as MLIR's bytecode.")
      .def("_run", runPipeline, "pipeline"_a);
  core.def("check_pipeline", checkPipeline, "pipeline"_a,
           "Raise ValueError unless this is a pipeline of compiled passes.");
}

} // namespace gomlir::python

NB_MODULE(_core, core) {
  using namespace gomlir::python;
  core.doc() = "The compiled part of package gomlir.";
  core.attr("version") = GOMLIR_VERSION;
  // The interpreter need not destroy what is still alive when it ends.
  nb::set_leak_warnings(false);
  gomlir::registerPasses();
  bindAttributes(core);
  bindIR(core);
  bindModule(core);
  bindBuilder(core);
  bindAnalyses(core);
}
