// `switch` and `select`. Each ends in a `go.switch`: on the tag, if the cases
// are integer constants, and otherwise on the number of the clause that was
// chosen.

#include "lib/IRGen/Function.h"

#include <map>
#include <set>

using namespace gomlir::syntax;
using llvm::cast;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

/// Fewer strings than this are compared one by one.
static constexpr size_t minSearchedStrings = 3;

struct FunctionGen::StringCase {
  llvm::StringRef text;
  size_t clause;
};

void FunctionGen::dispatch(mlir::StringAttr label, Value selector,
                           const CaseValues &cases,
                           llvm::function_ref<void(size_t)> emitClause) {
  if (cases.empty())
    return;
  llvm::SmallVector<mlir::Attribute> lists;
  for (llvm::ArrayRef<int64_t> values : cases)
    lists.push_back(builder.getDenseI64ArrayAttr(values));
  auto op = make<go::SwitchOp>(label, selector, builder.getArrayAttr(lists),
                               lists.size());
  for (auto [index, region] : llvm::enumerate(op.getClauses()))
    fill(region, [&] { emitClause(index); });
}

/// `emitTests` offers conditions in turn, and the first that holds decides.
void FunctionGen::dispatchByTests(const Stmt *stmt, List<CaseClause> clauses,
                                  llvm::function_ref<void(Chooser)> emitTests,
                                  llvm::function_ref<void(size_t)> emitClause) {
  mlir::StringAttr label = newLabel("cases");
  auto tests = make<go::BlockOp>(translate(intType()), label);
  fill(tests.getBody(), [&] {
    emitTests([&](Value matches, size_t clause) {
      ifThen(matches, [&] {
        make<go::BreakOp>(label, integer(static_cast<int64_t>(clause)));
      });
    });
    make<go::YieldOp>(integer(-1));
  });

  CaseValues cases(clauses.size());
  for (int64_t index = 0; index < std::ssize(clauses); ++index)
    if (!clauses[index]->cases.empty())
      cases[index] = {index};
  dispatch(addJumpTarget(stmt, "switch"), tests.getResult(0), cases,
           emitClause);
}

/// Narrows constant cases down by their length, and then by the byte that tells
/// most of them apart.
void FunctionGen::searchStrings(Operand tag, llvm::ArrayRef<StringCase> cases,
                                bool isLengthKnown, Chooser choose) {
  using Groups = std::map<int64_t, llvm::SmallVector<StringCase>>;
  Groups groups;
  Value selector;
  if (cases.size() >= minSearchedStrings && !isLengthKnown) {
    for (const StringCase &each : cases)
      groups[std::ssize(each.text)].push_back(each);
    selector = make<go::LenOp>(tag.value);
  } else if (cases.size() >= minSearchedStrings) {
    int64_t best = 0;
    for (int64_t index = 0; index < std::ssize(cases.front().text); ++index) {
      Groups byByte;
      for (const StringCase &each : cases)
        byByte[each.text.bytes_begin()[index]].push_back(each);
      if (byByte.size() > groups.size()) {
        groups = std::move(byByte);
        best = index;
      }
    }
    if (groups.size() > 1)
      selector = make<go::StringIndexOp>(tag.value, integer(best));
  }

  if (!selector) {
    for (const StringCase &each : cases) {
      Value text =
          constant(sema::Constant::ofString(each.text.str()), tag.type);
      choose(compare(go::Predicate::Eq, tag, {text, tag.type}), each.clause);
    }
    return;
  }
  CaseValues keys;
  for (int64_t key : llvm::make_first_range(groups))
    keys.push_back({key});
  dispatch(newLabel("search"), selector, keys, [&](size_t index) {
    searchStrings(tag, groups[keys[index].front()], true, choose);
  });
}

/// The values of constant cases, unless two are equal in this instance.
static std::optional<std::vector<llvm::SmallVector<int64_t, 1>>>
integerCases(const SwitchStmt *stmt) {
  std::vector<llvm::SmallVector<int64_t, 1>> cases;
  std::set<int64_t> seen;
  for (const CaseClause *clause : stmt->clauses) {
    cases.emplace_back();
    for (const Expr *expr : clause->cases) {
      int64_t value =
          sema::constantOf(expr)->toInt().intValue(64).getSExtValue();
      if (!seen.insert(value).second)
        return std::nullopt;
      cases.back().push_back(value);
    }
  }
  return cases;
}

void FunctionGen::emitSwitch(const SwitchStmt *stmt) {
  emitStatement(stmt->init);
  if (!isLive())
    return;
  Operand tag = stmt->tag ? evaluate(stmt->tag) : Operand();
  auto emitClause = [&](size_t index) {
    emitStatements(stmt->clauses[index]->body);
  };
  bool areConstant =
      stmt->tag && llvm::all_of(stmt->clauses, [](const CaseClause *clause) {
        return llvm::all_of(clause->cases, sema::constantOf);
      });
  if (areConstant && sema::isBasic(tag.type, sema::IsInteger))
    if (std::optional<CaseValues> cases = integerCases(stmt))
      return dispatch(addJumpTarget(stmt, "switch"), tag.value, *cases,
                      emitClause);

  auto matches = [&](const Expr *expr) -> Value {
    auto position = at(expr);
    if (!stmt->tag && !sema::isInterface(typeOf(expr)))
      return evaluateCondition(expr);
    if (isNil(expr))
      return make<go::IsNilOp>(tag.value);
    Operand value = evaluate(expr);
    return compare(go::Predicate::Eq,
                   stmt->tag ? tag : Operand{boolean(true), boolType()}, value);
  };
  bool isSearched = areConstant && isString(tag.type);
  auto emitTests = [&](Chooser choose) {
    llvm::SmallVector<StringCase> strings;
    for (auto [index, clause] : llvm::enumerate(stmt->clauses))
      for (const Expr *expr : clause->cases)
        if (isSearched)
          strings.push_back({sema::constantOf(expr)->stringValue(), index});
        else
          choose(matches(expr), index);
    searchStrings(tag, strings, false, choose);
  };
  dispatchByTests(stmt, stmt->clauses, emitTests, emitClause);
}

void FunctionGen::emitTypeSwitch(const TypeSwitchStmt *stmt) {
  emitStatement(stmt->init);
  if (!isLive())
    return;
  Operand operand = evaluate(stmt->guard->operand);
  auto emitTests = [&](Chooser choose) {
    for (auto [index, clause] : llvm::enumerate(stmt->clauses))
      for (const Expr *type : clause->cases)
        choose(isNil(type) ? make<go::IsNilOp>(operand.value)
                           : holds(operand, typeOf(type)),
               index);
  };
  dispatchByTests(stmt, stmt->clauses, emitTests, [&](size_t index) {
    const CaseClause *clause = stmt->clauses[index];
    auto position = at(clause);
    if (const sema::Var *var = sema::varOf(clause))
      declare(var, typeOf(var) == operand.type
                       ? operand.value
                       : heldValue(operand, typeOf(var)));
    emitStatements(clause->body);
  });
}

static const Expr *receivedChannel(const Stmt *comm) {
  const auto *assignment = dyn_cast<AssignStmt>(comm);
  const Expr *receive =
      assignment ? assignment->rhs.front() : cast<ExprStmt>(comm)->expr;
  return asUnary(receive, UnaryOp::Recv)->operand;
}

void FunctionGen::emitSelect(const SelectStmt *stmt) {
  Values chans;
  Values sent;
  llvm::SmallVector<bool> sends;
  llvm::SmallVector<GoType> received;
  CaseValues cases;
  for (const CommClause *clause : stmt->clauses) {
    cases.emplace_back();
    if (!clause->comm)
      continue;
    cases.back().push_back(std::ssize(chans));
    const auto *send = dyn_cast<SendStmt>(clause->comm);
    Operand chan = evaluate(send ? send->chan : receivedChannel(clause->comm));
    chans.push_back(chan.value);
    sends.push_back(send);
    if (send)
      sent.push_back(evaluateAs(send->value, elementOf(chan.type)));
    else
      received.push_back(elementOf(chan.type));
  }

  auto select =
      make<go::SelectOp>(translate(intType()), builder.getI1Type(),
                         module.types.translate(received), chans, sent, sends,
                         /*has_default=*/chans.size() != cases.size());
  size_t receives = 0;
  dispatch(addJumpTarget(stmt, "select"), select.getIndex(), cases,
           [&](size_t index) {
             const CommClause *clause = stmt->clauses[index];
             auto position = at(clause);
             if (clause->comm && !llvm::isa<SendStmt>(clause->comm)) {
               if (const auto *receive = dyn_cast<AssignStmt>(clause->comm))
                 assignAll(receive->lhs, {{select.getReceived()[receives],
                                           received[receives]},
                                          {select.getOk(), boolType()}});
               ++receives;
             }
             emitStatements(clause->body);
           });
}

} // namespace gomlir::irgen
