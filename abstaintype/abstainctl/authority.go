package main

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// A moment is a flag for a time.
type moment struct{ time.Time }

func (m *moment) Set(text string) error {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			m.Time = t.UTC()
			return nil
		}
	}
	return errors.New("want a date such as 2030-01-31, which is midnight in UTC, or a time such as 2030-01-31T09:00:00+01:00")
}

func (m *moment) String() string { return cell(m.Time) }

func (*moment) Type() string { return "time" }

// signing makes a command that prints an envelope signed with the authority's key.
func (a *app) signing(use, summary string, sign func(ed25519.PrivateKey) ([]byte, error)) *cobra.Command {
	var keyFile string
	cmd := command(use, summary, func(context.Context, []string) error {
		key, err := readPrivateKey(keyFile)
		if err != nil {
			return err
		}
		envelope, err := sign(key)
		if err == nil {
			a.println("%s", envelope)
		}
		return err
	})
	cmd.Flags().StringVar(&keyFile, "key", "", "the `file` with the authority's private key")
	return require(cmd, "key")
}

// verifying makes a command that takes an envelope's file and the keys that may have signed it.
func verifying(use, summary string, run func(ctx context.Context, envelope []byte, trusted []ed25519.PublicKey) error) *cobra.Command {
	var keyFiles []string
	cmd := command(use, summary, func(ctx context.Context, args []string) error {
		trusted, keyErr := readPublicKeys(keyFiles...)
		envelope, err := readSmall(args[0])
		if err := errors.Join(keyErr, err); err != nil {
			return err
		}
		return run(ctx, envelope, trusted)
	})
	cmd.Flags().StringArrayVar(&keyFiles, "trust", nil, "a `file` with an authority's public key; repeat for several")
	return require(cmd, "trust")
}

func (a *app) policySign() *cobra.Command {
	var terms policy.Terms
	var from, until moment
	var reasonTypes map[string]string
	cmd := a.signing("sign", "Print a signed policy", func(key ed25519.PrivateKey) ([]byte, error) {
		terms.From, terms.Until, terms.ReasonTypes = from.Time, until.Time, map[string]float64{}
		for name, text := range reasonTypes {
			magnitude, err := strconv.ParseFloat(text, 64)
			if err != nil {
				return nil, fmt.Errorf("the magnitude of reason-type %q is not a number: %q", name, text)
			}
			terms.ReasonTypes[name] = magnitude
		}
		return policy.Sign(terms, key)
	})
	flags := cmd.Flags()
	flags.StringVar(&terms.ID, "id", "", "the policy's name")
	flags.Var(&from, "from", "when it comes into force")
	flags.Var(&until, "until", "when it ends")
	flags.DurationVar(&terms.AcceptanceWindow, "acceptance-window", 0, "how long a party has to answer, such as 72h")
	flags.Float64Var(&terms.MinimumMagnitude, "minimum-magnitude", 0, "the magnitude where a reason-type cannot be resolved")
	flags.StringSliceVar(&terms.Markers, "marker", nil, "a marker that attestations may bear; repeat for several")
	flags.StringToStringVar(&reasonTypes, "reason-type", nil, "a reason-type, as `name=magnitude`; repeat for several")
	return require(cmd, "id", "from", "until", "acceptance-window", "minimum-magnitude")
}

func (a *app) policyShow() *cobra.Command {
	return verifying("show FILE", "Verify a policy and show its terms", func(_ context.Context, envelope []byte, trusted []ed25519.PublicKey) error {
		p, err := policy.Verify(envelope, trusted...)
		if err != nil {
			return err
		}
		terms := p.Terms()
		if a.json {
			return a.printJSON(terms)
		}
		t := a.table()
		t.field("id", terms.ID)
		t.field("from", terms.From)
		t.field("until", terms.Until)
		t.field("acceptance window", terms.AcceptanceWindow.String())
		t.field("markers", terms.Markers)
		t.field("minimum magnitude", terms.MinimumMagnitude)
		for _, name := range slices.Sorted(maps.Keys(terms.ReasonTypes)) {
			t.field("reason-type "+name, terms.ReasonTypes[name])
		}
		return t.flush()
	})
}

func (a *app) credentialIssue() *cobra.Command {
	var agent, keyFile string
	var from, until moment
	cmd := a.signing("issue", "Print a signed credential for an agent's key", func(authority ed25519.PrivateKey) ([]byte, error) {
		keys, err := readPublicKeys(keyFile)
		if err != nil {
			return nil, err
		}
		if from.IsZero() {
			from.Time = time.Now().UTC().Truncate(time.Second)
		}
		return attest.Issue(attest.Credential{Agent: agent, Key: keys[0], From: from.Time, Until: until.Time}, authority)
	})
	cmd.Flags().StringVar(&agent, "agent", "", "the agent's name")
	cmd.Flags().StringVar(&keyFile, "agent-key", "", "the `file` with the agent's public key")
	cmd.Flags().Var(&from, "from", "when it becomes valid (default now)")
	cmd.Flags().Var(&until, "until", "when it expires")
	return require(cmd, "agent", "agent-key", "until")
}

func (a *app) resetIssue() *cobra.Command {
	var agent, keyFile string
	var retiredFiles []string
	cmd := a.signing("issue", "Print a signed reset of an agent's chain", func(authority ed25519.PrivateKey) ([]byte, error) {
		keys, err := readPublicKeys(append([]string{keyFile}, retiredFiles...)...)
		if err != nil {
			return nil, err
		}
		return attest.IssueReset(attest.Reset{Agent: agent, Key: keys[0], Retired: keys[1:], IssuedAt: time.Now().UTC()}, authority)
	})
	cmd.Flags().StringVar(&agent, "agent", "", "the agent's name")
	cmd.Flags().StringVar(&keyFile, "agent-key", "", "the `file` with the agent's new public key")
	cmd.Flags().StringArrayVar(&retiredFiles, "retire", nil, "a `file` with a public key that must stop working; repeat for several")
	return require(cmd, "agent", "agent-key", "retire")
}

func (a *app) resetApply() *cobra.Command {
	return verifying("apply FILE", "Verify a reset and record it in a receiver's lineage", func(ctx context.Context, envelope []byte, trusted []ed25519.PublicKey) error {
		return a.usingLog(ctx, readWrite, func(log *lineage.Log) error {
			if err := (&attest.Receiver{Log: log, Authorities: trusted}).Reset(ctx, envelope); err != nil {
				return err
			}
			return a.report(struct{}{}, "the reset is recorded")
		})
	})
}

func (a *app) peers() *cobra.Command {
	return command("peers", "List what each peer withholds", func(ctx context.Context, _ []string) error {
		return a.usingLog(ctx, readOnly, func(log *lineage.Log) error {
			peers, err := (&attest.Receiver{Log: log}).Peers(ctx)
			if err != nil {
				return err
			}
			if a.json || len(peers) == 0 {
				return a.report(struct {
					Peers []attest.Attestation `json:"peers"`
				}{append([]attest.Attestation{}, peers...)}, "no peer has attested")
			}
			t := a.table("AGENT", "WITHHOLDS", "BASIS", "MARKER")
			for _, p := range peers {
				var actions []string
				for _, action := range p.Actions {
					actions = append(actions, string(action))
				}
				t.row(p.Agent, actions, p.Basis, p.Marker)
			}
			return t.flush()
		})
	})
}
