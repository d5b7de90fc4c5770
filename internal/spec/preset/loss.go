package preset

// These presets model no type. They follow an error that nobody identified to an act that destroys stored state.
var (
	deletion  = preset{name: "deletion", packages: pattern(`^$`), hint: hint{names: [][]string{{}}}}
	overwrite = preset{name: "overwrite", packages: pattern(`^$`), hint: hint{names: [][]string{{}}}}
)
