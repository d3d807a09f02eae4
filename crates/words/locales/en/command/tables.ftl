## The key above a grid

grid-lengths = W3 marks a win in 3 moves for the player to move, and L2 a loss in 2
grid-scores = the lead of the player to move
grid-scores-and-lengths = the lead of the player to move / the number of moves
grid-classes = L: { $left } wins, R: { $right } wins, N: whoever starts wins, P: whoever starts loses
grid-values = { $kind ->
        [grundy] Grundy values
        [smith] Smith values
        [quotient] elements of the misère quotient
       *[genus] the genus of each position
    }
grid-forms = canonical forms, positive where { $left } is ahead
grid-and-mover = { $legend }; { $mover } starts
grid-and-draws = { $legend }; D is a draw
grid-and-drawn-class = { $legend }, D: a draw with one or both starting
grid-and-undecided = { $legend }; ? is not decided
grid-and-blanks = { $legend }; a blank is left out

## A list

grid-column-class = class
grid-column-winner = winner
grid-column-length = length
grid-column-score = score
grid-column-value = value
grid-column-mean = mean
grid-column-temperature = temperature
grid-column-genus = genus
grid-undecided = undecided

## Arguments

argument-min-too-large = `--min` must be below 2^63
table-file-spared = the output file is left as it was, and the rows are on standard output

## Help

help-table-min = Each heap starts from A instead of 0
help-table-length = Give the number of moves when the winner hurries and the loser stalls
help-table-value = Give what adds in a sum: a Grundy value, a Smith value, a canonical form or an element of the misère quotient
help-table-genus = Give Conway's genus, and say whether all the openings are tame
help-plot-min = Each heap starts from A instead of 0
help-plot-length = Show the number of moves when the winner hurries and the loser stalls
help-plot-score = Show the lead of the player to move [default: on one or two axes, where the rule has scores]
