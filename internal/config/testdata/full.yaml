presets: [default, "sql:strict"]
disable:
  - fabricate # until the gateway is rewritten
exclude:
  - legacy/
  - "**/*_mock.go"
sinks:
  # The audit trail keeps the whole record.
  - example.com/trail.Recorder.Note
marks:
  - name: example.com/bank.Client.Pay
    directive: effect
  - name: gopkg.in/money.v2.Amount
    directive: type known=Valid
