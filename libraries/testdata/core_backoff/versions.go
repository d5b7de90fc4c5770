package core_backoff

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	v4 "github.com/cenkalti/backoff/v4"
	v5 "github.com/cenkalti/backoff/v5"
	v6 "github.com/cenkalti/backoff/v6"
	v7 "github.com/cenkalti/backoff/v7"
)

// bar:good
func PermanentV4(ctx context.Context, c Courier, slot string) (string, error) {
	return v4.RetryWithData(func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v4.Permanent(err)
		}
		return ref, nil
	}, v4.NewExponentialBackOff())
}

// Each major version retries the Permanent of another.
// bar:bad redispatch
func PermanentV5UnderV4(ctx context.Context, c Courier, slot string) (string, error) {
	return v4.RetryWithData(func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v5.Permanent(err)
		}
		return ref, nil
	}, v4.NewExponentialBackOff())
}

// bar:good
func PermanentV5(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v5.Permanent(err)
		}
		return ref, nil
	})
}

// bar:bad redispatch
func PermanentV4UnderV5(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v4.Permanent(err)
		}
		return ref, nil
	})
}

// bar:good
func PermanentV6(ctx context.Context, c Courier, slot string) (string, error) {
	return v6.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v6.Permanent(err)
		}
		return ref, nil
	})
}

// bar:bad redispatch
func PermanentV7UnderV6(ctx context.Context, c Courier, slot string) (string, error) {
	return v6.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v7.Permanent(err)
		}
		return ref, nil
	})
}

// bar:good
func PermanentV7(ctx context.Context, c Courier, slot string) (string, error) {
	return v7.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v7.Permanent(err)
		}
		return ref, nil
	})
}

// bar:bad redispatch
func PermanentV6UnderV7(ctx context.Context, c Courier, slot string) (string, error) {
	return v7.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v6.Permanent(err)
		}
		return ref, nil
	})
}

// bar:good
func PermanentWrapped(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", fmt.Errorf("booking: %w", v5.Permanent(err))
		}
		return ref, nil
	})
}

// Printing the error strips the wrapper.
// bar:bad redispatch
func PermanentPrinted(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", fmt.Errorf("booking: %v", v5.Permanent(err))
		}
		return ref, nil
	})
}

// bar:bad redispatch
func RetryAfterV5(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v5.RetryAfter(2)
		}
		return ref, nil
	})
}

// bar:bad redispatch
func RetryAfterV7(ctx context.Context, c Courier, slot string) (string, error) {
	return v7.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil {
			return "", v7.RetryAfter(time.Second, err)
		}
		return ref, nil
	})
}

// bar:bad redispatch
func NotifyV4(ctx context.Context, c Courier, slot string) error {
	book := func() error {
		_, err := c.Book(ctx, slot)
		return err
	}
	return v4.RetryNotify(book, v4.NewExponentialBackOff(), func(err error, _ time.Duration) { slog.Warn("booking", "err", err) })
}

// Permanent(nil) is nil.
// bar:good
func PermanentUntested(ctx context.Context, c Courier, slot string) error {
	return v4.Retry(func() error {
		_, err := c.Book(ctx, slot)
		return v4.Permanent(err)
	}, v4.NewExponentialBackOff())
}

//abstain:unsent
var errNoLine = errors.New("no connection to the courier")

// bar:good
func OnlyUnsentIsRetried(ctx context.Context, c Courier, slot string) (string, error) {
	return v5.Retry(ctx, func() (string, error) {
		ref, err := c.Book(ctx, slot)
		if err != nil && !errors.Is(err, errNoLine) {
			return "", v5.Permanent(err)
		}
		return ref, err
	})
}
