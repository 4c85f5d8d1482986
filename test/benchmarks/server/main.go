// A JSON server for wrk. It prints its address, and then prices the orders that
// are posted to it against a catalogue, which is its live heap.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

type Product struct {
	Name  string   `json:"name"`
	Cents int      `json:"cents"`
	Tags  []string `json:"tags"`
}

type Item struct {
	ID       int      `json:"id"`
	Quantity int      `json:"quantity"`
	Product  *Product `json:"product,omitempty"`
}

type Order struct {
	Customer string `json:"customer"`
	Items    []Item `json:"items"`
	Cents    int    `json:"cents"`
}

type catalogue map[int]*Product

func (c catalogue) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var order Order
	if err := json.NewDecoder(r.Body).Decode(&order); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for i := range order.Items {
		item := &order.Items[i]
		if item.Product = c[item.ID]; item.Product == nil {
			http.NotFound(w, r)
			return
		}
		order.Cents += item.Quantity * item.Product.Cents
	}
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(order)
}

func main() {
	products := make(catalogue)
	for id := range 100_000 {
		products[id] = &Product{fmt.Sprint("product ", id), 100 + id%900, []string{"new", fmt.Sprint("shelf ", id%50)}}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr())

	mux := http.NewServeMux()
	mux.Handle("POST /orders", products)
	server := http.Server{Handler: mux, ReadTimeout: time.Minute, WriteTimeout: time.Minute}
	log.Fatal(server.Serve(listener))
}
