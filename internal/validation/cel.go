package validation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/google/cel-go/common/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/ptr"
)

// Kubernetes' code compiles and evaluates the CRD's rules, and this file takes
// them through the object. Kubernetes' cel.Validator would do that too, but it
// copies the schemas of all an object's fields each time a rule reads one, which
// makes it several times slower (see BenchmarkRules). It also compiles every
// rule at once, used or not.

// ruleTree is a schema with its CEL rules, which it compiles on first use. It
// is also the [common.Schema] through which the rules read a value.
type ruleTree struct {
	*model.Structural
	properties map[string]common.Schema
	items      *ruleTree
	values     *ruleTree
	compiled   func() []cel.CompilationResult
}

func (t *ruleTree) Properties() map[string]common.Schema { return t.properties }

func (t *ruleTree) Items() common.Schema {
	if t.items == nil {
		return nil
	}
	return t.items
}

// ruleTrees holds a tree for each distinct schema, so that the rules of a type
// such as Mount are compiled once and not for each kind of container.
type ruleTrees map[string]*ruleTree

func (known ruleTrees) of(s *schema.Structural) *ruleTree {
	tree := &ruleTree{Structural: &model.Structural{Structural: s}}
	if s.Properties != nil {
		tree.properties = map[string]common.Schema{}
	}
	for name, property := range s.Properties {
		tree.properties[name] = known.of(&property)
	}
	if s.Items != nil {
		tree.items = known.of(s.Items)
	}
	if s.AdditionalProperties != nil {
		tree.values = known.of(s.AdditionalProperties.Structural)
	}
	key := tree.key()
	if known[key] == nil {
		tree.compiled = sync.OnceValue(func() []cel.CompilationResult { return compile(s) })
		known[key] = tree
	}
	return known[key]
}

// key is the same for equal schemas. The trees inside are shared already, so their
// addresses stand for them: spelled out, the keys would be the hook's peak of memory.
func (t *ruleTree) key() string {
	own := *t.Structural.Structural
	own.Properties, own.Items, own.AdditionalProperties = nil, nil, nil
	key, err := json.Marshal(own)
	utilruntime.Must(err)
	for _, name := range slices.Sorted(maps.Keys(t.properties)) {
		key = fmt.Appendf(key, " %s=%p", name, t.properties[name])
	}
	return fmt.Sprintf("%s %p %p", key, t.items, t.values)
}

// compile panics on an error, since the CRD is part of the binary.
func compile(s *schema.Structural) []cel.CompilationResult {
	if len(s.XValidations) == 0 {
		return nil
	}
	results, err := cel.Compile(s, model.SchemaDeclType(s, false), celconfig.PerCallLimit,
		environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), cel.StoredExpressionsEnvLoader())
	utilruntime.Must(err)
	for _, result := range results {
		if result.Error != nil {
			panic(result.Error)
		}
	}
	return results
}

// checkRules runs the rules that apply to a new object, under the API server's cost limits.
func checkRules(root *ruleTree, object map[string]any) field.ErrorList {
	run := newRuleRun()
	run.walk(nil, root, object)
	if run.budget < 0 {
		return field.ErrorList{field.Invalid(specPath, field.OmitValueType{}, "takes more steps to check than the API server allows; shorten its longest lists")}
	}
	for _, err := range run.errs {
		addValue(err, object)
	}
	return run.errs
}

type ruleRun struct {
	budget int64
	errs   field.ErrorList
}

func newRuleRun() *ruleRun { return &ruleRun{budget: celconfig.RuntimeCELCostBudget} }

func (r *ruleRun) walk(path *field.Path, tree *ruleTree, value any) {
	if tree == nil {
		return
	}
	r.evaluate(path, tree, value)
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			r.walk(path.Index(i), tree.items, item)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			property, _ := tree.properties[name].(*ruleTree)
			r.walk(path.Child(name), cmp.Or(property, tree.values), value[name])
		}
	}
}

func (r *ruleRun) evaluate(path *field.Path, tree *ruleTree, value any) {
	for i, compiled := range tree.compiled() {
		if r.budget < 0 || compiled.UsesOldSelf {
			continue
		}
		result, details, _ := compiled.Program.Eval(map[string]any{cel.ScopedVarName: common.UnstructuredToVal(value, tree)})
		cost := ptr.Deref(details.ActualCost(), 0)
		r.budget -= int64(cost)
		if cost > celconfig.PerCallLimit {
			r.budget = -1
		}
		// As in the API server, a rule that cannot be evaluated has failed.
		if result != types.True {
			r.errs = append(r.errs, ruleError(path, tree.Structural.Structural.XValidations[i], compiled.NormalizedRuleFieldPath))
		}
	}
}

func ruleError(path *field.Path, rule apiextensionsv1.ValidationRule, fieldPath string) *field.Error {
	if fieldPath != "" {
		path = path.Child(fieldPath)
	}
	reason := ptr.Deref(rule.Reason, apiextensionsv1.FieldValueInvalid)
	return &field.Error{Type: field.ErrorType(reason), Field: path.String(), BadValue: field.OmitValueType{}, Detail: rule.Message}
}
