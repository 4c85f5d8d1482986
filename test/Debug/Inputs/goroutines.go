package main

import "runtime"

func worker(id int, started chan<- bool, jobs <-chan int) {
	started <- true
	for job := range jobs {
		println(id, job)
	}
}

func spin(rounds chan int) {
	for round := range rounds {
		rounds <- round + 1
	}
}

// Each round lets the goroutine go on on another thread.
func relay(rounds chan int) int {
	round := 0
	for range 2000 {
		rounds <- round
		runtime.Gosched()
		round = <-rounds
	}
	return round
}

func main() {
	started, jobs, rounds := make(chan bool), make(chan int), make(chan int)
	go worker(41, started, jobs)
	<-started
	go spin(rounds)
	for range 3 {
		go func() {
			for {
				runtime.Gosched()
			}
		}()
	}
	total := relay(rounds) // relays
	total += relay(rounds)
	total += relay(rounds)
	total += relay(rounds)
	println(total)
}
