# What adds in a sum.
value-none = this game has no value that adds in a sum: { $reason }
value-none-scores = it is played for a score
value-none-veto = a veto counts the winning moves of the whole position
value-none-ending = it can end in another way than by running out of moves
value-none-misere-players = it has both named players and misère play
value-none-misere-draws = it has both endless play and misère play
value-none-players-draws = it has both named players and endless play
value-none-coupled-misere = in misère play only a sum of single heaps has one, and here a move depends on more than one heap, or on a memory

explain-values-smith = Each independent part has a Smith value: a Grundy value, or inf with the Grundy values that one move reaches.
explain-values-canonical = Each independent part has a canonical form: the simplest game that can stand for it in any sum.
explain-values-quotient = Each heap stands for an element of the misère quotient, and a sum for their product.
explain-value-of-heaps = { "  " }heaps { $heaps } { $part } has value { $value }
explain-value-of-one-heap = { "  " }heap { $heap } { $part } has value { $value }
explain-value-without-heaps = { "  " }no heap { $part } has value { $value }
explain-total-win = The whole position has value { $value }, so the player to move wins.
explain-total-loss = The whole position has value { $value }, so the player to move loses.
explain-total-draw = The whole position has value { $value }, so neither player can force a win.
