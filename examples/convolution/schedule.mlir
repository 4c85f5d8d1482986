transform.named_sequence @main.convolve(%f: !transform.any_op {transform.readonly}) {
  %o, %y, %x, %c, %dy, %dx = transform.go.raise %f

  // Sixteen pixels of four channels share their loads, and stay in registers.
  %channel, %row, %pixel = transform.go.tile %o, %y, %x by [4, 1, 16]
  transform.go.interchange %y, %o, %x, %row, %c, %dy, %dx, %channel, %pixel
  transform.go.unroll %channel
  transform.go.vectorize %pixel
  transform.go.pack "out" in %row
  transform.yield
}
