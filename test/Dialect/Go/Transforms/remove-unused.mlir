// RUN: go-opt %s --go-remove-unused | FileCheck %s --implicit-check-not=@unused

go.func @unused_declaration()
go.global internal @unused_variable : !go.func<()> = @unused_cycle
go.func shared @unused_cycle() {
  %0 = go.address_of @unused_variable : !go.ptr<!go.func<()>>
  go.return
}

// CHECK: go.func @copy() loc
go.func imported @copy() {
  go.call @unused_declaration() : () -> ()
  go.return
}

// CHECK: go.func internal @in_variable()
go.func internal @in_variable() {
  go.call @copy() : () -> ()
  go.return
}
go.global @variable : !go.func<()> = @in_variable

// CHECK: go.func shared @method(
go.func shared @method(%p: !go.ptr<!go.struct<>>) {
  go.return
}
go.method_set retained !go.struct<> [#go.binding<<M: !go.func<()>>, @method>]

// CHECK: go.func retained @promised()
go.func retained @promised() {
  go.return
}
