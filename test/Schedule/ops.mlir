// RUN: go-opt %s --mlir-print-debuginfo=false | go-opt --mlir-print-debuginfo=false | FileCheck %s

module attributes {transform.with_named_sequence} {
  // CHECK: @main.f(%[[F:.*]]: !transform.any_op
  transform.named_sequence @main.f(%f: !transform.any_op {transform.readonly}) {
    // CHECK: %[[NEST:.*]]:2 = transform.go.raise %[[F]]{{$}}
    %i, %j = transform.go.raise %f
    // CHECK: %[[PAIR:.*]]:2 = transform.go.raise %[[F]] from 3 to 4
    %first, %second = transform.go.raise %f from 3 to 4
    // CHECK: %[[POINTS:.*]]:2 = transform.go.tile %[[NEST]]#0, %[[NEST]]#1 by [4, 8]
    %row, %column = transform.go.tile %i, %j by [4, 8]
    // CHECK: transform.go.interchange %[[NEST]]#1, %[[NEST]]#0
    transform.go.interchange %j, %i
    // CHECK: transform.go.fuse %[[PAIR]]#0, %[[PAIR]]#1
    transform.go.fuse %first, %second
    // CHECK: transform.go.unroll %[[POINTS]]#0{{$}}
    transform.go.unroll %row
    // CHECK: transform.go.vectorize %[[POINTS]]#1 by 4
    transform.go.vectorize %column by 4
    // CHECK: transform.go.pack "a" in %[[NEST]]#0
    transform.go.pack "a" in %i
    // CHECK: transform.go.parallel %[[NEST]]#1
    transform.go.parallel %j
    transform.yield
  }
}
