// Parameters, results and closures.

#include "lib/IRGen/Function.h"

#include "lib/IRGen/ArgumentFrame.h"

using namespace gomlir::syntax;
using mlir::Value;

namespace gomlir::irgen {

/// A larger variable is cheaper to point to than to copy into a closure.
static constexpr int64_t maxCapturedSize = 128;

/// Gives the parameters and the results places in one frame, which C reaches
/// through the address of the first.
static void
gatherArguments(Emitter &emitter, mlir::ValueRange arguments,
                const FuncDecl *decl,
                llvm::DenseMap<const sema::Var *, Value> &variables) {
  const ArgumentFrame frame(
      emitter.context,
      llvm::cast<sema::Func>(sema::objectOf(decl->name))->signature());
  Value address = emitter.spill(emitter.zero(frame.type));
  for (auto [index, param] : llvm::enumerate(decl->type->params)) {
    Value field = frame.getParam(emitter, address, index);
    emitter.store(arguments[index], field);
    if (param->name && !param->name->name.isBlank())
      variables[sema::varOf(param)] = field;
  }
  for (auto [index, result] : llvm::enumerate(decl->type->results))
    variables[sema::varOf(result)] = frame.getResult(emitter, address, index);
}

void FunctionGen::emitDeclared(const FuncDecl *decl) {
  moveTo(decl->pos);
  mlir::ValueRange arguments = beginFunction(function, linkage);
  if (decl->hasDirective("cgo_unsafe_args") && !decl->receiver &&
      decl->typeParams.empty())
    gatherArguments(*this, arguments, decl, variables);
  emitBody(decl->receiver, decl->type, decl->body);
}

void FunctionGen::declare(const sema::Var *var, Value value,
                          unsigned parameter) {
  bind(var, spill(value, var->name), parameter);
}

/// As `#go.variable` has it.
llvm::SmallVector<unsigned, 4> FunctionGen::scopeOf(const sema::Var *var) {
  std::optional<Extent> extent = module.scopes.of(var);
  if (!extent || llvm::is_contained(captured, var))
    return {};
  const SourceManager &sources = module.diags.getSources();
  LineColumn first = sources.resolve(extent->first);
  LineColumn last = sources.resolve(extent->last);
  // A line directive may lie between.
  if (first.file != last.file || first.line > last.line ||
      first.file != sources.resolve(var->pos).file)
    return {};
  return {first.line, first.column, last.line, last.column};
}

/// `address` holds the variable's first value by now.
void FunctionGen::bind(const sema::Var *var, Value address,
                       unsigned parameter) {
  variables[var] = address;
  if (!module.isDebugged() || var->name.empty() || var->name.isBlank())
    return;
  auto variable = go::VariableAttr::get(
      builder.getContext(), builder.getStringAttr(var->name.str()),
      function.getSymNameAttr(), parameter, scopeOf(var));
  go::DebugOp::create(
      builder, module.locate(var->pos), variable,
      go::elementType(address.getType()), llvm::ArrayRef<int32_t>(), address,
      /*address=*/true,
      module.options.description == Description::PinnedVariables);
}

static void nameParameter(Value param, const sema::Var *var) {
  param.setLoc(mlir::NameLoc::get(
      mlir::StringAttr::get(param.getContext(), var->name.str())));
}

void FunctionGen::emitBody(const Field *receiver, const FuncType *type,
                           const BlockStmt *body) {
  llvm::SmallVector<const Field *> params(type->params);
  if (receiver)
    params.insert(params.begin(), receiver);
  for (auto [param, value] : llvm::zip_first(params, function.getArguments()))
    if (param->name && !param->name->name.isBlank() &&
        !variables.contains(sema::varOf(param))) {
      nameParameter(value, sema::varOf(param));
      declare(sema::varOf(param), value, value.getArgNumber() + 1);
    }

  if (module.isDebugged())
    module.scopes.analyze(body);

  bool defers = module.captures.of(body).defers;
  hasResultVariables = defers;
  for (const Field *result : type->results) {
    results.push_back(sema::varOf(result));
    VariableFacts facts = module.captures.of(results.back());
    hasResultVariables |= facts.isCaptured || facts.isAddressTaken;
  }
  Values kept;
  for (const sema::Var *result : results) {
    if (hasResultVariables || type->results.front()->name) {
      if (!variables.contains(result))
        declare(result, zero(typeOf(result)));
      kept.push_back(variables[result]);
    }
  }

  auto emitToEnd = [&] {
    emitStatements(body->stmts);
    moveTo(body->rbrace);
    if (isLive() && !results.empty())
      make<go::UnreachableOp>();
  };
  if (defers) {
    deferFrame = make<go::DeferFrameOp>();
    deferScope = newLabel("function");
    moveTo(body->rbrace);
    fill(make<go::DeferScopeOp>(deferScope, deferFrame, kept).getBody(),
         emitToEnd);
  } else {
    emitToEnd();
  }
  if (isLive())
    returnResultVariables();
}

void FunctionGen::returnResultVariables() {
  Values values;
  for (const sema::Var *result : results)
    values.push_back(load(variables.at(result)));
  make<go::ReturnOp>(values);
}

void FunctionGen::emitReturn(const ReturnStmt *stmt) {
  if (!stmt->results.empty()) {
    llvm::SmallVector<GoType> types;
    for (const sema::Var *result : results)
      types.push_back(typeOf(result));
    hoist(stmt->results);
    Values values = emitList(stmt->results, types);
    if (!hasResultVariables) {
      make<go::ReturnOp>(values);
      return;
    }
    for (auto [result, value] : llvm::zip_equal(results, values))
      store(value, variables.at(result));
  }
  leaveFunction(stmt);
}

void FunctionGen::leaveFunction(const Stmt *stmt) {
  if (rangeBody)
    leaveRangeBody(stmt);
  else if (deferScope)
    make<go::BreakOp>(deferScope, mlir::ValueRange());
  else
    returnResultVariables();
}

/// Whether anything but the function's own code can refer to the variable.
bool FunctionGen::isShared(const sema::Var *var) {
  VariableFacts facts = module.captures.of(var);
  return facts.isAddressTaken ||
         (facts.isCaptured &&
          (facts.changes || context.sizeOf(typeOf(var)) > maxCapturedSize));
}

/// The body of a loop lends no name to what is inside it.
FunctionGen &FunctionGen::namingScope() {
  return rangeBody ? parent->namingScope() : *this;
}

go::Linkage FunctionGen::nestedLinkage() const {
  return linkage == go::Linkage::Shared ? linkage : go::Linkage::Internal;
}

go::FuncOp FunctionGen::addNested(const llvm::Twine &suffix, Pos start,
                                  mlir::TypeRange params,
                                  mlir::TypeRange results) {
  FunctionGen &scope = namingScope();
  std::string stem = suffix.str();
  return module.addFunction(scope.function.getSymName().str() + stem +
                                std::to_string(++scope.nameCounts[stem]),
                            start, params, results);
}

go::GlobalOp FunctionGen::addData(GoType type) {
  go::GlobalOp data = module.addGlobal(function.getSymName().str() + "..data" +
                                           std::to_string(++nameCounts["data"]),
                                       pos, type);
  data.setLinkage(nestedLinkage());
  if (nestedLinkage() != go::Linkage::Internal)
    data.setPublic();
  return data;
}

/// The parameters are the signature's, the captured variables and `extra`.
go::FuncOp FunctionGen::addClosure(const llvm::Twine &suffix, Pos start,
                                   const sema::Signature *signature,
                                   const BlockStmt *body,
                                   mlir::TypeRange extra) {
  llvm::SmallVector<mlir::Type> params =
      module.types.translate(signature->params);
  for (const sema::Var *var : module.captures.of(body).captured) {
    mlir::Type type = translate(typeOf(var));
    params.push_back(isShared(var) ? go::PointerType::get(type) : type);
  }
  llvm::append_range(params, extra);
  go::FuncOp closure = addNested(suffix, start, params,
                                 module.types.translate(signature->results));
  closure.setCaptures(params.size() - signature->params.size());
  return closure;
}

Values FunctionGen::emitCaptures(const BlockStmt *body) {
  Values values;
  for (const sema::Var *var : module.captures.of(body).captured) {
    Value address = variables.at(var);
    values.push_back(isShared(var) ? address : load(address));
  }
  return values;
}

void FunctionGen::bindCaptures(const BlockStmt *body, mlir::ValueRange params) {
  captured = module.captures.of(body).captured.getArrayRef();
  for (auto [var, value] :
       llvm::zip_first(captured, params.take_back(function.getCaptures()))) {
    nameParameter(value, var);
    if (isShared(var))
      bind(var, value);
    else
      declare(var, value);
  }
}

go::FuncOp FunctionGen::defineLiteral(const FuncLit *literal) {
  go::FuncOp closure =
      addClosure(namingScope().parent ? "." : ".func", literal->pos,
                 typeOf(literal)->as<sema::Signature>(), literal->body, {});
  FunctionGen inner(module, closure, nestedLinkage(), substitution);
  inner.parent = this;
  inner.moveTo(literal->pos);
  inner.bindCaptures(literal->body,
                     inner.beginFunction(closure, nestedLinkage()));
  inner.emitBody(nullptr, literal->type, literal->body);
  return closure;
}

} // namespace gomlir::irgen
