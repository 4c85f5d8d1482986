#include "lib/Assembly/Header.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using llvm::dyn_cast;

namespace gomlir::assembly {

static void defineConstant(llvm::raw_ostream &os, const sema::Const &constant) {
  using enum sema::Constant::Kind;
  const sema::Constant &value = *constant.value;
  // As with gc, the other numbers have no macro.
  if (!sema::isBasic(constant.type,
                     sema::IsBoolean | sema::IsInteger | sema::IsString))
    return;
  os << "#define const_" << constant.name << ' ';
  if (value.kind() == Int)
    value.intValue().print(os, /*isSigned=*/true);
  else if (value.kind() == Bool)
    os << (value.boolValue() ? "true" : "false");
  else
    (os << '"').write_escaped(value.stringValue()) << '"';
  os << '\n';
}

static void defineLayout(llvm::raw_ostream &os, sema::Context &context,
                         const sema::TypeName &name) {
  const auto *type = name.type->as<sema::StructType>();
  if (!type || !name.typeParams.empty())
    return;
  os << "#define " << name.name << "__size " << context.sizeOf(type) << '\n';
  for (auto [field, offset] :
       llvm::zip_equal(type->fields, context.offsetsOf(type)))
    if (!field.name.text.isBlank())
      os << "#define " << name.name << '_' << field.name.text << ' ' << offset
         << '\n';
}

std::string makeHeader(sema::Context &context, const sema::Package &package) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (const sema::Object *object : package.objects) {
    if (object->name.isBlank())
      continue;
    if (const auto *constant = dyn_cast<sema::Const>(object))
      defineConstant(os, *constant);
    else if (const auto *name = dyn_cast<sema::TypeName>(object))
      defineLayout(os, context, *name);
  }
  return text;
}

} // namespace gomlir::assembly
