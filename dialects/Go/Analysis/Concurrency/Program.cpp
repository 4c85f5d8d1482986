#include "dialects/Go/Analysis/Concurrency/Program.h"

#include "dialects/Go/IR/SymbolUses.h"
#include "lib/Support/Quote.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace gomlir::go::concurrency {

CFGLoop *Function::getLoop(Block *block) {
  if (op.getBody().hasOneBlock())
    return nullptr;
  if (!loops) {
    DominanceInfo dominance;
    loops = std::make_unique<CFGLoopInfo>(dominance.getDomTree(&op.getBody()));
  }
  return loops->getLoopFor(block);
}

/// The package and the last name of a symbol, without type arguments.
static std::pair<StringRef, StringRef> splitSymbol(StringRef symbol) {
  StringRef generic = symbol.split('[').first;
  StringRef path =
      generic.take_front(generic.find('.', generic.rfind('/') + 1));
  return {path, (symbol.ends_with("]") ? generic : symbol).rsplit('.').second};
}

bool isHaltName(StringRef name) {
  return name.starts_with("Fatal") || name.starts_with("Panic") ||
         llvm::is_contained({"Exit", "FailNow", "Skipf", "SkipNow"}, name);
}

static Model findModel(StringRef symbol) {
  auto [path, name] = splitSymbol(symbol);
  if (isHaltName(name) ||
      (path == "testing" &&
       llvm::is_contained({"Error", "Errorf", "Fail", "Skip"}, name)))
    return Model::Halt;
  if (symbol.starts_with("sync/atomic.(*") && !symbol.contains('['))
    return Model::Atomic;
  if (path.starts_with("math/rand") && name.starts_with("Int") &&
      name.ends_with_insensitive("n"))
    return Model::Random;
  Model model =
      llvm::StringSwitch<Model>(symbol)
          .Case("time.Sleep", Model::Sleep)
          .Case("time.After", Model::After)
          .Case("time.Tick", Model::Tick)
          .Case("time.NewTimer", Model::NewTimer)
          .Case("time.NewTicker", Model::NewTicker)
          .Case("time.AfterFunc", Model::AfterFunc)
          .Cases({"time.(*Timer).Stop", "time.(*Ticker).Stop"},
                 Model::StopTimer)
          .Cases({"time.(*Timer).Reset", "time.(*Ticker).Reset"},
                 Model::ResetTimer)
          .Case("runtime.Gosched", Model::Gosched)
          .Case("runtime.Goexit", Model::Goexit)
          .Cases({"runtime.NumCPU", "runtime.GOMAXPROCS"}, Model::Processors)
          .Cases({"errors.New", "fmt.Errorf"}, Model::NewError)
          .Case("errors.Is", Model::ErrorIs)
          .Default(Model::None);
  if (model != Model::None)
    return model;
  if (llvm::is_contained({"fmt", "log", "log/slog", "testing"}, path) &&
      (name.contains_insensitive("print") ||
       llvm::is_contained({"Debug", "Info", "Warn", "Error", "Log", "Logf"},
                          name)))
    return Model::Harmless;
  return Model::None;
}

void Program::classify(Function &function) const {
  StringRef symbol = function.op.getName();
  if (!isOwn(symbol)) {
    if (std::optional<SyncKind> kind = matchSyncFunction(symbol)) {
      function.model = Model::Sync;
      function.syncKind = *kind;
      return;
    }
    function.model = findModel(symbol);
  }
  if (function.model != Model::None || !function.op.isExternal())
    return;
  StringRef root = splitSymbol(symbol).first.split('/').first;
  bool isInput = symbol.starts_with("math/rand") ||
                 llvm::is_contained({"bufio", "database", "flag", "io", "net",
                                     "os", "syscall", "time"},
                                    root);
  function.model = isInput ? Model::Input : Model::Unknown;
  function.hidesOrder = !llvm::is_contained(
      {"bytes", "errors", "flag", "fmt", "math", "path", "slices", "sort",
       "strconv", "strings", "time", "unicode"},
      root);
}

static bool isConcurrent(Operation *op) {
  return isa<GoOp, ChanMakeOp, ChanSendOp, ChanRecvOp, ChanCloseOp, SelectOp>(
      op);
}

void Program::scan(Function &function) {
  SetVector<Operation *> uses;
  forEachSymbolUse(function.op,
                   [&](StringAttr name) { uses.insert(symbols.lookup(name)); });
  uses.remove(nullptr);
  llvm::append_range(function.uses, uses);

  function.op.walk([&](Operation *op) {
    function.synchronizes |= isConcurrent(op);
    if (auto address = dyn_cast<AddressOfOp>(op)) {
      if (!llvm::all_of(op->getUsers(), llvm::IsaPred<LoadOp>))
        writtenGlobals.insert(lookup(address.getGlobalAttr()));
    } else if (auto call = dyn_cast<CallOp>(op)) {
      if (!function.op.getWrapper())
        getFunction(lookup(call.getCalleeAttr())).hasCallers = true;
    } else if (auto closure = dyn_cast<ClosureOp>(op)) {
      if (llvm::any_of(op->getUsers(), llvm::IsaPred<CallIndirectOp, DeferOp>))
        getFunction(lookup(closure.getCalleeAttr())).hasCallers = true;
    }
  });
}

Program::Program(ModuleOp module) : module(module), symbols(module) {
  auto path = module->getAttrOfType<StringAttr>(GoDialect::packageAttrName);
  prefix = escapePath(path ? path.getValue() : "main") + ".";
  methods.addModule(module);
  for (FuncOp op : module.getOps<FuncOp>()) {
    Function &function = *(functions[op] = std::make_unique<Function>());
    function.op = op;
    classify(function);
  }
  for (GlobalOp global : module.getOps<GlobalOp>())
    forEachSymbolUse(global, [&](StringAttr name) {
      writtenGlobals.insert(symbols.lookup(name));
    });

  DenseMap<Operation *, SmallVector<Function *>> users;
  SmallVector<Function *> pending;
  for (FuncOp op : module.getOps<FuncOp>()) {
    Function &function = getFunction(op);
    if (function.model == Model::None)
      scan(function);
    for (Operation *used : function.uses)
      users[used].push_back(&function);
    function.synchronizes |=
        function.model == Model::Sync || function.model == Model::AfterFunc;
    if (function.synchronizes)
      pending.push_back(&function);
  }
  while (!pending.empty())
    for (Function *user : users[pending.pop_back_val()->op])
      if (!std::exchange(user->synchronizes, true))
        pending.push_back(user);
}

bool Program::isExported(StringRef symbol) const {
  StringRef name = splitSymbol(symbol).second;
  return !findOwn("main") && !name.empty() && !name.contains('-') &&
         (llvm::isUpper(name.front()) || !llvm::isASCII(name.front()));
}

Function *Program::findOwn(StringRef name) const {
  auto op = symbols.lookup<FuncOp>(prefix + name.str());
  return op && !op.isExternal() ? functions.at(op).get() : nullptr;
}

bool Program::synchronizes(Operation *op) {
  bool found = isConcurrent(op);
  forEachSymbolUse(op, [&](StringAttr name) {
    if (auto function = symbols.lookup<FuncOp>(name))
      found |= getFunction(function).synchronizes;
  });
  return found;
}

bool Program::recovers(FuncOp function) {
  if (function.isExternal())
    return getFunction(function).model == Model::Unknown;
  if (!function.getOps<RecoverOp>().empty())
    return true;
  return function.getWrapper() && (!function.getOps<IfaceCallOp>().empty() ||
                                   !function.getOps<CallIndirectOp>().empty() ||
                                   !function.getOps<CallOp>().empty());
}

bool Program::isReadOnly(GlobalOp global) const {
  return global.getInit() &&
         (global.getConstant() ||
          (isOwn(global.getName()) && !isExported(global.getName()) &&
           !global.getLinkName() && !writtenGlobals.contains(global)));
}

ArrayRef<GlobalOp> Program::getGlobals(FuncOp function) {
  auto [entry, isNew] = globals.try_emplace(function);
  if (!isNew)
    return entry->second;
  SetVector<Operation *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (auto global = dyn_cast<GlobalOp>(reached[next])) {
      if (isOwn(global.getName()) && !isReadOnly(global))
        entry->second.push_back(global);
    } else if (isa<FuncOp>(reached[next])) {
      reached.insert_range(getFunction(reached[next]).uses);
    }
  }
  return entry->second;
}

} // namespace gomlir::go::concurrency
