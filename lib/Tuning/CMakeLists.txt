gomlir_library(GomlirTuning
  File.cpp
  Places.cpp
  Plan.cpp
  Space.cpp
  PCH llvm
  LINK GomlirProfile GomlirSyntax)
