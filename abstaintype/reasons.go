package abstaintype

import "log/slog"

// LogValueWithReasons is [Abstention.LogValue] with one more key, reasons, which lists the
// text of every [Abstention.Reason] in the chain, earliest first:
//
//	slog.Warn("claim held", "abstention", abs.LogValueWithReasons())
//
// Nothing else shows a reason. An error's text may hold a password or a customer's
// data, so call this only for a log that may hold them too.
func (a *Abstention) LogValueWithReasons() slog.Value {
	var reasons []string
	for link := range a.chain() {
		if reason := link.Reason(); reason != nil {
			reasons = append(reasons, link.Stage()+": "+reason.Error())
		}
	}
	attrs := a.LogValue().Group()
	if len(reasons) > 0 {
		attrs = append(attrs, slog.Any("reasons", reasons))
	}
	return slog.GroupValue(attrs...)
}
