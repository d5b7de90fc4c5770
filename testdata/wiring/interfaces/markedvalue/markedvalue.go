// Package markedvalue keeps a marked method, of which no implementation is in sight, in a field.
//
// bar:bad redispatch
package markedvalue

type Bank interface {
	//abstain:effect
	Pay(id string) error
}

type job struct{ run func(id string) error }

func (j job) insist(id string) error {
	if j.run(id) == nil {
		return nil
	}
	return j.run(id)
}

func Settle(bank Bank, id string) error { return job{run: bank.Pay}.insist(id) }
