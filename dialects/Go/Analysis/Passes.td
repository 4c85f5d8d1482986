// Passes that change nothing. Those that print do so on standard error. See
// docs/analyses.md and docs/concurrency.md.

include "mlir/Pass/PassBase.td"

class Go_AnalysisPass<string name, string text>
    : Pass<name, "::mlir::ModuleOp"> {
  let summary = text;
  let dependentDialects = ["::gomlir::go::GoDialect"];
}

def PrintCallGraph : Go_AnalysisPass<"go-print-call-graph",
    "Print the callees of each call, through interfaces and closures">;

def PrintChannels : Go_AnalysisPass<"go-print-channels",
    "Print which goroutines send, receive and close on each channel">;

def PrintEscapes : Go_AnalysisPass<"go-print-escapes",
    "Print the storage that must be on the heap, and parameters that leak">;

def PrintMayBlock : Go_AnalysisPass<"go-print-may-block",
    "Print whether each function may block, and where">;

def PrintMayPanic : Go_AnalysisPass<"go-print-may-panic",
    "Print whether each function may panic, and where">;

def PrintPointsTo : Go_AnalysisPass<"go-print-points-to",
    "Print what each parameter and result may refer to">;

def PrintSyncCalls : Go_AnalysisPass<"go-print-sync-calls",
    "Print the calls of packages sync and context">;

def CheckConcurrency : Go_AnalysisPass<"go-check-concurrency",
    "Report goroutines that block for ever, and misused channels and mutexes"> {
  let description = [{
    Runs each function that synchronises, with its goroutines, under many
    schedules and guesses for what it cannot know. It reports as an error a
    goroutine that can block for ever, a send on or a close of a closed channel,
    and a mutex that is locked twice or in two orders. It expects IR in which
    nothing of packages sync, context and time has been inlined.
  }];
  let options = [
    Option<"effort", "effort", "unsigned", "1",
           "Multiplies the bounds on the runs of each function">];
}
