gomlir_library(GomlirIRGen
  Assembly.cpp
  Assignments.cpp
  Builtins.cpp
  Calls.cpp
  Captures.cpp
  Conversions.cpp
  Embed.cpp
  Emitter.cpp
  Expressions.cpp
  Function.cpp
  Initialization.cpp
  Intrinsics.cpp
  Literals.cpp
  Loops.cpp
  MethodSets.cpp
  Module.cpp
  Names.cpp
  Operators.cpp
  Order.cpp
  RangeFunc.cpp
  Statements.cpp
  StaticData.cpp
  Switches.cpp
  Types.cpp
  Wrappers.cpp
  PCH mlir
  LINK GomlirAssembly GomlirCheck GomlirGo)
