// The custom parts of the assembly formats. Each `printX` has a `parseX`.

#ifndef GOMLIR_DIALECTS_GO_IR_SYNTAX_H
#define GOMLIR_DIALECTS_GO_IR_SYNTAX_H

#include "dialects/Go/IR/GoTypes.h"
#include "mlir/IR/OpImplementation.h"

namespace gomlir::go::syntax {

using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::ParseResult;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using mlir::ArrayAttr;
using mlir::AsmParser;
using mlir::AsmPrinter;
using mlir::IntegerAttr;
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::Operation;
using mlir::Region;
using mlir::StringAttr;
using mlir::Type;
using mlir::TypeAttr;
using mlir::TypeRange;
using mlir::Value;
using mlir::ValueRange;

using Operand = OpAsmParser::UnresolvedOperand;
using Operands = SmallVectorImpl<Operand>;
using Types = SmallVectorImpl<Type>;
using Regions = SmallVectorImpl<std::unique_ptr<Region>>;

// TypeSyntax.cpp

ParseResult parseGoType(AsmParser &, Type &);
ParseResult parseGoType(AsmParser &, TypeAttr &);
void printGoType(AsmPrinter &, Type);
void printGoType(AsmPrinter &, Operation *, Type);
void printGoType(AsmPrinter &, Operation *, TypeAttr);

ParseResult parseGoTypes(AsmParser &, Types &);
void printGoTypes(AsmPrinter &, Operation *, TypeRange);

/// An arrow and the types, unless there are none.
ParseResult parseResults(AsmParser &, Types &);
void printResults(AsmPrinter &, TypeRange);

ParseResult parseSignature(AsmParser &, Types &params, Types &results);
void printSignature(AsmPrinter &, Operation *, TypeRange params,
                    TypeRange results);

ParseResult parseDefinition(AsmParser &, StringAttr name,
                            StringAttr &displayName, StringAttr &package,
                            TypeAttr &underlying);
void printDefinition(AsmPrinter &, Operation *, StringAttr name,
                     StringAttr displayName, StringAttr package,
                     TypeAttr underlying);

ParseResult parseBindings(AsmParser &, TypeAttr, ArrayAttr &bindings);
void printBindings(AsmPrinter &, Operation *, TypeAttr, ArrayAttr bindings);

// OpSyntax.cpp

/// Has no text: the visibility of a variable follows from the rest.
ParseResult parseVisibility(OpAsmParser &, LinkageAttr, mlir::Attribute init,
                            StringAttr &visibility);
inline void printVisibility(OpAsmPrinter &, Operation *, LinkageAttr,
                            mlir::Attribute, StringAttr) {}

ParseResult parseConstant(OpAsmParser &, mlir::Attribute &, Type &);
void printConstant(OpAsmPrinter &, Operation *, mlir::Attribute, Type);

ParseResult parseField(OpAsmParser &, IntegerAttr &index, Type &record,
                       Type &field);
void printField(OpAsmPrinter &, Operation *, IntegerAttr index, Type record,
                Type field);

ParseResult parseFieldAddress(OpAsmParser &, IntegerAttr &index, Type &base,
                              Type &address);
void printFieldAddress(OpAsmPrinter &, Operation *, IntegerAttr index,
                       Type base, Type address);

ParseResult parseMethodCall(OpAsmParser &, IntegerAttr &index, Operands &,
                            Type &receiver, Types &params, Types &results);
void printMethodCall(OpAsmPrinter &, Operation *, IntegerAttr index, ValueRange,
                     Type receiver, TypeRange params, TypeRange results);

ParseResult parseBounds(OpAsmParser &, std::optional<Operand> &low,
                        std::optional<Operand> &high,
                        std::optional<Operand> &max, Type &base, Type &lowType,
                        Type &highType, Type &maxType);
void printBounds(OpAsmPrinter &, Operation *, Value low, Value high, Value max,
                 Type base, Type lowType, Type highType, Type maxType);

ParseResult parseCases(OpAsmParser &, mlir::DenseBoolArrayAttr &sends,
                       Operands &chans, Types &chanTypes, Operands &values,
                       Types &valueTypes, Types &received,
                       mlir::UnitAttr &hasDefault);
void printCases(OpAsmPrinter &, Operation *, mlir::DenseBoolArrayAttr sends,
                ValueRange chans, TypeRange, ValueRange values, TypeRange,
                TypeRange, mlir::UnitAttr hasDefault);

ParseResult parseClauses(OpAsmParser &, Type selector, ArrayAttr &cases,
                         Regions &);
void printClauses(OpAsmPrinter &, Operation *, Type selector, ArrayAttr cases,
                  MutableArrayRef<Region>);

ParseResult parseParts(OpAsmParser &, ArrayAttr &labels, Regions &);
void printParts(OpAsmPrinter &, Operation *, ArrayAttr labels,
                MutableArrayRef<Region>);

// The text of these is their first type, from which the others follow.

ParseResult parseCallee(OpAsmParser &, Type &, Types &params, Types &results);
ParseResult parseCallee(OpAsmParser &, Type &, Types &params);
inline void printCallee(OpAsmPrinter &printer, Operation *, Type type,
                        TypeRange, TypeRange = {}) {
  printGoType(printer, type);
}

ParseResult parseStruct(OpAsmParser &, Type &, Types &fields);
inline void printStruct(OpAsmPrinter &printer, Operation *, Type type,
                        TypeRange) {
  printGoType(printer, type);
}

ParseResult parseIndexed(OpAsmParser &, Type &, Type &address);
inline void printIndexed(OpAsmPrinter &printer, Operation *, Type type, Type) {
  printGoType(printer, type);
}

ParseResult parseAppended(OpAsmParser &, ArrayRef<Operand>, Type &,
                          Types &elements);
inline void printAppended(OpAsmPrinter &printer, Operation *, ValueRange,
                          Type type, TypeRange) {
  printGoType(printer, type);
}

ParseResult parseIteration(OpAsmParser &, Type &, Type &iterator);
inline void printIteration(OpAsmPrinter &printer, Operation *, Type type,
                           Type) {
  printGoType(printer, type);
}

} // namespace gomlir::go::syntax

#endif // GOMLIR_DIALECTS_GO_IR_SYNTAX_H
