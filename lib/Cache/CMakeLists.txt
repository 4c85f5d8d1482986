gomlir_library(GomlirCache
  Cache.cpp
  Digest.cpp
  ExportData.cpp
  PCH support
  LINK GomlirSupport)
