// What the guidance of a build means for one package.

#ifndef GOMLIR_LIB_DRIVER_ADVICE_H
#define GOMLIR_LIB_DRIVER_ADVICE_H

#include "lib/Driver/Session.h"
#include "lib/Frontend/Frontend.h"
#include "lib/Pipeline/Pipeline.h"
#include "lib/Tuning/Plan.h"

namespace gomlir::driver {

class Advice {
public:
  explicit Advice(const Session &session) : session(session) {}

  /// Marks a package that has just been translated, and adjusts the pipeline.
  void give(const Frontend &frontend, mlir::ModuleOp module,
            PipelineOptions &pipeline, llvm::raw_ostream &warnings);
  /// Adds what only LLVM can use.
  void give(llvm::Module &module) const;

private:
  const Session &session;
  const profile::Profile *profile = nullptr;
  tuning::Plan plan;
};

schedule::Tiling describeTiling(const tuning::LoopPlace &loop,
                                std::vector<int64_t> sizes);

} // namespace gomlir::driver

#endif // GOMLIR_LIB_DRIVER_ADVICE_H
