// Package sig has the functions whose machine code tells gc's tools which
// cryptography a program uses. Here they do nothing.
package sig

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
