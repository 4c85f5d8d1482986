#include "python/src/Handles.h"

#include "lib/Pipeline/Pipeline.h"
#include "python/src/Guard.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace gomlir::python {

nb::object getClass(const char *module, const char *name) {
  return nb::module_::import_(module).attr(name);
}

static nb::object getDiagnosticsClass(const char *name) {
  return getClass("gomlir._diagnostics", name);
}

void raiseError(PyObject *type, const Twine &message) {
  PyErr_SetObject(type, toPython(message.str()).ptr());
  throw nb::python_error();
}

void raiseStale(StringRef what) {
  raiseError(getDiagnosticsClass("StaleHandleError").ptr(), what);
}

static nb::object checked(PyObject *result) {
  if (!result)
    throw nb::python_error();
  return nb::steal(result);
}

nb::str toPython(StringRef text) {
  return nb::borrow<nb::str>(checked(PyUnicode_DecodeUTF8(
      text.empty() ? "" : text.data(), text.size(), "surrogateescape")));
}

std::string toBytes(nb::handle text) {
  auto bytes =
      nb::borrow<nb::bytes>(nb::isinstance<nb::bytes>(text)
                                ? nb::borrow(text)
                                : checked(PyUnicode_AsEncodedString(
                                      text.ptr(), "utf-8", "surrogateescape")));
  return {bytes.c_str(), bytes.size()};
}

static nb::object toPosition(Location location, nb::object inlinedAt) {
  if (auto call = dyn_cast<CallSiteLoc>(location))
    return toPosition(call.getCallee(),
                      toPosition(call.getCaller(), std::move(inlinedAt)));
  auto range = location->findInstanceOf<FileLineColRange>();
  if (!range)
    return inlinedAt;
  return getDiagnosticsClass("Position")(toPython(range.getFilename().strref()),
                                         range.getStartLine(),
                                         range.getStartColumn(), inlinedAt);
}

PositionObject toPython(Location location) {
  return toPosition(location, nb::none());
}

DiagnosticObject toPython(const Diagnostic &diagnostic) {
  static constexpr const char *severities[] = {"note", "warning", "error",
                                               "remark"};
  nb::list notes;
  for (const Diagnostic &note : diagnostic.getNotes())
    notes.append(toPython(note));
  return getDiagnosticsClass("Diagnostic")(
      toPython(diagnostic.str()), toPython(diagnostic.getLocation()),
      severities[static_cast<unsigned>(diagnostic.getSeverity())],
      nb::tuple(notes));
}

ModuleState::ModuleState() {
  DialectRegistry registry;
  registerDialects(registry);
  context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->loadAllAvailableDialects();
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    // An argument may refer to a string that lives no longer than this call.
    Diagnostic &copy = diagnostics.emplace_back(diagnostic.getLocation(),
                                                diagnostic.getSeverity());
    copy << Twine(diagnostic.str());
    for (const Diagnostic &note : diagnostic.getNotes())
      copy.attachNote(note.getLocation()) << Twine(note.str());
  });
}

ModuleState::~ModuleState() {
  analyses = nullptr;
  // After a crash nothing is fit to be destroyed.
  if (crashed || (module && !runGuarded([&] { module->erase(); })))
    (void)context.release();
}

void ModuleState::perform(function_ref<void()> work) {
  if (crashed)
    raiseStale("the compiler crashed on this module");
  diagnostics.clear();
  crashed = !runGuarded(work);
  if (crashed)
    raiseError(getDiagnosticsClass("CrashError").ptr(),
               "the compiler crashed; this module can no longer be used");
}

std::vector<DiagnosticObject>
ModuleState::attempt(function_ref<LogicalResult()> work) {
  bool hasFailed = false;
  perform([&] { hasFailed = failed(work()); });
  std::vector<DiagnosticObject> reported;
  for (const Diagnostic &diagnostic :
       std::exchange(diagnostics, std::vector<Diagnostic>())) {
    hasFailed |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    reported.push_back(toPython(diagnostic));
  }
  if (!hasFailed)
    return reported;
  nb::object type = getDiagnosticsClass("DiagnosticError");
  PyErr_SetObject(type.ptr(), type(reported).ptr());
  throw nb::python_error();
}

void ModuleState::verify() {
  attempt([&] { return mlir::verify(module); });
}

Type toType(const State &state, const TypeLike &type) {
  if (const auto *handle = std::get_if<TypeHandle>(&type))
    return handle->getFor(state);
  Type parsed;
  state->attempt([&] {
    parsed = parseType(std::get<std::string>(type), state->getContext());
    return success(parsed != nullptr);
  });
  return parsed;
}

} // namespace gomlir::python
