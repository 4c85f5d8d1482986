module gomlir/examples

go 1.26
