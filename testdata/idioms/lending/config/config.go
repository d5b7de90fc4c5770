// Package config reads the service's settings from the environment.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"
)

// Config holds every setting.
type Config struct {
	Listen      string
	BureauURL   string
	BankURL     string
	Timeout     time.Duration
	SweepEvery  time.Duration
	MinScore    int
	MaxDebtLoad float64
	MaxOpen     int
}

// Load reads the settings through getenv and reports all bad ones at once.
func Load(getenv func(string) string) (Config, error) {
	var problems []error
	c := Config{
		Listen:      cmp.Or(getenv("LISTEN"), "127.0.0.1:8080"),
		BureauURL:   getenv("BUREAU_URL"),
		BankURL:     getenv("BANK_URL"),
		Timeout:     setting(getenv, "TIMEOUT", 3*time.Second, time.ParseDuration, &problems),
		SweepEvery:  setting(getenv, "SWEEP_EVERY", time.Minute, time.ParseDuration, &problems),
		MinScore:    setting(getenv, "MIN_SCORE", 620, strconv.Atoi, &problems),
		MaxOpen:     setting(getenv, "MAX_OPEN", 20, strconv.Atoi, &problems),
		MaxDebtLoad: 0.4,
	}
	if c.BureauURL == "" || c.BankURL == "" {
		problems = append(problems, errors.New("BUREAU_URL and BANK_URL are required"))
	}
	if len(problems) > 0 {
		return Config{}, errors.Join(problems...)
	}
	return c, nil
}

func setting[T any](getenv func(string) string, name string, fallback T, parse func(string) (T, error), problems *[]error) T {
	text := getenv(name)
	if text == "" {
		return fallback
	}
	v, err := parse(text)
	if err != nil {
		*problems = append(*problems, fmt.Errorf("%s: %v", name, err))
		return fallback
	}
	return v
}
