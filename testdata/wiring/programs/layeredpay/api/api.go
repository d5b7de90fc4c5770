package api

import "wiring/programs/layeredpay/billing"

type Server struct{ Invoices *billing.Collector }

func NewServer(p billing.Payer) *Server { return &Server{Invoices: billing.NewCollector(p)} }
