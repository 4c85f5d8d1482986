gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name Conversion")

gomlir_library(GomlirConversion
  GoSSAToLLVM/Blocks.cpp
  GoSSAToLLVM/Calls.cpp
  GoSSAToLLVM/Checks.cpp
  GoSSAToLLVM/Data.cpp
  GoSSAToLLVM/GoSSAToLLVM.cpp
  GoSSAToLLVM/LandingPads.cpp
  GoSSAToLLVM/Lowerings.cpp
  GoSSAToLLVM/Memory.cpp
  GoSSAToLLVM/Scalars.cpp
  GoSSAToLLVM/Scopes.cpp
  GoSSAToLLVM/Symbols.cpp
  GoSSAToLLVM/Translation.cpp
  GoSSAToLLVM/Variables.cpp
  GoToGoRT/Chan.cpp
  GoToGoRT/Defer.cpp
  GoToGoRT/GoToGoRT.cpp
  GoToGoRT/Interface.cpp
  GoToGoRT/Map.cpp
  GoToGoRT/Slice.cpp
  GoToGoRT/String.cpp
  GoToGoRT/TypeSwitch.cpp
  GoToGoRT/Value.cpp
  GoToGoSSA/Arithmetic.cpp
  GoToGoSSA/Debug.cpp
  GoToGoSSA/DebugTypes.cpp
  GoToGoSSA/Function.cpp
  GoToGoSSA/GoToGoSSA.cpp
  GoToGoSSA/Memory.cpp
  GoToGoSSA/Slice.cpp
  Support/Arch.cpp
  Support/Bytes.cpp
  Support/Comparison.cpp
  Support/Descriptors.cpp
  Support/Emitter.cpp
  Support/InitialValues.cpp
  Support/Lowerings.cpp
  Support/Shapes.cpp
  Support/Slabs.cpp
  Support/StaticData.cpp
  Support/TypeNames.cpp
  PCH mlir
  LINK GomlirGo GomlirGoRT GomlirGoSSA GomlirSupport MLIRArithToLLVM MLIRControlFlowToLLVM MLIRLLVMCommonConversion
    MLIRLLVMDialect MLIRMathToLLVM MLIRPass MLIRTargetLLVMIRExport MLIRTransformUtils)
