gomlir_library(GomlirFrontend
  Embed.cpp
  Frontend.cpp
  PCH support
  LINK GomlirCheck GomlirLoad)

gomlir_library(GomlirImport
  Import.cpp
  PCH mlir
  LINK GomlirFrontend GomlirIRGen)
