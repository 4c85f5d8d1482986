#include "lib/Check/Cycles.h"

#include "llvm/ADT/DenseSet.h"

using llvm::isa;

namespace gomlir::sema {

void explainCycle(Report &report, const Cycle &cycle) {
  static constexpr Diagnostic<Name> itself{"{0} refers to itself"};
  static constexpr Diagnostic<Name, Name> step{"{0} refers to {1}"};
  for (auto [index, member] : llvm::enumerate(cycle)) {
    member->isInCycle = true;
    const Object *from = member->object,
                 *to = cycle[(index + 1) % cycle.size()]->object;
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
  if (llvm::any_of(cycle,
                   [](const PendingDecl *member) { return member->isInCycle; }))
    return;
  std::ranges::rotate(
      cycle, std::ranges::min_element(cycle, {}, [](const PendingDecl *member) {
        return member->object->pos;
      }));
  const Object *first = cycle.front()->object;
  explainCycle(diags.emit(first->pos,
                          isa<TypeName>(first) ? recursiveType : recursiveValue,
                          first->name),
               cycle);
}

void reportRemainingCycles(llvm::ArrayRef<Cycle> cycles,
                           DiagnosticEngine &diags) {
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
    Cycle cycle(llvm::drop_begin(path, start.depth));
    size_t values = llvm::count_if(cycle, [](const PendingDecl *member) {
      return isa<Const, Var>(member->object);
    });
    // Cycles of values alone are a matter of initialisation.
    if (values > 0 && values < cycle.size())
      reportCycle(std::move(cycle), diags);
  }

  DiagnosticEngine &diags;
  Cycle path;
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
