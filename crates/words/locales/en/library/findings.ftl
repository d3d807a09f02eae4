found-checked =
    checked: { $claim }
      it holds on { $range }
      not proved: { $doubt }
found-scope = this is only about positions where { $conditions }
found-scope-given = { $name } = { $value }
found-scope-start = { $name } has its starting value
found-refuted = refuted at { $position }
found-refuted-because = refuted at { $position }: { $reason }
found-position = ({ $heaps })
found-position-with = ({ $heaps }) with { $values }
claim-length = the length is { $formula }
claim-length-outside-draws = the length is { $formula } wherever it is no draw
claim-holds-outside-draws = it is true that { $statement } wherever that asks for no length of a draw
claim-score = the score is { $formula }
claim-no-loss = no opening is a loss
claim-same-scores = the two games have the same scores
claim-length-period = length(n + { $period }) = length(n){ $rise } from n = { $preperiod } on
claim-length-period-outside-draws = length(n + { $period }) = length(n){ $rise } from n = { $preperiod } on, unless both are draws
claim-score-period = score(n + { $period }) = score(n){ $rise } from n = { $preperiod } on

range-table = { $heaps } { $heaps ->
        [one] heap
       *[other] heaps
    } up to { $max }
range-tables = { $fewest } to { $heaps } heaps up to { $max }
range-join-tables = { ", " }
range-values = { $name } from { $least } to { $most }
range-join-values = { " and " }
range-swept = { $tables }, with { $swept }
range-cut-short = { $range }, which is as far as it can be computed
range-but-undecided = { $range }, apart from { $n } { $n ->
        [one] position that is
       *[other] positions that are
    } not decided

wrong-thesis = the guess is false there
wrong-thesis-with = the guess is false there, with { $facts }
wrong-guess-value = the Grundy value is { $truth }, and the guess says { $guessed }
wrong-guess-on-loss = it is a loss, and the guess says a win
wrong-guess-on-win = it is a win, and the guess says a loss
wrong-game-value = the Grundy value is { $truth }, and the other game has { $guessed }
wrong-game-on-loss = it is a loss, and the other game has a win
wrong-game-on-win = it is a win, and the other game has a loss
wrong-guess-length = the length is { $truth }, and the guess says { $guessed }
wrong-guess-score = the score is { $truth }, and the guess says { $guessed }
wrong-guess-misses-loss = it is a loss, and the guess says that it is not
wrong-guess-on-draw = it is a draw, and the guess says a loss
wrong-game-score = the score is { $truth }, and the other game has { $guessed }
wrong-game-draw-and-win = it is a draw, and the other game has a win
wrong-game-draw-and-loss = it is a draw, and the other game has a loss
wrong-game-win-and-draw = it is a win, and the other game has a draw
wrong-game-loss-and-draw = it is a loss, and the other game has a draw

check-no-grundy = under `misere` or a veto Grundy values do not add, so none are given: guess the losses
check-no-grundy-with-aims = a game with named players, scores, endless play or endings of its own has no Grundy values: guess the losses
check-no-other-game = the guess has an `other_` word, but no other game is given
check-negative-heap = at ({ $heaps }) the guess asks about a position with a negative heap
check-help-negative-heap = leave such openings out, as in `n < 7 or grundy == grundy(n - 7)`
check-no-scores = this game has no scores, since its rule has neither `gain` nor `payoff`
check-nothing-to-compare = no opening with heaps up to { $max } has a value to study: each is left out, not decided, or a draw with no length

# Why a claim is only checked.
doubt-open-parameters = a proof needs a value for each parameter
doubt-open-parameters-and-heaps = for all values of the parameters, a proof needs a number of heaps, or the XOR of a formula over the heaps of a sum
doubt-swept-names = a proof needs one value for each parameter and memory
doubt-memory-is-list = a memory is set to a list
doubt-length-or-score = no method of proof covers lengths or scores
doubt-more-runs = the runs keep coming, so more are to be expected past that range
doubt-may-draw = no method of proof covers a game that can be drawn
doubt-period-with-gaps = no theorem on periods applies, and induction needs the heaps that are left out
doubt-any-heaps = for any number of heaps, { $reason }
doubt-any-heaps-but-few = for any number of heaps, { $reason }; it is proved on up to { $most }
doubt-long-period = no theorem on periods applies, and induction takes a preperiod and a period of at most { $most }
doubt-out-of-time = the time for a proof ran out
doubt-interrupted = the search for a proof was interrupted

gap-endless-takes = the theorems on periods need finitely many takes
gap-no-period = the first { $values } Grundy values prove no period
gap-values-rise = the values rise for ever
gap-no-numeration = no numeration suits the rule
gap-no-measure = no sum or difference of the heaps, nor the largest, shows that play ends
gap-no-starting-value = a memory has no starting value on some heaps
gap-memory-far-below-zero = a memory falls far below 0
gap-rule-fails = the rule fails on some position
gap-states-keep-growing = the states keep growing
gap-table-too-slow = heaps up to { $max } take too long to solve
gap-table-too-small = heaps up to { $max } do not settle one
gap-in-numeration = in { $numeration } { $gap }
gap-join = { "; " }
gap-thesis-not-summed = no method covers a statement about values
gap-open-heap-count = a proof needs a fixed number of heaps, unless both games are sums
gap-memory-not-covered = the memory lies outside what is proved
gap-endless-moves = a position has endlessly many moves
gap-too-many-parts = a split leaves too many heaps

# Each reads on from "tried ".
tried-table = a table of { $heaps } { $heaps ->
        [one] heap
       *[other] heaps
    }: { $cause }
tried-period = a period: { $cause }
tried-formula-for-values = a formula for the Grundy values on { $heaps }: { $cause }
tried-formula-for-losses = a formula for the losses on { $heaps }: { $cause }
tried-formula-for-lengths = a formula for the lengths on { $heaps }: { $cause }
tried-formula-for-scores = a formula for the scores on { $heaps }: { $cause }
tried-for-mover = { $miss }, with { $mover } to move
tried-automaton = an automaton on { $heaps } { $heaps ->
        [one] heap
       *[other] heaps
    }: { $cause }
tried-refuted = that { $claim }: it holds on { $range }, but fails at { $position }
tried-rest-out-of-time = the rest: the time ran out, and a longer time limit allows more
    .app = the rest: the time ran out
tried-rest-interrupted = the rest: the work was interrupted

tried-any-heaps = any number of heaps
tried-period-not-a-sum = that needs independent heaps in normal play, with no memory and no open parameter; a full discovery also looks for formulas and automata
tried-period-none-kept = the first { $values } Grundy values keep to none
tried-period-untested = the first { $values } Grundy values keep to one, but are too few to test it
tried-period-not-one-heap = that needs a game on one heap, with no open parameter; a full discovery also looks for formulas
tried-period-none-seen = the first { $heaps } sizes keep to none
tried-period-too-few-seen = the first { $heaps } sizes keep to one, but are too few to test it
tried-formula-none-fits = no short one fits
tried-formula-untested = one fits { $range }, but that is too little to test it

check-with-value = with { $name } = { $value }
check-guess-too-large = the guess is too large to compute, even on empty heaps

verify-false-at = { $objection } at ({ $position })
verify-fails-where = { $objection } where ({ $names }) is ({ $values })
