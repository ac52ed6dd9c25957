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

	"example.com/etude/grader/pane"
	"example.com/etude/grader/text"
)

// Speeds are in frames a second.
const (
	slowest, fastest = 1, 1024
	ticksPerSecond   = 32 // past this, a tick plays several frames
)

// pan is how many columns a key moves long lines.
const pan = 16

// Speed returns one at which the replay takes some twenty seconds at most, or one with lines a minute.
func (r *Replay) Speed() int {
	speed, seconds := 4, 20
	if r.HasLines {
		speed, seconds = 2, 60
	}
	for speed < fastest && len(r.Frames) > seconds*speed {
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
	column        int // from which long lines are shown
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
		case ">", ".":
			p.column += pan
		case "<", ",":
			p.column = max(0, p.column-pan)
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
	frame, state := p.Frames[p.frame], fmt.Sprintf("playing at %d/s", p.speed)
	said := p.caption(frame)
	if p.atEnd() {
		state, said = "the end", p.Summary+"\n"+said
	} else if p.paused {
		state = fmt.Sprintf("paused at %d/s", p.speed)
	}
	below := strings.Split(ansi.Wrap(said, p.width, ""), "\n")
	if !p.atEnd() { // so that the panes keep their size
		below = []string{said}
	}
	below = pane.Fill(below, min(len(below), p.height/3))
	if legend := p.legend(true); legend != "" {
		below = slices.Insert(below, 0, legend)
	}
	below = append(below, fmt.Sprintf("%s of %s, %s  ", text.Number(p.frame+1), text.Number(len(p.Frames)), state)+
		paint("space pause  ←→ step  +- speed  <> pan  q quit", color.Faint))
	room := max(1, p.height-len(below)-3)
	lines := slices.Concat([]string{p.heading(), pane.Rule(p.width)}, pane.Fill(p.body(room), room), []string{pane.Rule(p.width)}, below)
	view := tea.NewView(pane.Join(lines, p.width))
	view.AltScreen = true
	return view
}

// body returns the panes. Each has the same place in every frame.
func (p player) body(height int) []string {
	frame := p.Frames[p.frame]
	if p.Picture != nil {
		picture := strings.Split(p.PictureAt(p.frame).Paint(paintCell), "\n")
		width := ansi.StringWidth(slices.MaxFunc(picture, func(a, b string) int { return ansi.StringWidth(a) - ansi.StringWidth(b) }))
		return pane.Beside(pane.Fill(around(picture, frame.Focus/p.Picture.Columns, height), height), p.sourcePane(p.frame, height, p.column), width+2)
	}
	hasTables, variables := len(p.Tables) > 0, 0
	if len(p.Variables) > 0 {
		variables = max(2, height/10)
	}
	source := min(len(p.Source), max(1, height-variables-1))
	if hasTables || p.hasTree() {
		source = min(source, max(1, (height-variables)*9/20))
	}
	lines := append(p.sourcePane(p.frame, source, p.column), pane.Rule(p.width))
	lines = append(lines, pane.Fill(p.variablePane(frame, p.width, variables), variables)...)
	switch rest := max(0, height-len(lines)); {
	case hasTables && p.hasTree():
		width := min(p.tableWidth, p.width/2)
		return append(lines, pane.Beside(pane.Fill(p.tablePane(frame, width, rest), rest), p.treePane(p.frame, rest, p.column), width)...)
	case hasTables:
		return append(lines, p.tablePane(frame, p.width, rest)...)
	case p.hasTree():
		return append(lines, p.treePane(p.frame, rest, p.column)...)
	}
	return lines
}
