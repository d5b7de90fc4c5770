// Package words does not import the SDK, and spells none of its names.
package words

import (
	"context"

	"fieldcases/mcp_clients/link"
)

// bar:bad discard
func Forecast(ctx context.Context) (string, error) {
	r, err := link.Ask(ctx, "forecast")
	if err != nil {
		return "", err
	}
	return link.Text(r), nil
}

// bar:good
func CheckedForecast(ctx context.Context) (string, error) {
	r, err := link.Checked(ctx, "forecast")
	if err != nil {
		return "", err
	}
	return link.Text(r), nil
}
