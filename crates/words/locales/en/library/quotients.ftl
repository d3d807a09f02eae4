claim-quotient = the misère quotient has order { $order }, with { $losing } losing { $losing ->
        [one] element
       *[other] elements
    }, and heap n + { $period } has the element of heap n from n = { $preperiod } on
claim-partial-quotient = the misère quotient of heaps up to { $heap } has order { $order }, with { $losing } losing { $losing ->
        [one] element
       *[other] elements
    }

objection-not-a-misere-sum = a misère quotient speaks only of misère play on independent heaps that all have the same moves and no memory
objection-not-a-monoid = the products are not those of a commutative monoid, with its elements in the stated order
objection-not-reduced = the monoid has more elements than the heaps can tell apart
objection-other-quotient = the evidence gives another quotient
objection-wrong-element = the monoid gives the wrong outcome to some sum of heaps up to { $heap }

quotient-exact-so-far = the misère quotient is exact up to heap { $heap }, where it has order { $order }
quotient-stopped = { $exact }; at the next heap, { $cause }
quotient-too-many-elements = the search passed { $limit } elements, so it may be infinite
quotient-too-many-copies = the outcomes do not repeat within { $limit } copies of one heap, so it may be infinite
quotient-too-many-kinds = more than { $limit } heaps must be told apart
quotient-too-many-parts = a move leaves more than { $limit } heaps
quotient-too-much-work = the work allowed for it ran out
quotient-out-of-time = the time ran out, so the quotient of larger heaps is unknown
quotient-wrong-checkpoint = the checkpoint holds no quotient of this game: { $cause }

explain-quotient = It is proved that { $claim }.
explain-quotient-presentation = The monoid: { $presentation }
explain-quotient-losing = Its losing elements: { $elements }

tried-quotient = the misère quotient of all heaps: { $cause }
quotient-none-to-discover = a largest heap and a checkpoint are for a misère quotient, which needs misère play on independent heaps that all have the same moves, and a value for every parameter
quotient-tame = it is tame: some Nim heaps have the same quotient
quotient-wild = it is wild: no Nim heaps have the same quotient
quotient-monoid = monoid: { $presentation }
quotient-losing = losing elements: { $elements }
quotient-heaps = heaps from 0: { $elements }
quotient-list-too-long = too long to show here; --json has it all
    .app = too long to show here
