# Why an answer holds, where no closed form gives it.
explain-sum = Each independent part has a Grundy value: the least one that its moves cannot reach.
explain-part = { "  " }heaps { $heaps } { $part } has value { $value }
explain-part-of-one-heap = { "  " }heap { $heap } { $part } has value { $value }
explain-part-without-heaps = { "  " }no heap { $part } has value { $value }
explain-join-heaps = { " and " }
explain-sum-loss = The XOR of the values is 0. Every move changes that, and the opponent can always restore it.
explain-sum-win = The XOR of the values is { $xor }. A winning move changes one value so that the XOR becomes 0.

explain-no-move = There is no move.
explain-no-move-wins = There is no move, and under misère play that wins.
explain-options-loss = Of { $moves } { $moves ->
        [one] move
       *[other] moves
    }, none leaves the opponent a lost position.
explain-options-win = Of { $moves } { $moves ->
        [one] move
       *[other] moves
    }, { $winning ->
        [one] one leaves
       *[other] { $winning } leave
    } the opponent a lost position:
explain-option = { "  " }{ $position }
explain-options-draw = No win can be forced. Moves that keep the draw or better: { $drawing } of { $moves }.
explain-options-score = Moves that reach a lead of { $score } or more: { $best } of { $moves }.
explain-undecided = Moves that are not decided: { $n }.
explain-length = When the winner hurries and the loser stalls, play lasts { $n } { $n ->
        [one] move
       *[other] moves
    }.
explain-ending = Play is over: `{ $ending }`.
explain-payoff = There is no move, so play is over. The player to move earns { $payoff }.
explain-recurrence = The options of a heap are a range just below it, with each value from 0 up at most once. So a heap has the value of the one that has just left the range, or else a new one. That is proved for all sizes.
explain-ranges = The moves from a heap lead to a few ranges of sizes, and its value follows from the values that occur in them.
explain-outright = A move ends the game and wins. Other moves may win too: they were not looked at.

explain-period = From heap { $preperiod } on, the values repeat every { $period }. That is proved for all sizes.
explain-rising-period = From heap { $preperiod } on, the values repeat every { $period }, rising by { $saltus } each time. That is proved for all sizes.
explain-automaton-of-values = An automaton of { $states } { $states ->
        [one] state
       *[other] states
    } in { $numeration } gives the Grundy values. That is proved for all sizes, by induction.
explain-automaton-of-losses = An automaton of { $states } { $states ->
        [one] state
       *[other] states
    } in { $numeration } accepts exactly the losses. That is proved for all sizes, by induction.

explain-veto-rejects-all = The opponent may reject { $n } { $n ->
        [one] proposal
       *[other] proposals
    }, which is enough to reject every winning move and leave only losing ones.
explain-veto-too-few = A win needs more than { $n } winning { $n ->
        [one] move
       *[other] moves
    }, since the opponent may reject { $n } { $n ->
        [one] proposal
       *[other] proposals
    }.
explain-veto-enough = The veto cannot stop the win: { $winning } different moves win, and the opponent may reject only { $n } { $n ->
        [one] proposal
       *[other] proposals
    }.
explain-veto-all-win = The veto cannot stop the win: every move wins, and the only move left may not be rejected.
