explore-title = Explore
explore-lead = Write a rule, see who wins, and find the pattern.
explore-examples = Start from…
explore-catalogue = Classic games
explore-problems = Contest problems
explore-own-rules = Your earlier rules
explore-back-to-own = Back to the rule you typed
explore-write-out = Write it out as a rule
explore-twists = Twists
explore-no-twists = None
explore-add-twist = Add a twist…
explore-bad-twist = The twists have a problem.
explore-no-value = Fill in { $names } below: { $n ->
        [one] it has
       *[other] they have
    } no value yet.
explore-bad-value = The value of { $name } has a problem.
explore-bad-extent-min = The smallest heap has a problem.
explore-bad-extent-max = The largest heap has a problem.
explore-heaps = Heaps
explore-min = From
explore-mover = Moves first
explore-mover-named = { $name } moves first
explore-size = Largest heap
explore-shown = Show
explore-grundy-values = Grundy values
explore-outcomes = Outcomes
explore-lengths = Lengths
explore-scores = Scores
explore-classes = Classes
explore-loss-mark = L
explore-working = Working…
explore-cancel = Cancel
explore-cancelled = Cancelled. Nothing is claimed.
explore-retry = Draw it
explore-stale = This is the picture of the last rule that worked.
explore-mend = Mend the rule to see its picture.
explore-no-picture = A picture has at most { $n } heaps. Position and Patterns still work.
explore-download = Download
explore-copy-link = Copy link
explore-link-label = Link to this exploration
explore-failure-no_rule = Write a rule, or start from an example.
explore-failure-bad_input = Something in the input is wrong.
explore-failure-out_of_reach = That is too large to work out, so the answer is unknown.
explore-failure-out_of_time = The time ran out, so the answer is unknown.
explore-failure-out_of_memory = That needs too much memory, so the answer is unknown.

syntax-title = How to write a rule
syntax-sum = Independent heaps: a move is made in one.
syntax-heaps = Exactly these heaps, played as one game.
syntax-list = Any number of heaps, h[1] to h[len(h)].
syntax-move = One move for each k. A result below 0 is no move.
syntax-lists = Also [1, 3, 4], squares, fibonacci, divisors(n), digits(n).
syntax-split = Cut a heap into parts.
syntax-param = A number or a list, which gets a field here.
syntax-memory = A number that moves can read and set.
syntax-misere = The last move loses. Otherwise it wins.
syntax-ending = Play is over there, and the mover has lost. Also win if, draw if.
syntax-assume = Only these openings are of interest.
syntax-draws = Play that never ends is a draw.
syntax-players = The players have names, and may have moves of their own.
syntax-gain = The mover scores, and the heap leaves the row. The higher score wins.
syntax-names = A name such as kayles, or an octal code such as 0.137, is a rule too.

picture-title = Picture
picture-label = Picture of the table
picture-help = Point at a cell, and click to keep it. Scroll or pinch to zoom; drag to pan. Keys: arrows (Shift for 10), + − 0, Enter to play.
picture-zoom-in = Zoom in
picture-zoom-out = Zoom out
picture-whole = All

legend-grundy = Grundy value
legend-losses-so-far = Losses so far
legend-length = Length
legend-score = The mover’s lead
legend-class-so-far = Heaps of its class so far
legend-sign = { $sign }: { $meaning }
legend-win = win
legend-loss = loss
legend-zero = 0, a loss
legend-losing-z = Losing { $z }
legend-several = several
legend-none = none up to { $max }

cell-title = Position
cell-help = Any size, as in { $sample }
cell-no-position = Type a position, or choose a cell.
cell-no-rule = There is no answer until the rule works.
cell-unread = That is not a position.
cell-outside = This is outside the picture.
cell-other-heaps = This has { $n } { $n ->
        [one] heap
       *[other] heaps
    }, so it is not in the picture.
cell-win = The mover wins
cell-loss = The mover loses
cell-draw = A draw
cell-undecided = Not decided
cell-left_out = The rule leaves this opening out
cell-winner = Winner: { $name }
cell-score = The mover’s lead: { $score }
cell-length = Best play lasts { $n } { $n ->
        [one] move
       *[other] moves
    }
cell-ask-length = Count the moves
cell-best-moves = Moves, best first:
cell-grundy = Grundy value { $value }
cell-value-grundy = Grundy value { $value }
cell-value-smith = Smith value { $value }
cell-value-canonical = Canonical form { $value }
cell-value-quotient = Quotient element { $value }
cell-mean-and-temperature = Mean { $mean }, temperature { $temperature }
cell-left = Positive values favour { $name }.
cell-quotient = The misère quotient
cell-genus-tame = Genus { $genus }, tame
cell-genus-wild = Genus { $genus }, wild
cell-moves = Winning moves:
cell-no-moves = There is no winning move to list.
cell-more-moves = And { $n } more.
cell-maybe-more = There may be more.
cell-undecided-z = Here some values of { $z } are not decided.
cell-losing-z = { $min ->
        [0] Up
       *[other] From { $min } up
    } to { $max }, only { $z } = { $value } loses here.
cell-several-losing-z = Several values of { $z } lose here. The { $min ->
        [0] least
       *[other] least from { $min }
    } is { $value }.
cell-no-losing-z = No { $z } { $min ->
        [0] up
       *[other] from { $min } up
    } to { $max } loses here.
cell-play = Play from here
cell-play-second = Let the computer start
cell-cannot-play = That position cannot be played.

numbers-title = Table
numbers-row-width = Columns
numbers-values = Values
numbers-values-grundy = Each entry is a Grundy value.
numbers-values-smith = Each entry is a Smith value.
numbers-values-canonical = Each entry is a canonical form, with the first-named player as Left.
numbers-values-quotient = Each entry is an element of the misère quotient, with the genus below it.
numbers-values-genus = Each entry is a genus.
numbers-values-end = Values are shown for heaps up to { $heap }.
numbers-genus = genus { $genus }
numbers-bad-width = Choose from 1 to { $most } columns.
numbers-left = Previous page
numbers-right = Next page
numbers-down = Page below
numbers-up = Page above
numbers-losses = Losses in the table: { $losses }
numbers-no-losses = No position in the table loses.
numbers-some-undecided = Some positions are not decided. { $n ->
        [0] None of the others loses.
       *[other] Losses among the others: { $losses }
    }
numbers-of-three = Each entry is the least { $z } that loses. A + means that there are more.

patterns-title = Patterns
patterns-discover = Discover
patterns-discover-lengths = Discover lengths
patterns-any-heaps = For any number of heaps
patterns-none = No pattern was found. That does not show that there is none.
patterns-tried = What else was tried
patterns-certificate = Download the certificate
patterns-copy-cpp = Copy as C++
patterns-copy-python = Copy as Python
patterns-program = The code

guess-title = Test a guess
guess-losing = Loses if
guess-grundy = Grundy value
guess-length = Length
guess-score = Score
guess-same_as = Same as
guess-holds-kind = Always true
guess-help-holds = Use loss, win, draw, grundy, length and score for this position, and grundy(a, b) and the like for another.
guess-label = Guess
guess-sample = e.g. { $guess }
guess-test = Test
guess-help = Use the rule’s own names, or h for the list of heaps.
guess-help-game = Write another game, by its name or as a rule.
guess-bad = The guess has a problem.
guess-bad-rule = The rule has a problem, so the guess was not tested.
guess-untested = The guess cannot be tested.
guess-counterexample = A counterexample is { $position }.
guess-counterexample-because = A counterexample is { $position }: { $reason }.
guess-holds = The guess holds with { $n } { $n ->
        [one] heap
       *[other] heaps
    }.
guess-show = Show it

verdict-proved = Proved
verdict-checked = Checked
verdict-refuted = Refuted

reach-all = for all sizes.
reach-heaps-to = for any number of heaps, each up to { $max }.
reach-table = { $n } { $n ->
        [one] heap
       *[other] heaps
    } up to { $max }
reach-range = on { $range }.
reach-no-more = This is not a proof.
reach-doubt = Why not: { $reason }.

finding-any-heaps = With any number of heaps
finding-heaps = With { $n } { $n ->
        [one] heap
       *[other] heaps
    }
finding-period = From a heap of { $preperiod } on, the Grundy values of one heap repeat with period { $period }.
finding-saltus = From a heap of { $preperiod } on, adding { $period } to a heap adds { $saltus } to its Grundy value.
finding-losing = { $scope }, the mover loses exactly when:
finding-grundy = { $scope }, the Grundy value is:
finding-quotient = The misère quotient has order { $order }, with { $losing } losing { $losing ->
        [one] element
       *[other] elements
    }. The mover loses exactly when the product of the heaps’ elements is a losing one.
finding-quotient-tame = It is tame: some Nim heaps have the same quotient.
finding-quotient-wild = It is wild: no Nim heaps have the same quotient.
finding-quotient-period = From a heap of { $preperiod } on, the elements repeat with period { $period }.
finding-quotient-monoid = The monoid
finding-quotient-losing = Its losing elements
finding-quotient-heaps = The elements of the heaps 0, 1, 2 and so on
finding-recurrence = The Grundy value g of one heap follows this recurrence:
finding-automaton = { $scope }, an automaton of { $states } { $states ->
        [one] state
       *[other] states
    } tells the losses from their { $numeration } digits.

numeration-base2 = binary
numeration-base3 = ternary
numeration-zeckendorf = Fibonacci (Zeckendorf)
numeration-pell = Pell
numeration-tribonacci = Tribonacci
numeration-base = base { $base }
numeration-ostrowski = Ostrowski ({ $places }, …)
numeration-recurrence = greedy ({ $places }, …)

progress-count = { $unit }: { $count }

unit-heaps = Heaps
unit-tables = Tables
unit-formulas-tried = Formulas tried
unit-heaps-checked = Heaps checked
unit-positions = Positions
unit-positions-searched = Positions searched
unit-positions-listed = Positions listed
