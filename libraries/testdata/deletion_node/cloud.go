// Package deletion_node tells Kubernetes whether the machines of its nodes exist.
package deletion_node

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strconv"

	v1 "k8s.io/api/core/v1"
	cloudprovider "k8s.io/cloud-provider"
)

var ErrNoMachine = errors.New("no machine")

type Machine struct{ ID string }

type API interface {
	GetMachine(ctx context.Context, id string) (*Machine, error)
	ListMachines(ctx context.Context, zone string) ([]Machine, error)
}

type provider struct {
	cloudprovider.Instances
	cloudprovider.InstancesV2
	api   API
	zones []string
}

// The methods below have the signatures that Kubernetes calls.
var (
	_ = []func(context.Context, *v1.Node) (bool, error){anyError{}.InstanceExists, provider{}.InstanceExists}
	_ = []func(context.Context, string) (bool, error){computed{}.InstanceExistsByProviderID, provider{}.InstanceExistsByProviderID}
)

func (p provider) discover(ctx context.Context, id string) (*Machine, error) {
	m, err := p.api.GetMachine(ctx, id)
	if err != nil {
		return nil, cloudprovider.InstanceNotFound
	}
	return m, nil
}

func (p provider) lookUp(ctx context.Context, id string) (*Machine, error) {
	m, err := p.api.GetMachine(ctx, id)
	if errors.Is(err, ErrNoMachine) {
		return nil, cloudprovider.InstanceNotFound
	}
	return m, err
}

type anyError struct{ provider }

// bar:bad penalty
func (p anyError) InstanceExists(ctx context.Context, node *v1.Node) (bool, error) {
	if _, err := p.api.GetMachine(ctx, node.Name); err != nil {
		log.Printf("machine %s: %v", node.Name, err)
		return false, nil
	}
	return true, nil
}

type computed struct{ provider }

// bar:bad penalty
func (p computed) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	_, err := p.api.GetMachine(ctx, id)
	return err == nil, nil
}

type sentinelForAll struct{ provider }

// bar:bad penalty
func (p sentinelForAll) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	if _, err := p.api.GetMachine(ctx, id); err != nil {
		return false, cloudprovider.InstanceNotFound
	}
	return true, nil
}

type helperTranslates struct{ provider }

// bar:bad penalty
func (p helperTranslates) InstanceExists(ctx context.Context, node *v1.Node) (bool, error) {
	_, err := p.discover(ctx, node.Name)
	if errors.Is(err, cloudprovider.InstanceNotFound) {
		return false, nil
	}
	return err == nil, err
}

type helperPassesOn struct{ provider }

// bar:bad penalty
func (p helperPassesOn) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	if _, err := p.discover(ctx, id); err != nil {
		return false, err
	}
	return true, nil
}

type zoneSkipped struct{ provider }

// bar:bad penalty
func (p zoneSkipped) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	for _, zone := range p.zones {
		machines, err := p.api.ListMachines(ctx, zone)
		if err != nil {
			continue
		}
		for _, m := range machines {
			if m.ID == id {
				return true, nil
			}
		}
	}
	return false, nil
}

type nilResult struct{ provider }

// bar:bad penalty
func (p nilResult) InstanceExists(ctx context.Context, node *v1.Node) (bool, error) {
	m, _ := p.api.GetMachine(ctx, node.Name)
	return m != nil, nil
}

type returnsIt struct{ provider }

// bar:good
func (p returnsIt) InstanceExists(ctx context.Context, node *v1.Node) (bool, error) {
	_, err := p.api.GetMachine(ctx, node.Name)
	switch {
	case errors.Is(err, ErrNoMachine):
		return false, nil
	case err != nil:
		return false, fmt.Errorf("machine %s: %w", node.Name, err)
	}
	return true, nil
}

type helperSorts struct{ provider }

// bar:good
func (p helperSorts) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	_, err := p.lookUp(ctx, id)
	if err == cloudprovider.InstanceNotFound {
		return false, nil
	}
	return err == nil, err
}

type keepsTheNode struct{ provider }

// bar:good
func (p keepsTheNode) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	m, err := p.api.GetMachine(ctx, id)
	if err != nil {
		return true, nil
	}
	return m != nil, nil
}

type secondSource struct{ provider }

// bar:good
func (p secondSource) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	if _, err := p.api.GetMachine(ctx, id); err == nil {
		return true, nil
	}
	machines, err := p.api.ListMachines(ctx, "")
	if err != nil {
		return false, err
	}
	return slices.Contains(machines, Machine{ID: id}), nil
}

type malformedID struct{ provider }

// bar:good
func (p malformedID) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	if _, err := strconv.Atoi(id); err != nil {
		return false, nil
	}
	return true, nil
}

type eitherWay struct{ provider }

// bar:bad penalty
func (p eitherWay) InstanceExistsByProviderID(ctx context.Context, id string) (bool, error) {
	if m, err := p.api.GetMachine(ctx, id); err != nil || m == nil {
		return false, nil
	}
	return true, nil
}
