package harness

// NextTest waits to hear which test to run, and reports whether there is one more.
func NextTest() (name, subtest string, more bool) {
	if receive(); len(in) > 0 {
		limit, name, subtest, more = Int64(), String(), String(), true
	}
	setSeed([]byte(name))
	Start()
	return name, subtest, more
}

// Report tells how a test went, or which tests there are.
func Report(result string) {
	Begin('A')
	PutString(result)
	Send()
}
