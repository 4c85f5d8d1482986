gomlir_library(GomlirCompilation
  Compilation.cpp
  PCH mlir
  LINK GomlirCodeGen GomlirImport GomlirPipeline MLIRParser)

gomlir_library(GomlirStartup
  Startup.cpp
  PCH llvm
  LINK GomlirCodeGen)

gomlir_library(GomlirDriver
  BuildCommands.cpp
  Builder.cpp
  CompileCommand.cpp
  Driver.cpp
  Flags.cpp
  InfoCommands.cpp
  PackageJob.cpp
  Program.cpp
  Session.cpp
  TestCommand.cpp
  PCH support
  LINK GomlirCompilation GomlirLink GomlirStartup)
set_source_files_properties(InfoCommands.cpp PROPERTIES COMPILE_DEFINITIONS GOMLIR_VERSION="${PROJECT_VERSION}")
