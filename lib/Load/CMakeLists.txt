gomlir_library(GomlirLoad
  Environment.cpp
  GoList.cpp
  Load.cpp
  Package.cpp
  Selection.cpp
  TestVariants.cpp
  PCH support
  LINK GomlirCache GomlirSyntax)
