package runtime

import _ "unsafe" // for go:linkname

//go:linkname defaultGODEBUG go_build_godebug
var defaultGODEBUG string

var godebug struct {
	lock mutex
	// current is the variable's value, once the program has changed it.
	current   string
	isChanged bool
	// update tells package internal/godebug.
	update func(defaults, current string)
	// newCounter returns the function that counts uses of an old behaviour.
	newCounter func(name string) func()
}

func currentGODEBUG() string {
	if godebug.isChanged {
		return godebug.current
	}
	return gogetenv("GODEBUG")
}

//go:linkname showLabels gort_show_labels
func showLabels(shows bool)

//go:linkname ignoresCPULimit gort_ignores_cpu_limit
func ignoresCPULimit() bool

// findSetting returns the present value of a setting, or "".
func findSetting(name string) (value string) {
	// The last mention wins.
	for _, list := range [...]string{defaultGODEBUG, currentGODEBUG()} {
		for start, end := 0, 0; start < len(list); start = end + 1 {
			for end = start; end < len(list) && list[end] != ','; {
				end++
			}
			item := list[start:end]
			if len(item) > len(name) && item[len(name)] == '=' && item[:len(name)] == name {
				value = item[len(name)+1:]
			}
		}
	}
	return value
}

// publishGODEBUG applies the settings that follow os.Setenv.
func publishGODEBUG() {
	setting := findSetting("asynctimerchan")
	asyncTimerChannels.Store(setting != "" && setting != "0")
	allowsNilPanic.Store(findSetting("panicnil") == "1")
	showLabels(findSetting("tracebacklabels") == "1")
	reportsFailedGuards.Store(findSetting("scheduleguards") == "1")
	if godebug.update != nil {
		godebug.update(defaultGODEBUG, currentGODEBUG())
	}
}

//go:linkname godebug_setUpdate internal/godebug.setUpdate
func godebug_setUpdate(update func(defaults, current string)) {
	lock(&godebug.lock)
	defer unlock(&godebug.lock)
	godebug.update = update
	publishGODEBUG()
}

//go:linkname godebug_setNewIncNonDefault internal/godebug.setNewIncNonDefault
func godebug_setNewIncNonDefault(newCounter func(string) func()) {
	godebug.newCounter = newCounter
	if ignoresCPULimit() {
		countNonDefault("containermaxprocs")
	}
	if findSetting("updatemaxprocs") == "0" {
		countNonDefault("updatemaxprocs")
	}
}

// countNonDefault records that a setting has changed the program's behaviour.
func countNonDefault(name string) {
	if godebug.newCounter != nil {
		godebug.newCounter(name)()
	}
}

//go:linkname syscall_setenv syscall.runtimeSetenv
func syscall_setenv(name, value string) {
	changeEnvironmentOfC(&libcSetenv, name, value)
	noteSetenv(name, value)
}

func noteSetenv(name, value string) {
	if name != "GODEBUG" {
		return
	}
	lock(&godebug.lock)
	defer unlock(&godebug.lock)
	godebug.current, godebug.isChanged = value, true
	publishGODEBUG()
}

//go:linkname syscall_unsetenv syscall.runtimeUnsetenv
func syscall_unsetenv(name string) {
	changeEnvironmentOfC(&libcUnsetenv, name, "")
	noteSetenv(name, "")
}

//go:linkname syscall_clearenv syscall.runtimeClearenv
func syscall_clearenv(map[string]int) {
	changeEnvironmentOfC(&libcClearenv, "", "")
	noteSetenv("GODEBUG", "")
}
