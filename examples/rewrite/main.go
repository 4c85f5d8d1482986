// This program deadlocks, since it sends before anything receives.
package main

func main() {
	results := make(chan string)
	results <- "done"
	println(<-results)
}
