package runtime

import _ "unsafe" // for go:linkname

// These point into the running goroutine's record.

//go:linkname fipsIndicator gort_fips_indicator
func fipsIndicator() *uint8

//go:linkname fipsBypass gort_fips_bypass
func fipsBypass() *bool

//go:linkname fips_getIndicator crypto/internal/fips140.getIndicator
func fips_getIndicator() uint8 { return *fipsIndicator() }

//go:linkname fips_setIndicator crypto/internal/fips140.setIndicator
func fips_setIndicator(indicator uint8) { *fipsIndicator() = indicator }

//go:linkname fips_isBypassed crypto/fips140.isBypassed
func fips_isBypassed() bool { return *fipsBypass() }

//go:linkname fips_setBypass crypto/fips140.setBypass
func fips_setBypass() { *fipsBypass() = true }

//go:linkname fips_unsetBypass crypto/fips140.unsetBypass
func fips_unsetBypass() { *fipsBypass() = false }

// Package subtle calls these two only if sys.DITSupported, which is never set.

//go:linkname subtle_setDITEnabled crypto/subtle.setDITEnabled
func subtle_setDITEnabled() bool { panic("data-independent timing is not supported") }

//go:linkname subtle_setDITDisabled crypto/subtle.setDITDisabled
func subtle_setDITDisabled() { panic("data-independent timing is not supported") }
