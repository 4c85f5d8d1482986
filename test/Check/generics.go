// RUN: check-errors %s
// Type parameters and instantiation.

package p

type list[T any] []T
type set[K comparable] = map[K]bool
type number interface{ ~int | ~float64 }
type celsius float64

func sum[T number](values ...T) (total T) {
	for _, v := range values {
		total += v * 2
	}
	return
}

func local[T any]() any {
	type pair[U any] struct {
		t T
		u U
	}
	var _ T = pair[int]{}.t
	return pair[T]{}
}

var (
	_ map[any]bool = set[any]{}
	_ celsius      = sum[celsius]()

	_ list           // ERROR "cannot use generic type list without instantiation"
	_ list[int, int] // ERROR "too many type arguments for list: have 2, want 1"
	_ celsius[int]   // ERROR "celsius is not a generic type"
	_ set[func()]    // ERROR "does not satisfy comparable"

	_ = sum[string] // ERROR "string does not satisfy number"
	_ = sum         // ERROR "cannot use generic function sum without instantiation"
	_ = (sum)(1)    // ERROR "without instantiation"
)

type _[T any] T   // ERROR "right-hand side of a type definition"
type _[T any] = T // ERROR "of an alias"

func _[T any, U T]()   {} // ERROR "type parameter as constraint"
func bodiless[T any]() // ERROR "generic function is missing function body"

func _[T any, N number](t T, n N) {
	_ = t == t // ERROR "cannot be compared"
	_ = n % 2  // ERROR "operator % not defined"
	_ = n + .5 // ERROR "as N value"
	t = nil    // ERROR "cannot use nil as T value"
}
