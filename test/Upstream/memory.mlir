// RUN: go-opt %s --sroa --mlir-print-debuginfo=false | FileCheck %s --check-prefix=SROA
// RUN: go-opt %s --mem2reg --mlir-print-debuginfo=false | FileCheck %s --check-prefix=MEM2REG

// SROA-LABEL: @record(
// SROA-DAG:     go.alloc "r.A" : *int
// SROA-DAG:     go.alloc "r.B" : *string
// SROA-NOT:     go.field_addr
go.func @record(%value: struct{A: int, B: string}) -> int attributes {structured} {
  %r = go.alloc "r" : *struct{A: int, B: string}
  go.store %value, %r : *struct{A: int, B: string}
  %a = go.field_addr %r[A] : *struct{A: int, B: string}
  %0 = go.load %a : *int
  go.return %0 : int
}

// MEM2REG-LABEL: @straight(
// MEM2REG-NEXT:    go.return %n
go.func @straight(%n: int) -> int attributes {structured} {
  %x = go.alloc "x" : *int
  go.store %n, %x : *int
  %0 = go.load %x : *int
  go.return %0 : int
}

// MEM2REG-LABEL: @joined(
// MEM2REG:       ^{{.*}}(%x: !go.int):
// MEM2REG-NEXT:    go.return %x
go.func @joined(%c: bool, %m: int, %n: int) -> int {
  %x = go.alloc "x" : *int
  go.store %m, %x : *int
  cf.cond_br %c, ^then, ^end
^then:
  go.store %n, %x : *int
  cf.br ^end
^end:
  %0 = go.load %x : *int
  go.return %0 : int
}

// MEM2REG-LABEL: @read_after_recovery(
// MEM2REG:         go.alloc
go.func @read_after_recovery(%n: int) -> int {
  %x = go.alloc "x" : *int
  go.store %n, %x : *int
  %frame = go.defer.frame
  go.defer.enter %frame keeps %x : *int body ^body recovered ^done
^body:
  cf.br ^done
^done:
  go.defer.run %frame
  %0 = go.load %x : *int
  go.return %0 : int
}
