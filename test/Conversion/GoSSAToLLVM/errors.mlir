// RUN: go-opt %s --convert-gossa-to-llvm --verify-diagnostics

// expected-note @below {{the other definition}}
gossa.global @first size 1 align 1 = ""
// expected-error @below {{symbol "first" is defined twice}}
gossa.global @second size 1 align 1 = "" {link_name = "first"}
