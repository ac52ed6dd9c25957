package author

import "context"

func (v *verifier) checkChecker(context.Context) error { return nil }
