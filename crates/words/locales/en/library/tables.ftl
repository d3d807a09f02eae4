tabulate-min-above-max = the least heap, { $min }, is above the largest, { $max }
tabulate-checkpoint-of-lengths = a checkpoint keeps Grundy values, and so cannot serve a table of lengths
tabulate-checkpoint-of-genera = a checkpoint keeps values, and so cannot serve a table of genera alone
tabulate-checkpoint-of-quotient = in misère play a checkpoint keeps the quotient, and so can serve only a table of values
tabulate-no-grundy-scores = a game with scores has no Grundy values: ask for outcomes, which come with the scores
tabulate-no-grundy-players = a game with named players has no Grundy values: ask for outcomes, which come with their classes
tabulate-no-grundy-endings = an ending of this rule stops the whole game, so it has no Grundy values: ask for outcomes or lengths
tabulate-no-grundy-draws = play may go on for ever in this game, so it has no Grundy values: ask for outcomes or lengths
tabulate-has-draw = the table has a draw, and this request can only give wins and losses
tabulate-undecided = { $n ->
        [one] { $n } opening is
       *[other] { $n } openings are
    } not decided: heaps can grow for ever, and a finite search does not settle them all
tabulate-losses-incomplete = the list of losses may be incomplete: heaps can grow for ever, and { $n ->
        [one] { $n } opening is
       *[other] { $n } openings are
    } not decided
tabulate-count-incomplete = the count is at least { $losses }, and may be more: heaps can grow for ever, and { $n ->
        [one] { $n } opening is
       *[other] { $n } openings are
    } not decided
kernel-retrograde-region = retrograde analysis
tabulate-quotient = Misère quotient: { $presentation }
tabulate-quotient-for = Misère quotient for { $varied }: { $presentation }
tabulate-no-one-quotient = no one misère quotient was found that names all the heaps
tabulate-all-tame = { $heaps ->
        [one] All these heaps are tame.
       *[other] All these openings are tame.
    }
tabulate-first-wild = { $heaps ->
        [one] Not all these heaps are tame: the first wild one is { $position }.
       *[other] Not all these openings are tame: the first wild one is ({ $position }).
    }
tabulate-stopped = the table is exact for heaps up to { $heap }, and stops there: { $cause }
tabulate-out-of-time = the time limit allows no more
tabulate-no-number = this format holds only numbers, and { $kind ->
        [smith] a Smith value
        [canonical] a canonical form
        [quotient] an element of a misère quotient
       *[genus] a genus
    } is text: choose CSV or JSON
