module example.com/etude

go 1.26.0

ignore (
	./exercises
	./reference
)
