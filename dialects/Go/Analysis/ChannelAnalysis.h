// Which goroutines send, receive and close on each channel.

#ifndef GOMLIR_DIALECTS_GO_ANALYSIS_CHANNELANALYSIS_H
#define GOMLIR_DIALECTS_GO_ANALYSIS_CHANNELANALYSIS_H

#include "dialects/Go/Analysis/CallGraphAnalysis.h"

namespace gomlir::go {

struct ChannelUse {
  enum class Kind : uint8_t { Send, Receive, Close };

  Kind kind;
  /// A `go.select` has a use for each of its cases.
  mlir::Operation *op;
  /// As `CallGraphAnalysis::getGoroutines` gives them.
  llvm::SmallVector<mlir::Operation *> goroutines;
};

/// The channels that one `go.chan.make` makes.
struct ChannelInfo {
  ChanMakeOp make;
  /// All ops of the module that may use them, in order.
  llvm::SmallVector<ChannelUse> uses;
  /// Whether outside code may use them too.
  bool hasUnknownUses = false;
};

class ChannelAnalysis {
public:
  ChannelAnalysis(mlir::Operation *module, mlir::AnalysisManager &analyses);
  ChannelAnalysis(mlir::Operation *module, const PointsToAnalysis &pointsTo,
                  const CallGraphAnalysis &graph);

  /// In the order of the module.
  llvm::ArrayRef<ChannelInfo> getChannels() const { return channels; }
  /// `make` must be in the module.
  const ChannelInfo &getChannel(ChanMakeOp make) const {
    return channels[indices.at(make)];
  }

private:
  llvm::SmallVector<ChannelInfo, 0> channels;
  llvm::DenseMap<mlir::Operation *, unsigned> indices;
};

} // namespace gomlir::go

#endif // GOMLIR_DIALECTS_GO_ANALYSIS_CHANNELANALYSIS_H
