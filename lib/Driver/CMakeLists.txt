gomlir_library(GomlirCompilation
  Advice.cpp
  Compilation.cpp
  Guidance.cpp
  Remarks.cpp
  TuningSpace.cpp
  VetPackage.cpp
  PCH mlir
  LINK GomlirImport GomlirObjects GomlirPipeline GomlirTuning MLIRParser)

gomlir_library(GomlirObjects
  Levels.cpp
  LinkCommand.cpp
  Objects.cpp
  Startup.cpp
  PCH llvm
  LINK GomlirCodeGen GomlirLTO GomlirLink)

gomlir_library(GomlirPackageRecord
  PackageRecord.cpp
  PCH llvm
  LINK LLVMBitReader LLVMObject LLVMTransformUtils)

# Debian's builds of one LLVM release differ in the date of their files.
file(TIMESTAMP ${LLVM_CMAKE_DIR}/LLVMConfig.cmake llvm_date UTC)
add_custom_command(OUTPUT CodeGeneratorId.cpp DEPENDS GomlirCodeGen CodeGeneratorId.cmake
  COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:GomlirCodeGen> -DLLVM_BUILD=${LLVM_PACKAGE_VERSION}-${llvm_date}
    -DOUTPUT=CodeGeneratorId.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/CodeGeneratorId.cmake)
gomlir_library(GomlirCodeGeneratorId ${CMAKE_CURRENT_BINARY_DIR}/CodeGeneratorId.cpp)

gomlir_library(GomlirDriver
  Build.cpp
  BuildCommands.cpp
  BuildInfo.cpp
  Builder.cpp
  Cgo.cpp
  CompileCommand.cpp
  Crash.cpp
  Driver.cpp
  Flags.cpp
  InfoCommands.cpp
  Inspection.cpp
  NativeLink.cpp
  PackageJob.cpp
  PackageObjects.cpp
  PassFlags.cpp
  Program.cpp
  Sanitizers.cpp
  SeparateCompilation.cpp
  Session.cpp
  TestCache.cpp
  TestCommand.cpp
  TestOptions.cpp
  TestReport.cpp
  ToolFlags.cpp
  TuneCommand.cpp
  Variants.cpp
  VetCommand.cpp
  PCH support
  LINK GomlirCgo GomlirCodeGeneratorId GomlirCompilation GomlirInspect GomlirLink GomlirPackageRecord)
set_source_files_properties(InfoCommands.cpp PROPERTIES COMPILE_DEFINITIONS GOMLIR_VERSION="${PROJECT_VERSION}")
