// Package flawed compiles, and loses an abstention in each of its functions.
package flawed

import "github.com/abstainvet/abstainvet/abstaintype"

// A Bank scores applicants and pays loans out.
type Bank interface {
	// Score abstains when the credit bureau does not answer.
	Score(applicant string) abstaintype.Outcome[int]

	//abstain:effect
	Pay(applicant string, cents int) error
}

// Subprime holds the bureau's silence against the applicant.
func Subprime(bank Bank, applicant string) bool {
	score, _ := bank.Score(applicant).Get()
	return score < 600
}

// Disburse pays twice if the first response is lost.
func Disburse(bank Bank, applicant string, cents int) error {
	if err := bank.Pay(applicant, cents); err != nil {
		return bank.Pay(applicant, cents)
	}
	return nil
}
