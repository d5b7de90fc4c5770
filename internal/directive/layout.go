package directive

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"
)

// A layout knows what stands on each line of a file. Lines ignore //line comments.
type layout struct {
	file   *ast.File
	tokens *token.File
	starts map[int][]ast.Node // the statements, declarations and fields that start on a line, outermost first
	first  map[int]token.Pos  // where the code on a line starts
}

func layOut(tokens *token.File, file *ast.File) *layout {
	l := &layout{file, tokens, map[int][]ast.Node{}, map[int]token.Pos{}}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if _, ok := node.(*ast.CommentGroup); ok {
			return false
		}
		l.note(node.Pos())
		l.note(node.End() - 1)
		if len(stack) > 0 && isUnit(node, stack) {
			line := l.line(node.Pos())
			l.starts[line] = append(l.starts[line], node)
		}
		return true
	})
	return l
}

func (l *layout) note(pos token.Pos) {
	line := l.line(pos)
	if first, ok := l.first[line]; !ok || pos < first {
		l.first[line] = pos
	}
}

// isUnit says whether a directive can refer to the node.
func isUnit(node ast.Node, stack []ast.Node) bool {
	switch node.(type) {
	case *ast.BlockStmt:
		switch parent := stack[len(stack)-1].(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return true
		case *ast.IfStmt:
			return node == parent.Else
		}
	case *ast.Field:
		switch stack[len(stack)-2].(type) {
		case *ast.StructType, *ast.InterfaceType:
			return true
		}
	case ast.Stmt, ast.Decl, *ast.ValueSpec, *ast.TypeSpec:
		return true
	}
	return false
}

func (l *layout) line(pos token.Pos) int { return l.tokens.PositionFor(pos, false).Line }

// subject gives the line that a comment speaks of: its own if it follows code, or else the one below its group.
func (l *layout) subject(comment *ast.Comment, group *ast.CommentGroup) (line int, trailing bool) {
	line = l.line(comment.Pos())
	if _, trailing = l.first[line]; trailing {
		return line, true
	}
	return l.line(group.End()) + 1, false
}

// declared gives the names that a mark applies to.
func (l *layout) declared(comment *ast.Comment, group *ast.CommentGroup) ([]*ast.Ident, error) {
	line, _ := l.subject(comment, group)
	for _, node := range l.starts[line] {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return []*ast.Ident{node.Name}, nil
		case *ast.GenDecl:
			if node.Lparen.IsValid() {
				return nil, errors.New("stands on a whole group; put it on each declaration that it means")
			}
		case *ast.ValueSpec:
			return node.Names, nil
		case *ast.TypeSpec:
			return []*ast.Ident{node.Name}, nil
		case *ast.Field:
			return node.Names, nil
		}
	}
	return nil, nil
}

// covered gives the statements or declarations that an allow applies to, in order.
func (l *layout) covered(comment *ast.Comment, group *ast.CommentGroup) []ast.Node {
	line, trailing := l.subject(comment, group)
	if nodes := slices.DeleteFunc(slices.Clone(l.starts[line]), holdsNoCode); len(nodes) > 0 {
		return nodes
	}
	first, ok := l.first[line]
	if !ok {
		return nil
	}
	// The line continues a statement that began above it, as the arguments of a long call do.
	var inner ast.Node
	ast.PreorderStack(l.file, nil, func(node ast.Node, stack []ast.Node) bool {
		if node.Pos() > first || first >= node.End() {
			return false
		}
		if block, ok := node.(*ast.BlockStmt); ok && block.Rbrace == first && !trailing {
			inner = nil // nothing follows the comment in its block
			return false
		}
		if len(stack) > 0 && isUnit(node, stack) {
			inner = node
		}
		return true
	})
	if _, isFunc := inner.(*ast.FuncDecl); inner == nil || isFunc || holdsNoCode(inner) {
		return nil
	}
	return []ast.Node{inner}
}

func holdsNoCode(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GenDecl:
		return node.Tok == token.IMPORT || node.Tok == token.TYPE
	case *ast.Field, *ast.TypeSpec:
		return true
	}
	return false
}

// extent gives the text to remove with a comment: its line if it has one to itself,
// and the empty line that gofmt puts between prose and directives.
func (l *layout) extent(comment *ast.Comment, group *ast.CommentGroup) (from, to token.Pos) {
	line := l.line(comment.Pos())
	if _, trailing := l.first[line]; trailing {
		return comment.Pos(), comment.End()
	}
	from, to = l.tokens.LineStart(line), l.tokens.LineStart(line+1)
	i := slices.Index(group.List, comment)
	if i > 0 && l.line(group.List[i-1].End()) == line {
		return comment.Pos(), comment.End()
	}
	if i > 0 && i == len(group.List)-1 && group.List[i-1].Text == "//" {
		from = l.tokens.LineStart(line - 1)
	}
	return from, to
}
