gomlir_library(GomlirFrontend
  Embed.cpp
  Frontend.cpp
  PCH support
  LINK GomlirCheck GomlirLoad)
