gomlir_library(GomlirLoad
  Environment.cpp
  GoList.cpp
  Load.cpp
  LoadFiles.cpp
  LoadVersions.cpp
  Overlay.cpp
  Package.cpp
  Rehearsal.cpp
  Selection.cpp
  TestVariants.cpp
  PCH support
  LINK GomlirCache GomlirSyntax)
