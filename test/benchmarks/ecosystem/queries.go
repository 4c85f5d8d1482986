// Fills and queries a database in memory, with the one SQLite driver that is linked in.
package main

import (
	"database/sql"
	"fmt"
	"log"
)

const (
	customers = 5000
	orders    = 150000
)

var queries = []string{
	`create index by_customer on orders(customer, day)`,
	`select c.city, count(*), sum(o.cents) from orders o join customers c on c.id = o.customer
	 group by c.city order by 3 desc limit 3`,
	`select count(*), max(note) from orders where note like '%7%3%'`,
	`select customer, max(running) from
	 (select customer, sum(cents) over (partition by customer order by day, id) as running from orders)
	 group by customer order by 2 desc limit 3`,
	`update orders set cents = cents + length(note) where day % 3 = 0`,
	`select id, cents from orders order by note desc, cents, id limit 3 offset 100000`,
	`with recursive n(i) as (select 1 union all select i + 1 from n where i < 500000) select sum(i * i % 97) from n`,
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func fill(tx *sql.Tx) {
	must(tx.Exec(`create table customers(id integer primary key, city text);
		create table orders(id integer primary key, customer integer, day integer, cents integer, note text)`))
	insert := must(tx.Prepare(`insert into customers values (?, ?)`))
	for id := range customers {
		must(insert.Exec(id, fmt.Sprint("city ", id%83)))
	}
	insert = must(tx.Prepare(`insert into orders values (?, ?, ?, ?, ?)`))
	seed := 1
	for id := range orders {
		seed = seed * 48271 % 2147483647
		must(insert.Exec(id, seed%customers, seed%365, seed%9973, fmt.Sprintf("order %x", seed)))
	}
}

func show(rows *sql.Rows) {
	values := make([]any, len(must(rows.Columns())))
	targets := make([]any, len(values))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		fmt.Println(must(values, rows.Scan(targets...))...)
	}
	must(0, rows.Err())
}

func main() {
	tx := must(must(sql.Open(sql.Drivers()[0], ":memory:")).Begin())
	fill(tx)
	for _, query := range queries {
		show(must(tx.Query(query)))
	}

	lookup := must(tx.Prepare(`select total(cents) from orders where customer = ? and day > ?`))
	sum := 0.0
	for i := range 10 * customers {
		var total float64
		must(0, lookup.QueryRow(i%customers, i%365).Scan(&total))
		sum += total
	}
	fmt.Println(sum)
}
