#ifndef GOMLIR_LIB_IRGEN_ARGUMENTFRAME_H
#define GOMLIR_LIB_IRGEN_ARGUMENTFRAME_H

#include "lib/Assembly/Machine.h"
#include "lib/IRGen/Emitter.h"

namespace gomlir::irgen {

/// The parameters and the results of a function, as Go's assembly and cgo's C
/// find them: like the fields of a struct, except that the results begin at a
/// word.
class ArgumentFrame {
public:
  ArgumentFrame(sema::Context &context, const sema::Signature *signature)
      : signature(signature) {
    llvm::SmallVector<sema::Field> fields;
    auto add = [&](GoType type) {
      fields.push_back(
          {{Name::get("F" + std::to_string(fields.size()))}, type});
    };
    llvm::for_each(signature->params, add);
    add(context.arrayOf(context.basic(sema::BasicKind::Uintptr), 0));
    llvm::for_each(signature->results, add);
    type = context.structOf(fields);

    llvm::SmallVector<int64_t> offsets = context.offsetsOf(type);
    shape.params = offsets[signature->params.size()];
    shape.results =
        llvm::alignTo(offsets.back() + context.sizeOf(fields.back().type), 8) -
        shape.params;
  }

  mlir::Value getParam(Emitter &emitter, mlir::Value frame,
                       unsigned index) const {
    return emitter.fieldOf(Place::at(frame, type), index).handle;
  }
  mlir::Value getResult(Emitter &emitter, mlir::Value frame,
                        unsigned index) const {
    return getParam(emitter, frame, signature->params.size() + 1 + index);
  }

  const sema::Signature *signature;
  const sema::StructType *type;
  assembly::FrameShape shape;
};

} // namespace gomlir::irgen

#endif // GOMLIR_LIB_IRGEN_ARGUMENTFRAME_H
