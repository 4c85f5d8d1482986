#include "lib/Driver/Advice.h"

#include "dialects/Go/IR/GoOps.h"
#include "dialects/Go/Transforms/InlineAdvice.h"
#include "lib/Profile/Annotate.h"
#include "lib/Tuning/Space.h"

using namespace mlir;

namespace gomlir::driver {

static bool contains(const tuning::Span &span, FileLineColLoc position) {
  return position && span.contains(position.getFilename(),
                                   {position.getLine(), position.getColumn()});
}

schedule::Tiling describeTiling(const tuning::LoopPlace &loop,
                                std::vector<int64_t> sizes) {
  return {[header = loop.header](FileLineColLoc position) {
            return contains(header, position);
          },
          std::move(sizes)};
}

/// Names, unlike lines, outlast edits of the source.
static void markHotCalls(ModuleOp module, const profile::Profile &profile) {
  SymbolTable symbols(module);
  UnitAttr mark = UnitAttr::get(module.getContext());
  for (auto function : module.getOps<go::FuncOp>()) {
    if (!function.isExternal() && profile.isHotCallee(function.getTraceName()))
      function->setDiscardableAttr(go::hotAttrName, mark);
    if (!profile.find(function.getTraceName()))
      continue;
    function.walk([&](go::CallOp call) {
      auto callee = symbols.lookup<go::FuncOp>(call.getCalleeAttr().getAttr());
      if (profile.isHotCall(function.getTraceName(), callee.getTraceName()))
        call->setDiscardableAttr(go::hotAttrName, mark);
    });
  }
}

static void markTuned(ModuleOp module, const tuning::Plan::Function &tuned) {
  Builder builder(module);
  for (auto function : module.getOps<go::FuncOp>()) {
    auto position = function.getLoc()->findInstanceOf<FileLineColLoc>();
    if (function.isExternal() || function.getWrapper() ||
        !contains(tuned.place.whole, position))
      continue;
    if (std::optional<unsigned> budget = tuned.entry->inlineBudget)
      function->setDiscardableAttr(go::inlineBudgetAttrName,
                                   builder.getI64IntegerAttr(*budget));
    if (!tuned.entry->isInlined || !contains(tuned.place.header, position))
      continue;
    if (*tuned.entry->isInlined)
      function->setDiscardableAttr(go::alwaysInlineAttrName,
                                   builder.getUnitAttr());
    else
      function.setNoinline(true);
  }
}

/// A schedule would not reach the copies of a function that is inlined.
static bool markScheduled(ModuleOp module, StringRef name) {
  bool isFound = false;
  for (auto function : module.getOps<go::FuncOp>()) {
    if (function.isExternal() ||
        (function.getName() != name && function.getTraceName() != name))
      continue;
    function.setNoinline(true);
    isFound = true;
  }
  return isFound;
}

void Advice::give(const Frontend &frontend, ModuleOp module,
                  PipelineOptions &pipeline, raw_ostream &warnings) {
  const load::Package &package = frontend.getPackage();
  const Guidance &guidance = *session.guidance;
  if (pipeline.optLevel >= 3 && !package.isStandard)
    pipeline.defaultScheduleBits = session.target.getVectorBits();
  profile = guidance.findProfile(package);
  if (profile)
    markHotCalls(module, *profile);

  // The main package of a test is not the one that the files mean.
  if (package.isTestMain())
    return;
  for (const Guidance::Scheduled &function : guidance.findScheduled(package)) {
    if (markScheduled(module, function.name))
      pipeline.schedules.script = *guidance.script;
    else if (!StringRef(function.name).contains('['))
      warnings << function.place << ": warning: there is no function "
               << function.name << '\n';
  }

  const tuning::PackageEntry *entry = guidance.findTuning(package.path);
  if (!entry)
    return;
  pipeline.inlineBudget = entry->inlineBudget;
  plan = tuning::Plan::match(*entry, tuning::findPlaces(frontend.getFiles()),
                             warnings);
  for (const tuning::Plan::Function &function : plan.functions) {
    markTuned(module, function);
    for (auto [place, loop] :
         llvm::zip_equal(function.place.loops, function.loops))
      if (loop && !loop->tile.empty())
        pipeline.schedules.tilings.push_back(describeTiling(place, loop->tile));
  }
}

void Advice::give(llvm::Module &module) const {
  plan.addLoopHints(module);
  if (profile)
    profile::annotate(module, *profile);
}

} // namespace gomlir::driver
