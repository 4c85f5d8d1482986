gomlir_library(GomlirReport
  Names.cpp
  Report.cpp
  Source.cpp
  PCH support
  LINK GomlirSyntax)

gomlir_library(GomlirReportMachine
  Machine.cpp
  PCH llvm
  LINK GomlirCodeGen GomlirReport)

gomlir_library(GomlirInspect
  PassWatcher.cpp
  PCH mlir
  LINK GomlirGo GomlirReportMachine MLIRPass)
