package show

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/fatih/color"

	"example.com/etude/grader/text"
)

// Speeds are in frames a second.
const (
	slowest, fastest = 1, 1024
	ticksPerSecond   = 32 // past this, a tick plays several frames
)

// Speed returns one at which the replay takes some twenty seconds at most.
func (r *Replay) Speed() int {
	speed := 4
	for speed < fastest && len(r.Frames) > 20*speed {
		speed *= 2
	}
	return speed
}

// Play plays the replay on the terminal, until the student quits.
func (r *Replay) Play(ctx context.Context) error {
	_, err := tea.NewProgram(player{Replay: r, speed: r.Speed(), width: 80, height: 24}, tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
	return cmp.Or(ctx.Err(), err)
}

type player struct {
	*Replay
	frame, speed  int
	paused        bool
	width, height int
	// turn tells the tick that is awaited from those that a key has overtaken.
	turn tick
}

type tick int

func (p player) Init() tea.Cmd { return p.next() }

func (p player) atEnd() bool { return p.frame == len(p.Frames)-1 }

func (p player) next() tea.Cmd {
	if p.paused || p.atEnd() {
		return nil
	}
	return tea.Tick(time.Second/time.Duration(min(p.speed, ticksPerSecond)), func(time.Time) tea.Msg { return p.turn })
}

func (p player) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		p.width, p.height = cmp.Or(message.Width, p.width), cmp.Or(message.Height, p.height)
		return p, nil
	case tick:
		if message != p.turn {
			return p, nil
		}
		p.frame += max(1, p.speed/ticksPerSecond)
	case tea.KeyPressMsg:
		switch message.String() {
		case "q", "esc", "ctrl+c":
			return p, tea.Quit
		case "space":
			if p.paused = !p.paused; p.atEnd() {
				p.frame, p.paused = 0, false
			}
		case "right", "l":
			p.frame, p.paused = p.frame+1, true
		case "left", "h":
			p.frame, p.paused = p.frame-1, true
		case "home", "g":
			p.frame, p.paused = 0, true
		case "end", "G":
			p.frame = len(p.Frames)
		case "+", "=", "up":
			p.speed = min(fastest, p.speed*2)
		case "-", "down":
			p.speed = max(slowest, p.speed/2)
		}
	default:
		return p, nil
	}
	p.frame = max(0, min(p.frame, len(p.Frames)-1))
	p.turn++
	return p, p.next()
}

func (p player) View() tea.View {
	frame, state := p.Frames[p.frame], fmt.Sprintf("playing at %d a second", p.speed)
	said := p.caption(frame)
	if p.atEnd() {
		state, said = "the end", p.Summary+"\n"+said
	} else if p.paused {
		state = fmt.Sprintf("paused at %d a second", p.speed)
	}
	below := []string{"", said}
	if frame.Line >= 1 && frame.Line <= len(p.Source) {
		below[1] += "\n" + paint(ansi.Truncate("    "+strings.TrimSpace(p.Source[frame.Line-1]), p.width, "…"), color.Faint)
	} else {
		below[1] += "\n"
	}
	below = append(below,
		fmt.Sprintf("%s of %s, %s", text.Number(p.frame+1), text.Number(len(p.Frames)), state),
		paint("space pause  ←→ step  +- speed  q quit", color.Faint))
	below = strings.Split(ansi.Wrap(strings.Join(below, "\n"), p.width, ""), "\n")

	body, focus := p.body()
	room := max(1, p.height-len(below)-2)
	top := max(0, min(focus-room*2/3, len(body)-room))
	lines := slices.Concat([]string{p.heading(), ""}, body[top:min(len(body), top+room)], below)
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, p.width, "…")
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	return view
}

// body returns the lines of the picture or the tree, and the one to keep in sight.
func (p player) body() (lines []string, focus int) {
	focus = p.Frames[p.frame].Focus
	if p.Picture != nil {
		return strings.Split(p.PictureAt(p.frame).Paint(paintCell), "\n"), focus / p.Picture.Columns
	}
	// Only rows near the focus can be in sight, and there may be thousands.
	from := max(0, focus-p.height)
	for i, row := range p.Rows[from:min(len(p.Rows), focus+p.height+1)] {
		pointer := "  "
		if from+i == focus {
			pointer = "▶ "
		}
		if row.Begins <= p.frame {
			lines = append(lines, pointer+row.line(p.frame))
		}
	}
	return lines, focus - from
}
