package outside

import (
	"go/types"
	"slices"
	"strings"
)

func declaredIn(object types.Object, pathPart string) bool {
	return object.Pkg() != nil && strings.Contains(object.Pkg().Path(), pathPart)
}

// Forgets says whether a method takes a resource out of Terraform's state, and whether it does so only when it is given "".
func Forgets(fn *types.Func) (forgets, ifEmpty bool) {
	switch fn.Name() {
	case "RemoveResource":
		return declaredIn(fn, "hashicorp/terraform-plugin-framework/"), false
	case "SetId":
		return declaredIn(fn, "hashicorp/terraform") && declaredIn(fn, "/helper/schema"), true
	}
	return false, false
}

// KeepsState says whether the package with this path declares one of those methods.
func KeepsState(path string) bool {
	return strings.HasSuffix(path, "hashicorp/terraform-plugin-framework/tfsdk") ||
		strings.Contains(path, "hashicorp/terraform") && strings.HasSuffix(path, "/helper/schema")
}

// IsDiagnostics says whether a type holds what Terraform shows its user. An error among them stops the operation.
func IsDiagnostics(t *types.TypeName) bool {
	return strings.HasPrefix(t.Name(), "Diagnostic") && declaredIn(t, "hashicorp/terraform-plugin-")
}

// Complains says whether a function makes or adds an error diagnostic, and whether it does so only for an error that is not nil.
func Complains(fn *types.Func) (complains, ifError bool) {
	names := []string{"AddError", "AddAttributeError", "NewErrorDiagnostic", "NewAttributeErrorDiagnostic", "Errorf", "FromErr"}
	return slices.Contains(names, fn.Name()) && declaredIn(fn, "hashicorp/terraform-plugin-") && fn.Pkg().Name() == "diag", fn.Name() == "FromErr"
}

// Warns names a function or a severity that only warns, which lets the operation go on.
var Warns Vocabulary = oneOf("warn warning warningf warnings")

// HasNoState says whether a function's name, or the package or name of a parameter's type, shows that it reads a data source.
// That is read anew for every plan, so it has no state to lose. Nor has a resource that is being imported.
func HasNoState(name string) bool {
	return strings.Contains(strings.ToLower(name), "datasource") || name == "ImportState"
}

// IsNodeCheck says whether a method is the one by which Kubernetes asks a cloud provider if a node's machine exists.
// The node is deleted on the answers "false, nil" and [NodeGone].
func IsNodeCheck(fn *types.Func) bool {
	signature := fn.Signature()
	return slices.Contains(NodeChecks, fn.Name()) && signature.Recv() != nil && signature.Results().Len() == 2 &&
		types.Identical(signature.Results().At(0).Type(), types.Typ[types.Bool])
}

// NodeChecks are the names of those methods.
var NodeChecks = []string{"InstanceExists", "InstanceExistsByProviderID"}

// NodeGone is the error that says the same as "false, nil".
const NodeGone = "InstanceNotFound"
