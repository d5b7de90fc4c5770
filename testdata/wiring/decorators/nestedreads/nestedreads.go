// Package nestedreads uses a decorator inside functions that the same decorator runs. Only a read is retried.
//
// bar:good
package nestedreads

type Bank interface {
	//abstain:effect
	Pay() error
	Ping() error
}

type step = func(bank Bank) error

func timed(next step) step {
	return func(bank Bank) error { return next(bank) }
}

func pay(bank Bank) error  { return bank.Pay() }
func ping(bank Bank) error { return bank.Ping() }

func settle(bank Bank) error { return timed(pay)(bank) }

func await(bank Bank) (err error) {
	for range 3 {
		if err = timed(ping)(bank); err == nil {
			break
		}
	}
	return err
}

func Settle(bank Bank) error { return timed(settle)(bank) }
func Await(bank Bank) error  { return timed(await)(bank) }
