# Only ICU's table of character categories is used, which needs no data file.
find_library(ICU_COMMON libicuuc.a REQUIRED)

gomlir_library(GomlirSupport
  Diagnostics.cpp
  Error.cpp
  Files.cpp
  Interrupt.cpp
  Name.cpp
  Process.cpp
  Quote.cpp
  SourceManager.cpp
  Thread.cpp
  Unicode.cpp
  PCH support
  LINK LLVMSupport ${ICU_COMMON})
