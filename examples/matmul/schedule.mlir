// Each sum still takes its terms in the order of the source.
transform.named_sequence @main.multiply(%f: !transform.any_op {transform.readonly}) {
  %i, %j, %k = transform.go.raise %f

  // A block of a stays in the second cache, and a panel of b in the first.
  %rows, %columns, %terms = transform.go.tile %i, %j, %k by [256, 16, 256]
  %row = transform.go.tile %rows by [4]
  transform.go.interchange %k, %i, %j, %rows, %terms, %row, %columns

  // Four rows of sixteen sums stay in registers.
  transform.go.unroll %row
  transform.go.vectorize %columns
  transform.go.pack "c" in %rows
  transform.go.pack "b" in %j
  transform.yield
}
