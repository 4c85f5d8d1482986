#include "lib/LTO/Liveness.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace gomlir::lto {
namespace {

class Marker {
public:
  Marker(ModuleSummaryIndex &index, const Facts &facts)
      : index(index), facts(facts) {}

  void reach(GUID symbol) {
    if (reached.insert(symbol).second)
      pending.push_back(symbol);
  }

  void finish() {
    while (!pending.empty())
      visit(pending.pop_back_val());
  }

  Implementations implementations;

private:
  void visit(GUID symbol) {
    SmallDenseSet<GUID, 16> withheld;
    if (auto known = facts.symbols.find(symbol); known != facts.symbols.end()) {
      apply(known->second);
      for (const SymbolFacts::Method &method : known->second.methods)
        withheld.insert(method.symbol);
    }
    ValueInfo info = index.getValueInfo(symbol);
    if (!info)
      return;
    // Any copy may be inlined, so all are followed.
    for (const std::unique_ptr<GlobalValueSummary> &copy :
         info.getSummaryList()) {
      copy->setLive(true);
      for (ValueInfo used : copy->refs())
        if (!withheld.contains(used.getGUID()))
          reach(used.getGUID());
      if (auto *function = dyn_cast<FunctionSummary>(copy.get()))
        for (ValueInfo callee : make_first_range(function->calls()))
          reach(callee.getGUID());
    }
  }

  void apply(const SymbolFacts &known) {
    for (GUID record : known.records)
      reach(record);
    for (const SymbolFacts::Method &method : known.methods) {
      implementations[method.selector].try_emplace(method.symbol, method.name);
      if (isCalled(method.selector))
        reach(method.symbol);
    }
    for (StringRef selector : known.selectors)
      if (called.insert(selector).second)
        reachAll(selector);
    if (known.reflects && !std::exchange(reflects, true))
      for (StringRef selector : implementations.keys())
        if (isCalled(selector))
          reachAll(selector);
  }

  bool isCalled(StringRef selector) const {
    const bool isExported = !selector.contains('.');
    return called.contains(selector) || (reflects && isExported);
  }

  void reachAll(StringRef selector) {
    for (GUID symbol : implementations[selector].keys())
      reach(symbol);
  }

  ModuleSummaryIndex &index;
  const Facts &facts;
  DenseSet<GUID> reached;
  SmallVector<GUID> pending;
  StringSet<> called;
  bool reflects = false;
};

} // namespace

Implementations markLive(ModuleSummaryIndex &index, const Facts &facts,
                         const DenseSet<GUID> &roots) {
  for (auto &[symbol, info] : index)
    for (const std::unique_ptr<GlobalValueSummary> &copy :
         info.getSummaryList())
      copy->setLive(false);
  Marker marker(index, facts);
  for (GUID root : roots)
    marker.reach(root);
  marker.finish();
  index.setWithGlobalValueDeadStripping();
  return std::move(marker.implementations);
}

} // namespace gomlir::lto
