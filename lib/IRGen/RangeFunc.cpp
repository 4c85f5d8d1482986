// Loops that range over a function. The body becomes the function that is
// passed to it, and a shared variable tells how the body last ended:
//
//     state := Ready
//     iterator(func(k, v) bool {
//         if state != Ready { panic }
//         state = Panicking
//         ...                            // break: state = Done; return false
//         state = Ready; return true
//     })
//     if state == Panicking { panic }    // the iterator swallowed a panic
//     state = Exhausted
//
// A `return` or a jump beyond the loop is a `break` that leaves a negative
// state. The statement is then repeated after the loop, which may itself be in
// the body of another.

#include "lib/IRGen/Function.h"

using namespace gomlir::syntax;
using llvm::dyn_cast;
using mlir::Value;

namespace gomlir::irgen {

namespace {
/// `RF_State` of internal/abi.
enum State : uint8_t { Done, Ready, Panicking, Exhausted, MissingPanic };
} // namespace

static int64_t stateOfExit(size_t index) {
  return -1 - static_cast<int64_t>(index);
}

static bool isSameExit(const Stmt *a, const Stmt *b) {
  const auto *left = dyn_cast<BranchStmt>(a);
  const auto *right = dyn_cast<BranchStmt>(b);
  if (!left || !right)
    return left == right;
  return left->branchKind == right->branchKind &&
         sema::targetOf(left) == sema::targetOf(right);
}

void FunctionGen::finishIteration(int64_t state) {
  store(integer(state), rangeBody->state);
  make<go::ReturnOp>(
      retype(boolean(state == Ready), function.getResultTypes().front()));
}

void FunctionGen::leaveRangeBody(const Stmt *exit) {
  const auto *branch = dyn_cast<BranchStmt>(exit);
  if (branch && sema::targetOf(branch) == rangeBody->loop)
    return finishIteration(branch->branchKind == BranchKind::Break ? Done
                                                                   : Ready);
  auto &exits = rangeBody->exits;
  size_t index =
      llvm::find_if(
          exits, [&](const Stmt *other) { return isSameExit(exit, other); }) -
      exits.begin();
  if (index == exits.size())
    exits.push_back(exit);
  finishIteration(stateOfExit(index));
}

void FunctionGen::emitRangeBody(const sema::Signature *signature) {
  const RangeStmt *loop = rangeBody->loop;
  moveTo(loop->pos);
  mlir::ValueRange params = beginFunction(function, linkage);
  bindCaptures(loop->body, params);
  rangeBody->state = params.back();
  if (module.captures.of(loop->body).defers)
    deferFrame = params.drop_back().back();

  Value state = load(rangeBody->state);
  store(integer(Panicking), rangeBody->state);
  ifThen(
      compare(go::Predicate::Ne, {state, intType()},
              {integer(Ready), intType()}),
      [&] { make<go::PanicRangeOp>(make<go::MaxOp>(state, integer(Done))); });

  Operands values;
  for (auto [type, value] : llvm::zip_first(signature->params, params))
    values.push_back({value, type});
  emitIteration(loop, values);
  moveTo(loop->body->rbrace);
  if (isLive())
    finishIteration(Ready);
}

void FunctionGen::emitRangeOverFunc(const RangeStmt *loop, Operand iterator) {
  GoType yield = iterator.type->as<sema::Signature>()->params.front();
  const auto *signature = yield->as<sema::Signature>();
  Value state = spill(integer(Ready));
  Values extra;
  if (module.captures.of(loop->body).defers)
    extra.push_back(deferFrame);
  extra.push_back(state);

  go::FuncOp closure = addClosure("-range", loop->pos, signature, loop->body,
                                  mlir::ValueRange(extra).getTypes());
  RangeBody body{loop};
  FunctionGen inner(module, closure, nestedLinkage(), substitution);
  inner.parent = this;
  inner.rangeBody = &body;
  inner.results = results;
  inner.hasResultVariables = true;
  inner.emitRangeBody(signature);

  Values captures = emitCaptures(loop->body);
  llvm::append_range(captures, extra);
  Value callback =
      make<go::ClosureOp>(translate(yield), symbolOf(closure), captures);
  make<go::CallIndirectOp>(mlir::TypeRange(), iterator.value, callback);

  Value outcome = load(state);
  store(integer(Exhausted), state);
  CaseValues cases{{Panicking}};
  for (size_t index = 0; index < body.exits.size(); ++index)
    cases.push_back({stateOfExit(index)});
  dispatch(newLabel("exit"), outcome, cases, [&](size_t clause) {
    if (clause == 0) {
      make<go::PanicRangeOp>(integer(MissingPanic));
      return;
    }
    const Stmt *exit = body.exits[clause - 1];
    if (const auto *branch = dyn_cast<BranchStmt>(exit))
      emitBranch(branch);
    else
      leaveFunction(exit);
  });
}

} // namespace gomlir::irgen
