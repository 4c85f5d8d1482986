#include "lib/Check/Cycles.h"

#include "llvm/ADT/DenseSet.h"

using llvm::isa;

namespace gomlir::sema {

void explainCycle(Report &report, const Cycle &cycle) {
  static constexpr Diagnostic<Name> itself{"{0} refers to itself"};
  static constexpr Diagnostic<Name, Name> step{"{0} refers to {1}"};
  llvm::ArrayRef<PendingDecl *> members = cycle.members;
  for (auto [index, member] : llvm::enumerate(members)) {
    member->isInCycle = true;
    const Object *from = member->object,
                 *to = members[(index + 1) % members.size()]->object;
    if (from == to)
      report.note(from->pos, itself, from->name);
    else
      report.note(from->pos, step, from->name, to->name);
  }
}

static void reportCycle(Cycle cycle, DiagnosticEngine &diags) {
  static constexpr Diagnostic<Name> recursiveType{"invalid recursive type {0}"};
  static constexpr Diagnostic<Name> recursiveValue{
      "invalid cycle in declaration of {0}"};
  bool isKnown = false;
  for (PendingDecl *member : cycle.members)
    isKnown |= std::exchange(member->isInCycle, true);
  if (isKnown)
    return;

  // Start with the first in the source that is more than an alias.
  auto rank = [](const PendingDecl *member) {
    const auto *name = llvm::dyn_cast<TypeName>(member->object);
    return std::pair(name && name->isAlias, member->object->pos);
  };
  std::ranges::rotate(cycle.members,
                      std::ranges::min_element(cycle.members, {}, rank));
  const Object *first = cycle.members.front()->object;
  const auto *name = llvm::dyn_cast<TypeName>(first);
  Pos instance = cycle.members.size() == 1 && name && !name->isAlias
                     ? first->pending->innerInstance
                     : Pos();
  explainCycle(diags.emit(instance.isValid() ? instance : first->pos,
                          name ? recursiveType : recursiveValue, first->name),
               cycle);
}

void reportRemainingCycles(llvm::ArrayRef<Cycle> cycles,
                           DiagnosticEngine &diags) {
  for (const Cycle &cycle : cycles)
    if (!cycle.isAnonymous)
      reportCycle(cycle, diags);
  if (!diags.hasErrors())
    for (const Cycle &cycle : cycles)
      reportCycle(cycle, diags);
}

namespace {

/// A depth-first search that follows references in the order of the source.
class CycleFinder {
public:
  explicit CycleFinder(DiagnosticEngine &diags) : diags(diags) {}

  void visit(PendingDecl *decl) {
    if (!visited.insert(decl).second)
      return;
    path.push_back(decl);
    for (auto [index, reference] : llvm::enumerate(decl->references)) {
      underway[decl] = {path.size() - 1, index};
      if (auto found = underway.find(reference.target); found != underway.end())
        judge(reference, found->second);
      else
        visit(reference.target);
    }
    underway.erase(decl);
    path.pop_back();
  }

private:
  struct Visit {
    size_t depth;
    /// The reference being followed.
    size_t reference;
  };

  void judge(PendingDecl::Reference closing, Visit start) {
    // A value whose type is known by now can be mentioned freely.
    if (isa<TypeName>(closing.target->object)
            ? !closing.wantsType
            : start.reference >= closing.target->referencesForType)
      return;
    Cycle cycle{llvm::to_vector(llvm::drop_begin(path, start.depth))};
    size_t values =
        llvm::count_if(cycle.members, [](const PendingDecl *member) {
          return isa<Const, Var>(member->object);
        });
    // Cycles of values alone are a matter of initialisation.
    if (values > 0 && values < cycle.members.size())
      reportCycle(std::move(cycle), diags);
  }

  DiagnosticEngine &diags;
  std::vector<PendingDecl *> path;
  llvm::DenseMap<const PendingDecl *, Visit> underway;
  llvm::DenseSet<const PendingDecl *> visited;
};

} // namespace

void reportDeclarationCycles(const Package &package, DiagnosticEngine &diags) {
  CycleFinder finder(diags);
  for (const Object *object : package.objects)
    finder.visit(object->pending);
}

} // namespace gomlir::sema
