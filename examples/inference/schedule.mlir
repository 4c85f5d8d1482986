transform.named_sequence @main.forward(%f: !transform.any_op {transform.readonly}) {
  %b, %o, %i = transform.go.raise %f
  %rows, %outputs, %terms = transform.go.tile %b, %o, %i by [256, 16, 256]
  %row = transform.go.tile %rows by [4]
  transform.go.interchange %b, %i, %o, %rows, %terms, %row, %outputs
  transform.go.unroll %row
  transform.go.vectorize %outputs
  transform.go.pack "y" in %rows
  // The copy is transposed, so that sixteen outputs load as a vector.
  transform.go.pack "weights" in %o
  transform.go.parallel %b
  transform.yield
}
