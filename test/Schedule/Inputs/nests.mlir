transform.named_sequence @main.product(%f: !transform.any_op {transform.readonly}) {
  %i, %j, %k = transform.go.raise %f
  %rows, %columns, %terms = transform.go.tile %i, %j, %k by [32, 8, 64]
  %row = transform.go.tile %rows by [3]
  transform.go.interchange %i, %k, %j, %rows, %terms, %row, %columns
  transform.go.unroll %row
  transform.go.vectorize %columns
  transform.go.pack "c" in %rows
  transform.go.pack "b" in %j
  transform.go.pack "a" in %k
  transform.go.parallel %i
  transform.yield
}

transform.named_sequence @main.transpose(%f: !transform.any_op {transform.readonly}) {
  %i, %j = transform.go.raise %f
  %row, %column = transform.go.tile %i, %j by [8, 4]
  transform.go.vectorize %column
  transform.go.parallel %j
  transform.yield
}

transform.named_sequence @main.twoPasses(%f: !transform.any_op {transform.readonly}) {
  %i, %j, %i2, %j2 = transform.go.raise %f to 3
  transform.go.fuse %i, %i2
  transform.go.fuse %j, %j2
  transform.go.vectorize %j2 by 8
  transform.go.unroll %i2 by 2
  transform.yield
}

transform.named_sequence @main.choose(%f: !transform.any_op {transform.readonly}) {
  %i, %j = transform.go.raise %f
  transform.go.unroll %j by 3
  transform.yield
}

transform.named_sequence @main.clip(%f: !transform.any_op {transform.readonly}) {
  %i = transform.go.raise %f
  transform.go.vectorize %i by 4
  transform.yield
}

transform.named_sequence @main.stencil(%f: !transform.any_op {transform.readonly}) {
  %i, %j = transform.go.raise %f
  %row, %column = transform.go.tile %i, %j by [5, 7]
  transform.go.interchange %column, %row
  transform.go.unroll %row
  transform.yield
}

transform.named_sequence @main.triangle(%f: !transform.any_op {transform.readonly}) {
  %i, %j = transform.go.raise %f
  transform.go.unroll %j by 4
  transform.go.parallel %i
  transform.yield
}

transform.named_sequence @main.norms(%f: !transform.any_op {transform.readonly}) {
  %j, %i = transform.go.raise %f
  transform.go.vectorize %j by 8
  transform.yield
}
