// Turns the ops of the gort dialect into the runtime's prototypes.

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

/// The C++ types of the operands or the results of an op.
static SmallVector<StringRef> getTypes(const Record &op, StringRef field) {
  SmallVector<StringRef> types;
  for (const Init *value : op.getValueAsDag(field)->getArgs()) {
    const Record *type = cast<DefInit>(value)->getDef();
    if (type->isSubClassOf("OpVariable"))
      type = type->getValueAsDef("constraint");
    types.push_back(type->getValueAsString("runtimeType"));
  }
  return types;
}

static bool emitPrototypes(raw_ostream &out, const RecordKeeper &records) {
  for (const Record *op : records.getAllDerivedDefinitions("GoRT_Op")) {
    // The other entry points are functions of Go's own runtime.
    StringRef symbol = op->getValueAsString("symbol");
    if (!symbol.starts_with("gort_"))
      continue;

    out << "/// " << op->getValueAsString("summary") << ".\n";
    if (op->getValueAsString("exits") == "Panics")
      out << "[[noreturn]] ";
    SmallVector<StringRef> results = getTypes(*op, "results");
    if (results.size() > 1)
      out << "rt::Pair<" << join(results, ", ") << '>';
    else
      out << (results.empty() ? "void" : results.front());
    out << ' ' << symbol << '(' << join(getTypes(*op, "arguments"), ", ")
        << ");\n";
  }
  return false;
}

int main(int argc, char **argv) {
  InitLLVM llvm(argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  return TableGenMain(argv[0], &emitPrototypes);
}
