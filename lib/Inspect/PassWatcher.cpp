#include "lib/Inspect/PassWatcher.h"

#include "dialects/Go/IR/GoOps.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace gomlir::inspect {

std::vector<std::string> findFunctions(ModuleOp module,
                                       const FunctionName &name) {
  std::vector<std::string> symbols;
  for (bool wantsWrappers : {false, true})
    for (auto function : module.getOps<FunctionOpInterface>())
      if (!function.isExternal() &&
          function->hasAttr("wrapper") == wantsWrappers &&
          name.matches(function.getName()))
        symbols.push_back(function.getName().str());
  return symbols;
}

void keepAlive(ModuleOp module, StringRef symbol) {
  if (auto function = module.lookupSymbol<go::FuncOp>(symbol)) {
    function.setLinkage(go::Linkage::External);
    function.setPublic();
  }
}

static void addFrames(Location location, Origin &origin) {
  if (auto call = dyn_cast<CallSiteLoc>(location)) {
    addFrames(call.getCallee(), origin);
    addFrames(call.getCaller(), origin);
  } else if (auto name = dyn_cast<NameLoc>(location)) {
    addFrames(name.getChildLoc(), origin);
  } else if (auto fused = dyn_cast<FusedLoc>(location)) {
    if (!fused.getLocations().empty())
      addFrames(fused.getLocations().front(), origin);
  } else if (auto range = dyn_cast<FileLineColRange>(location)) {
    origin.push_back({range.getFilename().str(), range.getStartLine(),
                      range.getStartColumn()});
  }
}

static Origin getOrigin(Location location) {
  Origin origin;
  addFrames(location, origin);
  return origin;
}

static void printFunction(Operation *function, Stage &stage) {
  AsmState::LocationMap places;
  AsmState state(function, OpPrintingFlags().useLocalScope().assumeVerified(),
                 &places);
  std::string text;
  llvm::raw_string_ostream os(text);
  function->print(os, state);
  for (StringRef line : llvm::split(StringRef(text).rtrim('\n'), '\n'))
    stage.lines.push_back({line.str()});
  // The printer counts lines from 1, and leaves out implicit terminators.
  for (auto [op, place] : places) {
    Line &line = stage.lines[place.first - 1];
    line.origin = getOrigin(op->getLoc());
    line.operation = op->getName().getStringRef();
  }

  Region &body = function->getRegion(0);
  DenseMap<mlir::Block *, unsigned> indices;
  for (auto [index, block] : llvm::enumerate(body))
    indices[&block] = index;
  for (mlir::Block &block : body) {
    Block &node = stage.blocks.emplace_back();
    llvm::raw_string_ostream name(node.name);
    block.printAsOperand(name, state);
    for (mlir::Block *successor : block.getSuccessors())
      node.successors.push_back(indices.at(successor));
    if (block.isEntryBlock() || block.empty() ||
        !places.contains(&block.front()))
      continue;
    // The label is on the line before the first op.
    node.firstLine = places.at(&block.front()).first - 2;
    if (block.getNumArguments() != 0)
      stage.lines[node.firstLine].origin =
          getOrigin(block.getArgument(0).getLoc());
  }
}

PassWatcher::PassWatcher(ModuleOp module, Report &report)
    : module(module), report(report), linkName(report.symbol),
      shown(report.stages.size()) {
  Operation *function = findFunction();
  if (auto name = function->getAttrOfType<StringAttr>("link_name"))
    linkName = name.str();
  printFunction(function,
                report.stages.emplace_back(Stage{
                    .title = "start", .description = "Before the first pass"}));

  module.getContext()->registerActionHandler(
      [this](function_ref<void()> run, const tracing::Action &action) {
        if (const auto *pass = dyn_cast<PassExecutionAction>(&action))
          watch(run, *pass);
        else
          run();
      });
}

PassWatcher::~PassWatcher() {
  module.getContext()->registerActionHandler(nullptr);
}

Operation *PassWatcher::findFunction() const {
  for (StringRef name : {StringRef(report.symbol), StringRef(linkName)})
    if (auto function = dyn_cast_or_null<FunctionOpInterface>(
            SymbolTable::lookupSymbolIn(module, name));
        function && !function.isExternal())
      return function;
  return nullptr;
}

void PassWatcher::watch(function_ref<void()> run,
                        const PassExecutionAction &action) {
  Operation *subject = action.getOp();
  if (subject != module) {
    auto name =
        subject->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name || (name != report.symbol && name != linkName))
      return run();
  }

  size_t earlierStages = report.stages.size();
  Clock::duration earlierTime = accounted;
  Clock::time_point start = Clock::now();
  run();
  const Pass &pass = action.getPass();
  Stage stage{.title = pass.getArgument().str(),
              .description = pass.getDescription().str(),
              .time = Clock::now() - start - (accounted - earlierTime)};
  if (Operation *function = findFunction())
    printFunction(function, stage);
  accounted = earlierTime + (Clock::now() - start);

  stage.isUnchanged = llvm::equal(
      stage.lines, report.stages[shown].lines,
      [](const Line &a, const Line &b) { return a.text == b.text; });
  if (stage.isUnchanged) {
    // It only ran other passes, which have their own stages.
    if (stage.title.empty() || report.stages.size() != earlierStages)
      return;
    stage.lines.clear();
    stage.blocks.clear();
  } else {
    shown = report.stages.size();
  }
  if (stage.title.empty())
    stage.title = pass.getName();
  report.stages.push_back(std::move(stage));
}

} // namespace gomlir::inspect
