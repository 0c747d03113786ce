package document

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// chart is a trade-off between two rates, each from 0 to 1.
type chart struct {
	title, xLabel, yLabel string
	xMax, yMax            float64
	curves                []curve
}

type curve struct {
	name    string
	points  []point
	current []point // the setting in force, if it gives a point
}

type point struct {
	x, y  float64
	label string // the setting that gives it
}

// palette is Okabe and Ito's, which people with any colour vision tell apart.
var palette = []color.Color{
	color.RGBA{R: 0x00, G: 0x72, B: 0xb2, A: 0xff},
	color.RGBA{R: 0xd5, G: 0x5e, B: 0x00, A: 0xff},
}

// fingerprint identifies what the chart shows. The SVG's own bytes will not do,
// since processors round the layout differently.
func (c chart) fingerprint() string {
	return fmt.Sprintf("<!-- figures %.8x -->", sha256.Sum256(fmt.Append(nil, c)))
}

func (c chart) svg() ([]byte, error) {
	p := c.frame()
	for i, curve := range c.curves {
		ink := palette[i%len(palette)]
		line, dots, err := plotter.NewLinePoints(coordinates(curve.points))
		if err != nil {
			return nil, err
		}
		ring, err := plotter.NewScatter(coordinates(curve.current))
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = ink, 1.5
		dots.GlyphStyle = draw.GlyphStyle{Color: ink, Radius: 2, Shape: draw.CircleGlyph{}}
		ring.GlyphStyle = draw.GlyphStyle{Color: color.Black, Radius: 5.5, Shape: draw.RingGlyph{}}
		p.Add(line, dots, ring)
		if len(c.curves) > 1 {
			p.Legend.Add(curve.name, line, dots)
		}
	}
	labels, err := c.labels()
	if err != nil {
		return nil, err
	}
	p.Add(labels)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, c.xMax, 0, c.yMax

	const margin = 10
	canvas := vgsvg.New(440, 300)
	whole := draw.New(canvas)
	whole.FillPolygon(color.White, []vg.Point{{}, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}}) // for dark pages
	p.Draw(draw.Crop(whole, margin, -margin, margin, -margin))
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	return fmt.Appendln(out.Bytes(), c.fingerprint()), nil
}

// labels names the points that have room, the current ones first, on the side where
// their curve is not.
func (c chart) labels() (*plotter.Labels, error) {
	var wanted, placed []point
	var names []string
	rising := map[point]bool{}
	for _, curve := range c.curves {
		wanted = slices.Concat(curve.current, wanted, curve.points)
		for _, at := range slices.Concat(curve.current, curve.points) {
			rising[at] = slices.ContainsFunc(curve.points, func(next point) bool { return next.x > at.x && next.y > at.y })
		}
	}
	for _, at := range wanted {
		crowds := func(other point) bool {
			return math.Abs(at.x-other.x) < 0.09*c.xMax && math.Abs(at.y-other.y) < 0.06*c.yMax
		}
		if !slices.ContainsFunc(placed, crowds) {
			placed, names = append(placed, at), append(names, at.label)
		}
	}
	labels, err := plotter.NewLabels(plotter.XYLabels{XYs: coordinates(placed), Labels: names})
	if err != nil {
		return nil, err
	}
	labels.Offset.Y = 7
	for i, at := range placed {
		labels.TextStyle[i].Font = sans(9)
		if rising[at] {
			labels.TextStyle[i].XAlign = draw.XRight
		}
	}
	return labels, nil
}

func coordinates(points []point) (xys plotter.XYs) {
	for _, at := range points {
		xys = append(xys, plotter.XY{X: at.x, Y: at.y})
	}
	return xys
}

func (c chart) frame() *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = c.title, sans(12), 8
	p.Legend.TextStyle.Font, p.Legend.Padding, p.Legend.XOffs, p.Legend.YOffs = sans(10), 3, -18, 8
	p.X.Label.Text, p.Y.Label.Text = c.xLabel, c.yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding, axis.Padding = sans(10), sans(9), 4, 0
		axis.Tick.Marker = plot.TickerFunc(percentTicks)
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 0xe4}, color.Gray{Y: 0xe4}
	p.Add(grid)
	return p
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// percentTicks divides an axis that ends on a round number in five.
func percentTicks(_, end float64) []plot.Tick {
	ticks := make([]plot.Tick, 6)
	for i := range ticks {
		value := end * float64(i) / 5
		ticks[i] = plot.Tick{Value: value, Label: fmt.Sprintf("%.3g%%", 100*value)}
	}
	return ticks
}

// roundEnd returns the first round end of an axis that holds value.
func roundEnd(value float64) float64 {
	for _, end := range []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75} {
		if value <= end {
			return end
		}
	}
	return 1
}
