// A long literal of pointers or slices has a small variable behind each. Their
// symbols, sections and root records would cost more than all the rest, so they
// become the fields of a few large variables.

#include "lib/Conversion/Support/StaticData.h"

#include "dialects/Go/IR/SymbolUses.h"

using namespace mlir;

namespace gomlir::lowering {

static constexpr size_t variablesPerSlab = 1024;
static constexpr int64_t maxMemberSize = 1024;

using Candidates = DenseMap<StringAttr, go::GlobalOp>;

/// Small variables without a name in Go, which only other variables point to.
static Candidates findCandidates(ModuleOp module, StaticData &data) {
  Candidates candidates;
  for (auto global : module.getOps<go::GlobalOp>())
    if (global.getLinkage() == go::Linkage::Internal && global.getInit() &&
        !global.getConstant() && !global.getLinkName())
      if (int64_t size = data.layout(global.getType()).size;
          size != 0 && size <= maxMemberSize)
        candidates[global.getSymNameAttr()] = global;
  if (candidates.size() < variablesPerSlab)
    return Candidates();
  for (Operation &op : *module.getBody()) {
    if (isa<go::GlobalOp>(op))
      continue;
    std::optional<SymbolTable::UseRange> uses = SymbolTable::getSymbolUses(&op);
    if (!uses)
      return Candidates();
    for (const SymbolTable::SymbolUse &use : *uses)
      candidates.erase(use.getSymbolRef().getRootReference());
  }
  return candidates;
}

/// Removes the candidates that `root` leads to, and gives them.
static SmallVector<go::GlobalOp> takeReached(go::GlobalOp root,
                                             Candidates &candidates) {
  SmallVector<go::GlobalOp> reached;
  auto take = [&](StringAttr symbol) {
    if (auto found = candidates.find(symbol); found != candidates.end()) {
      reached.push_back(found->second);
      candidates.erase(found);
    }
  };
  go::forEachSymbolUse(root, take);
  for (size_t next = 0; next < reached.size(); ++next)
    go::forEachSymbolUse(reached[next], take);
  return reached;
}

void StaticData::defineSlab(ArrayRef<go::GlobalOp> members) {
  SmallVector<Type> types;
  SmallVector<Attribute> values;
  for (go::GlobalOp member : members) {
    types.push_back(member.getType());
    values.push_back(member.getInitAttr());
  }
  // The slab takes the place and the name of its first member.
  go::GlobalOp slab = members.front();
  slab.setType(tuple(types));
  slab.setInitAttr(builder.getArrayAttr(values));
  for (auto [member, offset] :
       llvm::drop_begin(llvm::zip(members, layout(slab.getType()).offsets))) {
    Variable &variable = variables[go::GlobalOp(member).getSymNameAttr()];
    variable.slab = slab.getSymNameAttr();
    variable.offset = offset;
    member->erase();
  }
}

/// A slab holds parts of one literal only, which the linker can still drop.
void StaticData::formSlabs(ModuleOp module) {
  Candidates candidates = findCandidates(module, *this);
  if (candidates.empty())
    return;
  SmallVector<go::GlobalOp> roots;
  for (auto global : module.getOps<go::GlobalOp>())
    if (!candidates.contains(global.getSymNameAttr()))
      roots.push_back(global);
  for (go::GlobalOp root : roots) {
    SmallVector<go::GlobalOp> reached = takeReached(root, candidates);
    if (reached.size() < variablesPerSlab)
      continue;
    for (ArrayRef rest = reached; !rest.empty();
         rest = rest.drop_front(std::min(variablesPerSlab, rest.size())))
      defineSlab(rest.take_front(variablesPerSlab));
  }
}

} // namespace gomlir::lowering
