gomlir_library(GomlirLoad
  Environment.cpp
  GoList.cpp
  Load.cpp
  Package.cpp
  Selection.cpp
  PCH support
  LINK GomlirSyntax)
