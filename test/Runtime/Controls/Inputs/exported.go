// Prints a program that uses each exported name of the given packages, with the
// type or value that it has in the installed Go.
package main

import (
	"fmt"
	"go/importer"
	"go/types"
	"log"
	"os"
)

func spell(t types.Type) string {
	return types.TypeString(t, (*types.Package).Name)
}

func use(expression string, t types.Type) {
	fmt.Printf("\tuse[%s](%s)\n", spell(t), expression)
}

func useMembers(name string, named *types.Named) {
	fmt.Printf("\tuse(new(%s))\n", name)
	if structure, ok := named.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				use("new("+name+")."+field.Name(), field.Type())
			}
		}
	}
	receiver, methods := "new("+name+")", types.NewMethodSet(types.NewPointer(named))
	if types.IsInterface(named) {
		receiver, methods = "(*"+receiver+")", types.NewMethodSet(named)
	}
	for method := range methods.Methods() {
		if method.Obj().Exported() {
			use(receiver+"."+method.Obj().Name(), method.Type())
		}
	}
}

func useObject(object types.Object) {
	name := object.Pkg().Name() + "." + object.Name()
	switch object := object.(type) {
	case *types.TypeName:
		useMembers(name, object.Type().(*types.Named))
	case *types.Const:
		fmt.Printf("\tuse(map[bool]int{false: 0, %s == %s: 1})\n", name, object.Val().ExactString())
	case *types.Func:
		var arguments []types.Type
		list := ""
		for range object.Signature().TypeParams().TypeParams() {
			arguments, list = append(arguments, types.Typ[types.Int]), list+"int,"
		}
		if list == "" {
			use(name, object.Type())
		} else if instance, err := types.Instantiate(nil, object.Type(), arguments, true); err != nil {
			log.Fatal(err)
		} else {
			use(name+"["+list+"]", instance)
		}
	default:
		use(name, object.Type())
	}
}

func main() {
	fmt.Print("package main\n\nimport (\n\t\"os\"\n\t\"time\"\n\t\"unsafe\"\n")
	for _, path := range os.Args[1:] {
		fmt.Printf("\t%q\n", path)
	}
	fmt.Print(")\n\nvar Sink any\n\n//go:noinline\nfunc use[T any](value T) { Sink = value }\n\nfunc main() {\n")
	for _, path := range os.Args[1:] {
		imported, err := importer.Default().Import(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, name := range imported.Scope().Names() {
			if object := imported.Scope().Lookup(name); object.Exported() {
				useObject(object)
			}
		}
	}
	fmt.Println("}")
}
