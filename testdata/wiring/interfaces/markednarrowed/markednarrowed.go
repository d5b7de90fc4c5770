// Package markednarrowed hands an interface with a marked method to code that declares the method anew.
//
// bar:bad redispatch
package markednarrowed

type Bank interface {
	//abstain:effect
	Pay(id string) error
	Balance() (int, error)
}

type payer interface{ Pay(id string) error }

func insist(p payer, id string) error {
	if p.Pay(id) == nil {
		return nil
	}
	return p.Pay(id)
}

func Settle(bank Bank, id string) error { return insist(bank, id) }
