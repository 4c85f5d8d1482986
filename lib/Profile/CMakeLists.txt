find_package(ZLIB REQUIRED)

gomlir_library(GomlirProfile
  Annotate.cpp
  Branches.cpp
  Counts.cpp
  Pprof.cpp
  Profile.cpp
  PCH llvm
  LINK GomlirSupport LLVMAnalysis LLVMProfileData LLVMTransformUtils ZLIB::ZLIB)
