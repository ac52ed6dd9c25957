package watch

import (
	"context"
	"io"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestTheScreenQuitsIfItsSessionHasEndedAlready(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	ended := make(mailbox)
	close(ended)
	if _, err := tea.NewProgram(&model{latest: ended}, tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard)).Run(); err != nil {
		t.Error(err)
	}
}
