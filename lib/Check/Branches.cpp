#include "lib/Check/Branches.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using llvm::isa;

namespace gomlir::sema {

List<Stmt> trimEmptyStmts(List<Stmt> stmts) {
  while (!stmts.empty() && isa<EmptyStmt>(stmts.back()))
    stmts = stmts.drop_back();
  return stmts;
}

namespace {

/// What follows the last statement of a block.
enum class BlockEnd : uint8_t { Plain, NextCase, LastCase, TypeCase };

class BranchResolver {
public:
  explicit BranchResolver(DiagnosticEngine &diags) : diags(diags) {}

  void run(const BlockStmt *body) {
    static constexpr Diagnostic<Name> unused{"label {0} defined and not used"};
    visitBlock(body->stmts, body->pos, body->rbrace);
    for (const BranchStmt *branch : gotos)
      resolveGoto(branch);
    for (const auto &[name, label] : labels)
      if (!label.isUsed)
        diags.emit(label.stmt->label->pos, unused, name);
  }

private:
  struct Block {
    Pos start, end;
    /// The latest declaration of a variable so far, and its first name.
    Pos declaration;
    const Ident *variable = nullptr;
  };
  struct Label {
    const LabeledStmt *stmt;
    /// The label's block, as it was on reaching the label.
    Block block;
    bool isUsed = false;
  };

  void visitBlock(List<Stmt> stmts, Pos start, Pos end,
                  BlockEnd kind = BlockEnd::Plain);
  void visitStmt(const Stmt *stmt, Block &block, BlockEnd next);
  template <typename Switch>
  void visitClauses(const Switch *stmt);
  void visitLabel(const LabeledStmt *stmt, const Block &block);
  void visitBranch(const BranchStmt *branch, BlockEnd next);
  const Stmt *findLabeledTarget(const BranchStmt *branch);
  void resolveGoto(const BranchStmt *branch);

  DiagnosticEngine &diags;
  llvm::MapVector<Name, Label> labels;
  llvm::SmallVector<const BranchStmt *> gotos;
  llvm::SmallVector<const LabeledStmt *> enclosingLabels;
  const Stmt *breakTarget = nullptr;
  const Stmt *continueTarget = nullptr;
};

} // namespace

static void setTarget(const BranchStmt *branch, const Stmt *target) {
  branch->annotation = const_cast<Stmt *>(target);
}

void BranchResolver::visitBlock(List<Stmt> stmts, Pos start, Pos end,
                                BlockEnd kind) {
  Block block{start, end};
  stmts = trimEmptyStmts(stmts);
  for (const Stmt *stmt : stmts)
    visitStmt(stmt, block, stmt == stmts.back() ? kind : BlockEnd::Plain);
}

template <typename Switch>
void BranchResolver::visitClauses(const Switch *stmt) {
  llvm::SaveAndRestore<const Stmt *> breaks(breakTarget, stmt);
  for (auto [index, clause] : llvm::enumerate(stmt->clauses)) {
    bool isLast = index + 1 == stmt->clauses.size();
    BlockEnd kind = isLast ? BlockEnd::LastCase : BlockEnd::NextCase;
    if constexpr (!std::is_same_v<Switch, SwitchStmt>)
      kind = std::is_same_v<Switch, SelectStmt> ? BlockEnd::Plain
                                                : BlockEnd::TypeCase;
    visitBlock(clause->body, clause->pos,
               isLast ? stmt->rbrace : stmt->clauses[index + 1]->pos, kind);
  }
}

void BranchResolver::visitStmt(const Stmt *stmt, Block &block, BlockEnd next) {
  llvm::TypeSwitch<const Stmt *>(stmt)
      .Case([&](const DeclStmt *decls) {
        for (const Decl *decl : decls->decls)
          if (const auto *var = dyn_cast<VarDecl>(decl))
            block = {block.start, block.end, var->pos, var->names.front()};
      })
      .Case([&](const AssignStmt *assign) {
        if (const auto *name = dyn_cast<Ident>(assign->lhs.front());
            name && assign->isDefine)
          block = {block.start, block.end, assign->pos, name};
      })
      .Case([&](const LabeledStmt *labeled) {
        visitLabel(labeled, block);
        enclosingLabels.push_back(labeled);
        visitStmt(labeled->stmt, block, next);
        enclosingLabels.pop_back();
      })
      .Case([&](const BranchStmt *branch) { visitBranch(branch, next); })
      .Case([&](const BlockStmt *inner) {
        visitBlock(inner->stmts, inner->pos, inner->rbrace);
      })
      .Case([&](const IfStmt *conditional) {
        visitStmt(conditional->thenBlock, block, BlockEnd::Plain);
        if (conditional->elseStmt)
          visitStmt(conditional->elseStmt, block, BlockEnd::Plain);
      })
      .Case<ForStmt, RangeStmt>([&](const auto *loop) {
        llvm::SaveAndRestore breaks(breakTarget, stmt);
        llvm::SaveAndRestore continues(continueTarget, stmt);
        visitStmt(loop->body, block, BlockEnd::Plain);
      })
      .Case<SwitchStmt, TypeSwitchStmt, SelectStmt>(
          [&](const auto *choice) { visitClauses(choice); });
}

void BranchResolver::visitLabel(const LabeledStmt *stmt, const Block &block) {
  static constexpr Diagnostic<Name> duplicate{"label {0} already defined"};
  static constexpr Diagnostic<> first{"first defined here"};
  Name name = stmt->label->name;
  if (name.isBlank())
    return;
  if (auto [entry, isNew] = labels.insert({name, {stmt, block}}); !isNew)
    diags.emit(stmt->label->pos, duplicate, name)
        .note(entry->second.stmt->label->pos, first);
}

const Stmt *BranchResolver::findLabeledTarget(const BranchStmt *branch) {
  static constexpr Diagnostic<llvm::StringRef, Name> badLabel{
      "invalid {0} label {1}: it must label an enclosing statement that {0} "
      "applies to"};
  bool isBreak = branch->branchKind == BranchKind::Break;
  if (auto *found = labels.find(branch->label->name); found != labels.end()) {
    Label &label = found->second;
    label.isUsed = true;
    const Stmt *target = label.stmt->stmt;
    if (llvm::is_contained(enclosingLabels, label.stmt) &&
        (isa<ForStmt, RangeStmt>(target) ||
         (isBreak && isa<SwitchStmt, TypeSwitchStmt, SelectStmt>(target))))
      return target;
  }
  diags.emit(branch->label->pos, badLabel, isBreak ? "break" : "continue",
             branch->label->name);
  return nullptr;
}

void BranchResolver::visitBranch(const BranchStmt *branch, BlockEnd next) {
  static constexpr Diagnostic<> strayBreak{
      "break is not in a loop, switch, or select"};
  static constexpr Diagnostic<> strayContinue{"continue is not in a loop"};
  static constexpr Diagnostic<> strayFallthrough{
      "fallthrough statement out of place"};
  static constexpr Diagnostic<> lastCase{
      "cannot fallthrough final case in switch"};
  static constexpr Diagnostic<> typeCase{"cannot fallthrough in type switch"};
  if (branch->branchKind == BranchKind::Goto) {
    gotos.push_back(branch);
  } else if (branch->branchKind == BranchKind::Fallthrough) {
    if (next != BlockEnd::NextCase)
      diags.emit(branch->pos, next == BlockEnd::LastCase   ? lastCase
                              : next == BlockEnd::TypeCase ? typeCase
                                                           : strayFallthrough);
  } else if (branch->label) {
    setTarget(branch, findLabeledTarget(branch));
  } else {
    bool isBreak = branch->branchKind == BranchKind::Break;
    setTarget(branch, isBreak ? breakTarget : continueTarget);
    if (!branch->annotation)
      diags.emit(branch->pos, isBreak ? strayBreak : strayContinue);
  }
}

void BranchResolver::resolveGoto(const BranchStmt *branch) {
  static constexpr Diagnostic<Name> undefined{"label {0} not defined"};
  static constexpr Diagnostic<Name> intoBlock{"goto {0} jumps into a block"};
  static constexpr Diagnostic<> blockStart{"the block starts here"};
  static constexpr Diagnostic<Name, Name> overVariable{
      "goto {0} jumps over declaration of {1}"};
  static constexpr Diagnostic<> declared{"declared here"};
  Name name = branch->label->name;
  auto *found = labels.find(name);
  if (found == labels.end()) {
    diags.emit(branch->label->pos, undefined, name);
    return;
  }
  Label &label = found->second;
  const Block &block = label.block;
  label.isUsed = true;
  setTarget(branch, label.stmt);
  if (branch->pos < block.start || branch->pos > block.end)
    diags.emit(branch->label->pos, intoBlock, name)
        .note(block.start, blockStart);
  else if (branch->pos < block.declaration)
    diags.emit(branch->label->pos, overVariable, name, block.variable->name)
        .note(block.variable->pos, declared);
}

void checkIntactFunctions(const File *file, DiagnosticEngine &diags) {
  for (const Decl *decl : file->decls) {
    const auto *func = dyn_cast<FuncDecl>(decl);
    if (func && func->body && func->body->rbrace < file->eof &&
        llvm::none_of(
            diags.getReports(),
            [&](const Report &report) {
              return func->pos <= report.pos &&
                     report.pos <= func->body->rbrace;
            }))
      resolveBranches(func->body, diags);
  }
}

void resolveBranches(const BlockStmt *body, DiagnosticEngine &diags) {
  BranchResolver(diags).run(body);
}

} // namespace gomlir::sema
