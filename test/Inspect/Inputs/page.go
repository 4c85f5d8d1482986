package main

func twice(x int) int { return x + x }

func show(values []int) int {
	// </script><b>comment</b><!-- <script> &amp; {{scripts}}
	println("</script><img src=x onerror=\"document.title='run'\">é\xff")
	println(`raw
</style><i>lines</i>`)
	sum := 0
	for _, value := range values {
		if value > 3 {
			sum += twice(value) * 77
			println(sum)
		}
	}
	return sum
}

func main() { println(show([]int{4})) }
