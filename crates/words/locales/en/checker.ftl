claim-period = g(n + { $period }) = g(n){ $rise } from n = { $preperiod } on
claim-on-heaps = on { $n } { $n ->
        [one] heap
       *[other] heaps
    }, { $statement }
claim-on-any-heaps = on any number of heaps, { $statement }
claim-grundy = the Grundy value is { $formula }
claim-all-win = every opening is a win
claim-all-lose = every opening is a loss
claim-losses = the losses are where { $formula }
claim-automaton = an automaton of { $states } { $states ->
        [one] state
       *[other] states
    } in { $numeration } accepts the losses
claim-recurrence = the Grundy value g({ $heap }) is { $value } where { $test }, and otherwise g({ $smaller })
claim-same-values = the two games have the same Grundy values
claim-same-outcomes = the two games have the same outcomes
claim-holds = it is always true that { $statement }
claim-proved = proved: { $claim }
claim-with-mover = with { $mover } to move, { $statement }
claim-assuming = assuming { $tests }, { $statement }
claim-assumed = `{ $test }`
claim-join-assumed = { " and " }
claim-outcomes = the outcomes from n = 0 on are { $repeated } again and again ({ $key })
claim-outcomes-after = the outcomes from n = 0 on are { $start }, and then { $repeated } again and again ({ $key })
claim-letter-player = { $letter }: { $player } wins
claim-letter-win = N: the mover wins
claim-letter-loss = P: the mover loses
claim-letter-draw = D: a draw
claim-letter-left-out = -: left out
claim-join-letters = { "; " }

claim-digits-base-2 = base 2
claim-digits-base-3 = base 3
claim-digits-zeckendorf = Zeckendorf digits
claim-digits-pell = Pell digits
claim-digits-tribonacci = Tribonacci digits
claim-digits-base = base { $base }
claim-digits-places = digits whose places are { $places } and so on

certificate-no-numeration = its numeration is none that nimlab knows
certificate-parameter-as-memory = a certificate gives its parameters in the rule text, not under `memory`
certificate-unreadable = this is not a certificate that can be read: { $cause }
certificate-too-large = it is past the limit of { $limit } MiB
certificate-other-format = its format is not `{ $format }`
certificate-other-version = it has version { $version }, and this nimlab reads versions up to { $known }

objection-automata-too-large = the automata grow too large
objection-values-too-slow = the values take too long to check: a long time limit allows more
    .app = the values take too long to check
objection-false-at-heap = the claim is false at ({ $heap })
objection-wrong-value = the options of heap { $heap } do not give it the Grundy value { $value }
objection-inexpressible = automata cannot express { $subject }, since { $reason }
objection-false = the claim is false
objection-fixed-heap-count = the rule has a fixed number of heaps
objection-memory-not-as-written = a memory is set to a list, or past 64 bits
objection-no-grundy-values = a game has no Grundy values
objection-not-classic = the checker does not read scores, drawn endings, rows that change, lists of parts or `exactly K of`
objection-may-be-left-out = the evidence fails somewhere, and cannot tell whether `assume` leaves that opening out
objection-values-differ = the two games differ in the Grundy value of one heap, so no method compares their outcomes on several
objection-unknown-letter = the outcomes need a period, and only the letters N and P, with L and R for named players
objection-not-a-sum = a period speaks only of one heap of a plain sum
objection-not-any-heaps = the evidence does not cover any number of heaps
objection-no-summary = no summary of the heaps gives all that the rule and the formula read of them
objection-too-many-summaries = the rule and the formula sum up the heaps in too many ways
objection-negative-item = a generator over the heaps may have a negative item
objection-moves-not-named = the moves do not just change a few of the heaps
objection-memory-not-a-heap = the only memory that a proof by summaries follows is the heap of the last move, in a claim about losses
objection-no-descent = the moves do not all lower the total, or all lower the first or the last heap that they change
objection-summaries-too-weak = the induction on summaries of the heaps does not go through
objection-other-game = the evidence is about another game
objection-wrong-evidence = the evidence is of the wrong kind for the claim
objection-incomparable = the values of the two games are known in forms that cannot be compared
objection-other-period = the values do not have this period
objection-other-recurrence = the values follow another recurrence
objection-no-sliding-window = the options are not a range just below the heap, whose lower end rises by at most 1 at a time
objection-other-automaton = the automaton is not as the claim describes it
objection-other-ending = the games are won in different ways
objection-other-moves = the moves differ
objection-no-fixed-takes = no theorem on periods covers the rule
objection-values-do-not-fill = the values do not fill the preperiod and one period
objection-heaps-out-of-range = the number of heaps to check is out of range
objection-value-too-large = a value is too large
objection-period-not-shown = these values do not meet the conditions of the theorem for this period
objection-heap-does-not-shrink = a move leaves a heap that is no smaller
objection-formula-does-not-settle = the formula is not seen to settle into a period
objection-common-period-too-long = the common period is too long
objection-too-many-slots = automata cover at most six heaps and memories together
objection-ranges-do-not-match = each memory needs one range
objection-start-out-of-range = a memory starts outside its stated range
objection-not-an-automaton = the transitions make no automaton on these positions
objection-measure-rises = a measure does not fall with every move
objection-measures-undecided = the measures do not show that play ends
objection-part-not-smaller = a split may leave a part as large as its heap
objection-split-needs-base-2 = automata express a split only in base 2
objection-split-needs-values = a split needs Grundy values
objection-veto-too-strong = the veto is too strong
objection-only-outcomes = the automaton gives no Grundy values
objection-induction-fails = the induction fails

inexpressible-rule = the rule
inexpressible-formula = the formula
inexpressible-memory-start = the start of a memory
inexpressible-assumption = what is assumed
inexpressible-failure = it can meet { $fault }
inexpressible-large-divisor = it divides by more than { $most }
inexpressible-endless-list = it has the list `{ $name }`
inexpressible-overflow = it can meet a constant that does not fit in 64 bits
inexpressible-does-not-shrink = it can meet a move that does not shrink its heap
inexpressible-negative-heap = it can ask about a negative heap
inexpressible-index = it can meet an index out of range
inexpressible-divisor = it can meet a divisor below 1, or a shift out of range
inexpressible-memory = it can meet a memory outside its stated range
inexpressible-unbound = it reads a name or a memory that has no value
inexpressible-cases = it has too many cases
inexpressible-moves = it has too many moves
inexpressible-group = it picks several values from a list that is not fixed, or in too many ways
inexpressible-open-index = it has an unbounded index
inexpressible-open-product = it has a product of two unbounded numbers
inexpressible-open-divisor = it has an unbounded divisor or shift
inexpressible-open-root = it has `popcount` of an unbounded number, or an `isqrt` that is not of a constant times a square, or roots of two kinds
inexpressible-open-power = it has a power, `gcd` or bit operator on an unbounded number
inexpressible-open-list = it looks in a list of no fixed length
inexpressible-open-generator = it has a generator over a list of no fixed, short length
inexpressible-divisors = it has `divisors` or `digits`
inexpressible-coupled-split = it splits a heap, in other than a plain sum
inexpressible-varying-split = it splits into more than three sizes, or into a varying number of parts
inexpressible-set-and-changed = it may set what it also changes
