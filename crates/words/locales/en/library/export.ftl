## A program's opening comment

export-rule = Written by nimlab for this rule:
export-theorem = proved: the rule has just the moves of a game whose solution is a theorem
export-theorem-sampled =
    checked: the rule has just the moves of a game whose solution is a theorem
      it holds for { $count } settings of the parameters, from 2 to { $largest }
      not proved for other settings
export-search = brute force: it works through the rule's own moves, which is exact but suits only small positions
export-sizes = Heaps may be up to 10^18.
export-heaps =
    A position must have { $n ->
        [one] 1 heap
       *[other] { $n } heaps
    }.
export-set-first = Set these first, and clear any `known` when they change: { $names }.
export-wins = wins(h) says whether the player to move wins with the heaps h.
export-loses = loses(h) says whether the player to move loses with the heaps h.
export-outcome = outcome(h) is 1 if the player to move wins with the heaps h, -1 if they lose, and 0 for a draw.
export-grundy = grundy(h) is the Grundy value.
export-score = score(h) is the lead of the player to move.
export-length = length(h) is the number of moves when the winner hurries and the loser stalls.
export-best-move = best_move(h) is the heaps after a winning or best move. They stay after a pass, or if there is no such move.
export-was-run = It was run against nimlab's engine, and agreed.
export-was-not-run = It was not run against nimlab's engine.

## Its trial

export-agreed =
    tested: the program was run against the engine on { $n ->
        [one] 1 case
       *[other] { $n } cases
    }, and agreed
export-not-run = not tested: { $reason }
export-not-asked = no run was asked for
export-no-tool = none of { $names } could be started
export-no-time = too little of the time limit was left
export-no-cases = no case was found that both the engine and the program finish quickly
export-does-not-compile =
    the program does not compile, which is a fault of nimlab or of { $compiler }:
    { $complaint }
export-disagrees =
    the program disagrees with the engine, which is a fault of nimlab. The input was:
    { $input }

## Refusals

export-no-theorem = no closed form gives all that the program is to tell
export-no-proof = no proved pattern gives all that the program is to tell
export-no-end = a binding without end cannot be ended while its parameters are unknown: write its end in the rule
export-not-open = a parameter needs its value before the program is written: { $cause }
export-list-of-memories = a program cannot read a value of `{ $name }` for each part
export-memory-too-large = a program's memory must start as one number of 64 bits
export-heaps-differ = the layout reads { $read } heaps, and not { $heaps }
export-length-and-value = a program cannot give the length together with a score or a Grundy value
export-wide-letters = a C++ program reads only ASCII letters: use Python, or other letters
