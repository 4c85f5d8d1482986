gomlir_library(GomlirAssembly
  Amd64.cpp
  Arm64.cpp
  Assembler.cpp
  GoObject.cpp
  Header.cpp
  Riscv64.cpp
  Unit.cpp
  PCH support
  LINK GomlirCheck GomlirLoad)
