include "dialects/GoRT/IR/GoRTDialect.td"

include "dialects/GoRT/IR/ChanOps.td"
include "dialects/GoRT/IR/MapOps.td"
include "dialects/GoRT/IR/PanicOps.td"
include "dialects/GoRT/IR/PrintOps.td"
include "dialects/GoRT/IR/StringOps.td"
include "dialects/GoRT/IR/ValueOps.td"
