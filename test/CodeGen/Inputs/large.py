"""Prints a program that is too large for one object."""

COUNT = 1500

print("package main\n\nvar table = [2]int{0, 1}\n")
for number in range(COUNT):
    checks = " + ".join(["table[i-1]"] * 16)
    print(f"func step{number}(i int) int {{ add := func() int {{ return table[i] }}; return add() + {checks} }}")
print(f"\nvar steps = []func(int) int{{{', '.join(f'step{number}' for number in range(COUNT))}}}\n")
print("func main() {\n\tsum := 0\n\tfor _, step := range steps {\n\t\tsum += step(1)\n\t}")
print(f'\tprintln("sum", sum)\n\tsteps[{COUNT - 1}](0)\n}}')
