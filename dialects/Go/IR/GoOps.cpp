// The generated op classes. They are slow to compile, so nothing else is here.

#include "dialects/Go/IR/GoOps.h"

#include "dialects/Go/IR/Syntax.h"

using namespace mlir;
using namespace gomlir::go::syntax;

#define GET_OP_CLASSES
#include "dialects/Go/IR/GoOps.cpp.inc"
