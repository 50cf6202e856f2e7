package tasks

import "slices"

// Hinton's (1986) two families have the same tree. People are numbered within their family.
const familySize = 12

var (
	familyNames = [][familySize]string{
		{
			"Christopher", "Penelope", "Andrew", "Christine", "Margaret", "Arthur",
			"Victoria", "James", "Jennifer", "Charles", "Colin", "Charlotte",
		},
		{"Roberto", "Maria", "Pierro", "Francesca", "Gina", "Emilio", "Lucia", "Marco", "Angela", "Tomaso", "Alfonso", "Sophia"},
	}
	relationNames = []string{
		"father", "mother", "husband", "wife", "son", "daughter", "brother", "sister", "uncle", "aunt", "nephew", "niece",
	}
	couples  = [][2]int{{0, 1}, {2, 3}, {5, 4}, {7, 6}, {9, 8}} // husband, wife
	children = map[[2]int][2]int{{0, 1}: {5, 6}, {2, 3}: {7, 8}, {7, 6}: {10, 11}}
)

func isMale(a int) bool {
	return slices.ContainsFunc(couples, func(c [2]int) bool { return c[0] == a || children[c][0] == a })
}

func hasSpouse(a, b int) bool {
	return slices.Contains(couples, [2]int{a, b}) || slices.Contains(couples, [2]int{b, a})
}

func hasParent(a, b int) bool {
	for parents, pair := range children {
		if slices.Contains(pair[:], a) && slices.Contains(parents[:], b) {
			return true
		}
	}
	return false
}

func someone(such func(int) bool) bool {
	for person := range familySize {
		if such(person) {
			return true
		}
	}
	return false
}

func hasSibling(a, b int) bool {
	return a != b && someone(func(parent int) bool { return hasParent(a, parent) && hasParent(b, parent) })
}

// hasUncleOrAunt counts those by marriage too.
func hasUncleOrAunt(a, b int) bool {
	return someone(func(parent int) bool {
		return hasParent(a, parent) && someone(func(c int) bool { return hasSibling(parent, c) && (c == b || hasSpouse(c, b)) })
	})
}

// isRelation reports whether b is a's relation. Relations come in pairs: the male, then the female.
func isRelation(a, relation, b int) bool {
	reversed := func(tie func(a, b int) bool) func(a, b int) bool { return func(a, b int) bool { return tie(b, a) } }
	ties := []func(a, b int) bool{hasParent, hasSpouse, reversed(hasParent), hasSibling, hasUncleOrAunt, reversed(hasUncleOrAunt)}
	return isMale(b) == (relation%2 == 0) && ties[relation/2](a, b)
}

// FamilyTrees makes a pattern for each person and relation that has an answer, with all its answers on.
func FamilyTrees() Set {
	var names []string
	everyone := slices.Concat(familyNames[0][:], familyNames[1][:])
	agent := Grid{Layer: "Agent", Shape: []int{4, 6}, UnitNames: everyone}
	patient := Grid{Layer: "Patient", Shape: []int{4, 6}, UnitNames: everyone}
	relation := Grid{Layer: "Relation", Shape: []int{2, 6}, UnitNames: relationNames}
	for family, people := range familyNames {
		for a, name := range people {
			for r, tie := range relationNames {
				if !someone(func(b int) bool { return isRelation(a, r, b) }) {
					continue
				}
				agent.add(func(j int) bool { return j == family*familySize+a })
				relation.add(func(j int) bool { return j == r })
				patient.add(func(j int) bool { return j/familySize == family && isRelation(a, r, j%familySize) })
				names = append(names, name+"'s "+tie)
			}
		}
	}
	return Set{names, []Grid{agent, relation, patient}}
}
