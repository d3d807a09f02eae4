# Each is the `$what` of a refusal in budget.ftl.
work-a-search = a search
work-search-of-table = a search of the whole table
work-a-table = a table
work-the-table = the table
work-the-sequence = the sequence
work-the-array = the array
work-listing-table = listing the table
work-listing-losses = listing the losses
work-counting-losses = counting the losses
work-comparing = comparing every position

reach-no-method = no method covers this game at this size
reach-no-closed-form = no closed form covers this game at this size
reach-no-closed-form-for-position = no closed form covers this position
reach-no-table = no table fits this game at this size
reach-no-table-so-large = no table reaches heaps of 2^63 - 1
reach-no-period = no proof of a period covers this game
reach-needs-period = no proof of a period reaches this game, and without one the heap is out of reach
reach-no-period-yet = the first { $length } values prove no period, and without one the heap is out of reach
reach-no-period-without-time = the first { $length } values prove no period (with a time limit, the search for one goes on until then), and without one the heap is out of reach
    .app = the first { $length } values prove no period, and without one the heap is out of reach
reach-too-long = the work would take too long
reach-tired = { $seconds } s of work found no answer, and none is in sight (with a time limit, the work goes on until then)
    .app = { $seconds } s of work found no answer, and none is in sight: try smaller heaps
reach-small-table-too-slow = even a small table of this game takes too long
reach-too-many-positions = the search met more than { $limit } positions
reach-line-too-long = a line of play runs past the limit of { $limit } moves, and may never end
reach-values-too-large = the values of this game grow past what a table holds
reach-outside-the-table = a move leads outside the table, or to a position that is not filled yet
reach-strip-cut-off = a strip was cut off
reach-failed-check = the value found for heap { $heap } failed its check, which is a bug in nimlab
reach-no-thread = the system refused a thread: { $cause }
reach-one-part = that is one part of a position reached from { $position }
reach-heaps-that-fit = heaps of up to about { $max } would fit
reach-maximum-that-fits = a maximum of about { $max } would fit

tabulate-too-many-heaps = a table is limited to { $limit } heaps
tabulate-no-grundy = under `misere` or a veto Grundy values do not add, so none are given: ask for outcomes
tabulate-no-array = a count or a sorted table is no array, unless it lists the losses

vary-downwards = { $name } runs from { $first } down to { $last }: put the smaller end first
vary-too-many = { $name } takes the table past the limit of { $limit } varied values
vary-twice = { $name } is varied twice

# How a table was filled.
kernel-each-position = position by position
kernel-each-move = moves one by one
kernel-compiled = moves one by one, in machine code
kernel-threshold = one threshold a position
kernel-bit-rays = bit-parallel rays
kernel-value-rays = rays with sets of values
kernel-rays-and-moves = rays, and other moves one by one
kernel-merits = best moves, a stretch of a row at a time
kernel-backward = retrograde analysis of a whole box
kernel-moving-ranges = moving ranges, heap by heap
kernel-runs = runs of equal values
kernel-subtraction = subtraction sequence
kernel-breaks = take-and-break sequence
kernel-dense = dense take-and-break sequence
kernel-sparse = sparse-space take-and-break sequence
kernel-triples = three-way take-and-break sequence
kernel-period = a proved period
kernel-automaton = a proved automaton

cycle-in-rule = the rule has a cycle, so play may never end: { $line }
cycle-sorted = the rule has a cycle, so play may never end: { $line } (heaps shown largest first)
cycle-add-guard = this move can leave the position as it is: add `{ $guard }`
cycle-add-some-guard = this move can leave the position as it is: add an `if` that rules it out
cycle-add-draws = if endless play is to be a draw, add the line `draws` to the rule
reach-not-decided = { $position } is not decided: heaps can grow for ever, and the { $positions } positions that were searched show no win, loss or draw
reach-length-not-decided = the length of { $position } is not decided: heaps can grow for ever, and { $positions } positions were searched
cycle-in-function = the game has a cycle, so play may never end: { $line }

solution-is-draw = the position is a draw, and this request can only give a win or a loss
