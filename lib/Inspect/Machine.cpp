#include "lib/Inspect/Machine.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IRPrintingPasses.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gomlir::inspect {

static Origin getOrigin(const DILocation *location) {
  Origin origin;
  for (; location; location = location->getInlinedAt())
    if (location->getLine() != 0)
      origin.push_back({location->getFilename().str(), location->getLine(),
                        location->getColumn()});
  return origin;
}

static std::string printOperand(const Value &value, bool withType,
                                ModuleSlotTracker &slots) {
  std::string text;
  raw_string_ostream os(text);
  value.printAsOperand(os, withType, slots);
  return text;
}

static Line printHeader(const Function &function, ModuleSlotTracker &slots) {
  Line line{.operation = "define"};
  raw_string_ostream os(line.text);
  os << "define " << *function.getReturnType() << ' '
     << printOperand(function, /*withType=*/false, slots) << '(';
  interleaveComma(function.args(), os, [&](const Argument &argument) {
    os << printOperand(argument, /*withType=*/true, slots);
  });
  os << ") {";
  if (const DISubprogram *program = function.getSubprogram())
    line.origin.push_back({program->getFilename().str(), program->getLine()});
  return line;
}

static void printInstruction(const Instruction &instruction,
                             ModuleSlotTracker &slots,
                             std::vector<Line> &lines) {
  std::string text;
  raw_string_ostream os(text);
  instruction.print(os, slots);
  // The page does not have the metadata that attachments refer to.
  static const Regex attachments("(, ![a-zA-Z_.]+ ![0-9]+)+$");
  text = attachments.sub("", text);

  size_t first = lines.size();
  for (StringRef part : split(text, '\n'))
    lines.push_back({part.str(), getOrigin(instruction.getDebugLoc())});
  lines[first].operation = instruction.getOpcodeName();
}

static void printFunction(const Module &module, StringRef name, Stage &stage) {
  const Function *function = module.getFunction(name);
  if (!function || function->isDeclaration())
    return;
  ModuleSlotTracker slots(&module, /*ShouldInitializeAllMetadata=*/false);
  slots.incorporateFunction(*function);
  DenseMap<const BasicBlock *, unsigned> indices;
  for (auto [index, block] : enumerate(*function))
    indices[&block] = index;

  stage.lines.push_back(printHeader(*function, slots));
  for (const BasicBlock &block : *function) {
    Block &node = stage.blocks.emplace_back();
    node.name = printOperand(block, /*withType=*/false, slots);
    node.firstLine = stage.lines.size();
    for (const BasicBlock *successor : successors(&block))
      node.successors.push_back(indices.at(successor));
    stage.lines.push_back({node.name.substr(1) + ":"});
    for (const Instruction &instruction : block)
      printInstruction(instruction, slots, stage.lines);
  }
  stage.lines.push_back({"}"});
}

/// Reads the comment of a `.loc`, which unlike the directive has the calls that
/// were inlined: `f.go:6:37 @[ f.go:9:9 ]`. A column of 0 may be left out.
static Origin parseOrigin(StringRef comment) {
  Origin origin;
  for (StringRef frame : split(comment.rtrim(" ]"), " @[ ")) {
    auto [front, last] = frame.rsplit(':');
    auto [file, middle] = front.rsplit(':');
    Position position;
    if (to_integer(middle, position.line, 10)) {
      position.file = file;
      to_integer(last, position.column, 10);
    } else if (to_integer(last, position.line, 10)) {
      position.file = front;
    }
    if (position.line != 0)
      origin.push_back(std::move(position));
  }
  return origin;
}

/// Keeps the instructions of one function, and the labels that they jump to.
static void extractAssembly(StringRef assembly, StringRef name,
                            StringRef commentMark, Stage &stage) {
  // The printer ends the line that defines a function with its name in the IR.
  std::string opening = commentMark.str() + " @";
  raw_string_ostream os(opening);
  printLLVMNameWithoutPrefix(os, name);
  os << '\n';
  size_t start = assembly.find(opening);
  if (start == StringRef::npos)
    return;

  stage.lines.push_back({(name + ":").str()});
  std::string separator = (" " + commentMark + " ").str();
  Origin origin;
  for (StringRef line : split(assembly.substr(start + opening.size()), '\n')) {
    auto [code, comment] = line.split(separator);
    code = code.trim();
    if (code.starts_with(".Lfunc_end"))
      break;
    if (code.starts_with(".loc\t")) {
      origin = parseOrigin(comment);
    } else if (code.starts_with(".LBB")) {
      stage.lines.push_back({code.str()});
    } else if (!code.empty() && !code.starts_with(".") &&
               !code.starts_with(commentMark)) {
      auto [mnemonic, operands] = code.split('\t');
      std::string text = formatv("  {0,-7} {1}", mnemonic, operands);
      stage.lines.push_back(
          {StringRef(text).rtrim().str(), origin, mnemonic.str()});
    }
  }
}

Error addMachineStages(Report &report, Module &module, StringRef name,
                       const codegen::Target &target,
                       codegen::Options options) {
  Stage before{.title = "LLVM IR",
               .description = "As LLVM's optimiser receives it",
               .language = Language::LLVM};
  printFunction(module, name, before);

  // Generating code changes the IR too, so each output needs its own module.
  std::unique_ptr<Module> optimized = CloneModule(module);
  options.output = codegen::OutputKind::Bitcode;
  raw_null_ostream nowhere;
  Clock::time_point start = Clock::now();
  if (Error error = codegen::compile(*optimized, target, options, nowhere))
    return error;
  Stage after{.title = "optimised LLVM IR",
              .description = "After LLVM's optimiser, with safepoints",
              .language = Language::LLVM,
              .time = Clock::now() - start};
  printFunction(*optimized, name, after);

  options.output = codegen::OutputKind::Assembly;
  options.debugInfo = true;
  SmallString<0> text;
  raw_svector_ostream os(text);
  start = Clock::now();
  if (Error error = codegen::compile(module, target, options, os))
    return error;
  Stage assembly{.title = "assembly",
                 .description = "The time includes that of LLVM's optimiser",
                 .language = Language::Assembly,
                 .time = Clock::now() - start};
  extractAssembly(text, name, target.triple.isAArch64() ? "//" : "#", assembly);

  for (Stage *stage : {&before, &after, &assembly})
    report.stages.push_back(std::move(*stage));
  return Error::success();
}

} // namespace gomlir::inspect
