#include "lib/Check/Operand.h"

#include "lib/Syntax/Printer.h"

namespace gomlir::sema {

static llvm::StringRef describe(Mode mode) {
  switch (mode) {
  case Mode::Invalid:
    return "invalid operand";
  case Mode::NoValue:
    return "no value";
  case Mode::Builtin:
    return "built-in function";
  case Mode::TypeExpr:
    return "type";
  case Mode::Constant:
    return "constant";
  case Mode::Variable:
    return "variable";
  case Mode::MapIndex:
    return "map index expression";
  default:
    return "value";
  }
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Operand &operand) {
  if (operand.isNil())
    return os << "nil";
  std::string text = syntax::toString(operand.expr);
  os << text << " (";
  bool hasType = operand && operand.type && !operand.isType();
  if (hasType && isUntyped(operand.type))
    os << operand.type << ' ';
  os << describe(operand.mode);
  if (operand.isConstant() && operand.value.str() != text)
    os << ' ' << operand.value.str();
  if (hasType && !isUntyped(operand.type))
    os << " of type " << operand.type;
  return os << ')';
}

const syntax::Expr *ConstantSet::insert(const Operand &constant) {
  const Constant &value = constant.value;
  if (!value.isKnown())
    return nullptr;
  llvm::SmallString<64> key;
  llvm::raw_svector_ostream os(key);
  os << static_cast<const void *>(constant.type) << ' ';
  if (value.kind() == Constant::Kind::String)
    os << '"' << value.stringValue();
  else if (!value.isNumeric())
    os << value.str();
  else if (Constant integer = value.toInt(); integer.isKnown())
    os << integer.str();
  else
    os << llvm::bit_cast<uint64_t>(value.real().toDouble()) << '+'
       << llvm::bit_cast<uint64_t>(value.imag().toDouble());
  auto [entry, isNew] = seen.try_emplace(key, constant.expr);
  return isNew ? nullptr : entry->second;
}

} // namespace gomlir::sema
