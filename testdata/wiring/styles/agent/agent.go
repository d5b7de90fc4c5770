// Package agent has tools that describe themselves, and decorators that are spread over several functions.
package agent

import (
	"context"
	"slices"

	"wiring/world"
)

type Info struct {
	Name     string
	ReadOnly bool
}

type Tool interface {
	Info() Info
	Call(ctx context.Context, id string) error
}

type search struct{}

func (search) Info() Info                                { return Info{Name: "search", ReadOnly: true} }
func (search) Call(ctx context.Context, id string) error { return world.Search(ctx, id) }

type refund struct{}

func (refund) Info() Info                                { return Info{Name: "refund"} }
func (refund) Call(ctx context.Context, id string) error { return world.Refund(ctx, id) }

var tools = []Tool{search{}, refund{}}

// bar:good
func ByInfo() (all []world.Tool) {
	for _, t := range tools {
		if t.Info().ReadOnly {
			all = append(all, world.Retry(t.Call))
		}
	}
	return all
}

// bar:good
func ByNamedInfo(ctx context.Context, i int, id string) error {
	t := tools[i]
	info := t.Info()
	err := t.Call(ctx, id)
	if err != nil && info.ReadOnly {
		return t.Call(ctx, id)
	}
	return err
}

// bar:bad redispatch
func ByWrongInfo() (all []world.Tool) {
	for _, t := range tools {
		if !t.Info().ReadOnly {
			all = append(all, world.Retry(t.Call))
		}
	}
	return all
}

// bar:good
func ByInfoName() world.Tool {
	byName := map[string]Tool{}
	for _, t := range tools {
		byName[t.Info().Name] = t
	}
	return world.Retry(byName["search"].Call)
}

type Entry struct {
	Info Info
	Run  world.Tool
}

// bar:good
func ByNestedField() (all []world.Tool) {
	for _, e := range []Entry{{Info{"search", true}, world.Search}, {Info: Info{Name: "refund"}, Run: world.Refund}} {
		if e.Info.ReadOnly {
			all = append(all, world.Retry(e.Run))
		}
	}
	return all
}

var byName = map[string]world.Tool{"search": world.Search, "refund": world.Refund}

// bar:good
func BySwitch(ctx context.Context, name, id string) error {
	t := byName[name]
	switch name {
	case "search":
		t = world.Retry(t)
	}
	return t(ctx, id)
}

// bar:good
func ByExclusion(ctx context.Context, name, id string) error {
	if name == "refund" {
		return byName[name](ctx, id)
	}
	return world.Retry(byName[name])(ctx, id)
}

func twice(op func() error) error {
	if op() == nil {
		return nil
	}
	return op()
}

// bar:good
func viaHelper(next world.Tool) world.Tool {
	return func(ctx context.Context, id string) error { return twice(func() error { return next(ctx, id) }) }
}

// bar:bad redispatch
func ViaHelper() world.Tool { return viaHelper(world.Refund) }

// bar:good
func ViaHelperRead() world.Tool { return viaHelper(world.Search) }

type retrying struct {
	next world.Payer
}

// bar:good
func (r *retrying) Pay(ctx context.Context, id string) error { return r.attempt(ctx, id, 3) }

// bar:good
func (r *retrying) attempt(ctx context.Context, id string, left int) error {
	err := r.next.Pay(ctx, id)
	if err != nil && left > 0 {
		return r.attempt(ctx, id, left-1)
	}
	return err
}

// bar:bad redispatch
func Recursive() world.Payer { return &retrying{&world.Bank{}} }

type looping struct{ next world.Payer }

// bar:good
func (l looping) Pay(ctx context.Context, id string) (err error) {
	for range 3 {
		if err = l.once(ctx, id); err == nil {
			break
		}
	}
	return err
}

func (l looping) once(ctx context.Context, id string) error { return l.next.Pay(ctx, id) }

// bar:bad redispatch
func ThroughOwnMethod() world.Payer { return looping{&world.Bank{}} }

// bar:good
func ThroughOwnMethodRead() world.Payer { return looping{world.Sandbox{}} }

func repeat(ctx context.Context, t world.Tool, id string) error {
	if t(ctx, id) == nil {
		return nil
	}
	return t(ctx, id)
}

// bar:good
func handsOn(next world.Tool) world.Tool {
	return func(ctx context.Context, id string) error { return repeat(ctx, next, id) }
}

// bar:bad redispatch
func HandedOn() world.Tool { return handsOn(world.Refund) }

// bar:bad redispatch
func repeatPayer(ctx context.Context, p world.Payer, id string) error {
	if p.Pay(ctx, id) == nil {
		return nil
	}
	return p.Pay(ctx, id)
}

type delegating struct{ world.Payer }

// bar:good
func (d delegating) Pay(ctx context.Context, id string) error { return repeatPayer(ctx, d.Payer, id) }

func Delegated() world.Payer { return delegating{&world.Bank{}} }

type Interceptor func(ctx context.Context, id string, next world.Tool) error

func retryInterceptor(ctx context.Context, id string, next world.Tool) error {
	if next(ctx, id) == nil {
		return nil
	}
	return next(ctx, id)
}

func logInterceptor(ctx context.Context, id string, next world.Tool) error { return next(ctx, id) }

func intercept(t world.Tool, interceptors ...Interceptor) world.Tool {
	for _, i := range slices.Backward(interceptors) {
		next := t
		t = func(ctx context.Context, id string) error { return i(ctx, id, next) }
	}
	return t
}

// bar:bad redispatch
func Intercepted() world.Tool { return intercept(world.Refund, logInterceptor, retryInterceptor) }

// bar:good
func InterceptedSoundly() []world.Tool {
	return []world.Tool{intercept(world.Refund, logInterceptor), intercept(world.Search, retryInterceptor)}
}

type Config struct {
	Tool    world.Tool
	Retries int
	Retry   bool
}

func build(c Config) world.Tool {
	t := c.Tool
	if c.Retry {
		t = world.Retry(t)
	}
	return t
}

// bar:good
func Configured() []world.Tool {
	return []world.Tool{build(Config{Tool: world.Search, Retry: true}), build(Config{Tool: world.Refund})}
}

func withAttempts(t world.Tool, attempts int) world.Tool {
	if attempts > 1 {
		return world.Retry(t)
	}
	return t
}

// bar:good
func Counted() []world.Tool {
	return []world.Tool{withAttempts(world.Search, 3), withAttempts(world.Refund, 1)}
}

// bar:bad redispatch
func Miscounted() world.Tool { return withAttempts(world.Refund, 2) }

func guardedFold(t world.Tool, layers ...func(world.Tool) world.Tool) world.Tool {
	for _, layer := range layers {
		if layer == nil {
			continue
		}
		t = layer(t)
	}
	return t
}

//abstain:idempotent the key is the id
func keyed(next world.Tool) world.Tool {
	return func(ctx context.Context, id string) error { return next(ctx, "key:"+id) }
}

// bar:good
func Keyed() world.Tool { return world.Retry(keyed(world.Refund)) }

// bar:bad redispatch
func Folded() world.Tool { return guardedFold(world.Refund, world.Logged, world.Retry) }

type Hints struct{ ReadOnly bool }

type Described struct {
	Hints    *Hints
	Attempts int
	Run      world.Tool
}

var described = []Described{{Hints: &Hints{ReadOnly: true}, Attempts: 3, Run: world.Search}, {Attempts: 1, Run: world.Refund}}

// bar:good
func ByHints() (all []world.Tool) {
	for _, d := range described {
		if d.Hints != nil && d.Hints.ReadOnly {
			all = append(all, world.Retry(d.Run))
		}
	}
	return all
}

// bar:good
func ByAttempts(ctx context.Context, i int, id string) (err error) {
	d := described[i]
	for n := 0; n < d.Attempts; n++ {
		if err = d.Run(ctx, id); err == nil {
			break
		}
	}
	return err
}

func declare(info Info, t world.Tool) world.Tool {
	if info.ReadOnly {
		return world.Retry(t)
	}
	return t
}

// bar:good
func Declared() []world.Tool {
	return []world.Tool{declare(Info{Name: "search", ReadOnly: true}, world.Search), declare(Info{Name: "refund"}, world.Refund)}
}

// bar:bad redispatch
func Misdeclared() world.Tool { return declare(Info{Name: "refund", ReadOnly: true}, world.Refund) }

// bar:bad redispatch
func DeclaredByCaller(info Info) world.Tool { return declare(info, world.Refund) }

type Flags struct{ Safe bool }

type flagged struct {
	flags Flags
	run   world.Tool
}

// bar:bad redispatch
func Overridden() world.Tool {
	f := flagged{run: world.Refund}
	f.flags.Safe = true
	if f.flags.Safe {
		return world.Retry(f.run)
	}
	return f.run
}
