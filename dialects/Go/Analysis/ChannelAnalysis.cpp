#include "dialects/Go/Analysis/ChannelAnalysis.h"

using namespace mlir;

namespace gomlir::go {

ChannelAnalysis::ChannelAnalysis(Operation *module, AnalysisManager &analyses)
    : ChannelAnalysis(module, analyses.getAnalysis<PointsToAnalysis>(),
                      analyses.getAnalysis<CallGraphAnalysis>()) {}

ChannelAnalysis::ChannelAnalysis(Operation *module,
                                 const PointsToAnalysis &pointsTo,
                                 const CallGraphAnalysis &graph) {
  DenseMap<Type, SmallVector<Operation *>> exposedByElement;
  module->walk([&](ChanMakeOp make) {
    indices[make] = channels.size();
    channels.push_back({make, {}, pointsTo.isExposed(make)});
    if (channels.back().hasUnknownUses)
      exposedByElement[elementType(make.getType())].push_back(make);
  });

  using enum ChannelUse::Kind;
  auto addUse = [&](Operation *op, ChannelUse::Kind kind, Value channel) {
    Referents referents = pointsTo.getReferents(channel);
    SetVector<Operation *> makes(llvm::from_range, referents.sites);
    if (referents.hasUnknown)
      makes.insert_range(exposedByElement[elementType(channel.getType())]);
    ArrayRef<Operation *> goroutines =
        graph.getGoroutines(op->getParentOfType<FuncOp>());
    for (Operation *make : makes)
      channels[indices.at(make)].uses.push_back(
          {kind, op, llvm::to_vector(goroutines)});
  };
  module->walk([&](Operation *op) {
    if (auto send = dyn_cast<ChanSendOp>(op))
      addUse(op, Send, send.getChan());
    else if (auto receive = dyn_cast<ChanRecvOp>(op))
      addUse(op, Receive, receive.getChan());
    else if (auto close = dyn_cast<ChanCloseOp>(op))
      addUse(op, Close, close.getChan());
    else if (auto select = dyn_cast<SelectOp>(op))
      for (auto [channel, sends] :
           llvm::zip(select.getChans(), select.getSends()))
        addUse(op, sends ? Send : Receive, channel);
  });
}

} // namespace gomlir::go
