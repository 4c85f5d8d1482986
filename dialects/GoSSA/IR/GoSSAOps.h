// The gossa dialect.

#ifndef GOMLIR_DIALECTS_GOSSA_IR_GOSSAOPS_H
#define GOMLIR_DIALECTS_GOSSA_IR_GOSSAOPS_H

#include "dialects/Go/IR/GoOps.h"
#include "dialects/GoSSA/IR/GoSSATypes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "dialects/GoSSA/IR/GoSSAOps.h.inc"

#endif // GOMLIR_DIALECTS_GOSSA_IR_GOSSAOPS_H
