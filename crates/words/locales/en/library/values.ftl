# What adds in a sum.
value-none = this game has no value that adds in a sum: { $reason }
value-none-scores = it is played for a score
value-none-veto = a veto counts the winning moves of the whole position
value-none-ending = it can end in another way than by running out of moves
value-none-misere-players = it has both named players and misère play
value-none-misere-draws = it has both endless play and misère play
value-none-players-draws = it has both named players and endless play
value-none-coupled-misere = in misère play only a sum of single heaps has one, where all have the same moves, and none depends on another heap or on a memory

explain-values-smith = Each independent part has a Smith value: a Grundy value, or inf with the Grundy values that one move reaches.
explain-values-canonical = Each independent part has a canonical form: the simplest game that can stand for it in any sum.
explain-values-quotient = Each heap stands for an element of the misère quotient, and a sum for their product.
explain-value-of-heaps = { "  " }heaps { $heaps } { $part } has value { $value }
explain-value-of-one-heap = { "  " }heap { $heap } { $part } has value { $value }
explain-value-without-heaps = { "  " }no heap { $part } has value { $value }
explain-total-win = The whole position has value { $value }, so the player to move wins.
explain-total-loss = The whole position has value { $value }, so the player to move loses.
explain-total-draw = The whole position has value { $value }, so neither player can force a win.

smith-addition = Finite values add by XOR, which also shifts each value in inf(…). Two infinite values make inf().
smith-fates = 0 is a loss, and any other finite value a win. An infinite value is a win if it holds 0, and otherwise a draw.
smith-not-decided = the Smith value of { $position } is not decided: heaps can grow or split for ever, and the { $positions } positions that were searched do not settle it

genus-none = this game has no genus: { $reason }
genus-none-players = its players have names, and may have different moves
genus-endless = there is no genus, since play can return to { $position }
genus-out-of-reach = the genus is out of reach: it takes too many steps. With a time limit, the work goes on for that long
genus-past-64-bits = the genus is out of reach: it is worked out move by move, which stops at 2^63 - 1
genus-moves-out-of-reach = the genus is out of reach: a move from { $position } leaves too many heaps, or a number past 64 bits
