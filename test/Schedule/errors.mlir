// RUN: go-opt %s --split-input-file --verify-diagnostics

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{must not end before it begins}}
  %i = transform.go.raise %f from 2 to 1
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{needs a size, and a result or none, for each loop}}
  %i = transform.go.tile %f by [2, 2]
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{is positive}}
  %i = transform.go.tile %f by [0]
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{needs at least two loops}}
  transform.go.interchange %f
}

// -----

transform.sequence failures(propagate) {
^bb0(%f: !transform.any_op):
  // expected-error @below {{is positive}}
  transform.go.unroll %f by 0
}
