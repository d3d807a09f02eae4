## Reading a judge's input

place-case = case { $number }: { $cause }
place-item = { $name }: { $cause }
contest-ends-before = the input ends before { $name }
contest-too-few = the input announces { $count } items, and ends after { $given }, before { $name }
contest-too-few-heaps = the input announces { $count } heaps, and ends after { $given }, before { $name }
contest-too-much = the input has more numbers than it announces, starting with { $next }
contest-number-of-cases = the number of cases
contest-length-of = the length of { $name }
contest-no-value = { $what } cannot be worked out from these numbers
contest-negative = { $what } is { $value }, but cannot be negative
contest-too-long = { $name } is to have { $count } items, and the limit is { $limit }
contest-too-many-cases = the input announces { $count } cases, and is far too short for that
contest-not-letter = a letter is expected, not { $number }
contest-not-increasing = the problem needs the numbers to be strictly increasing
contest-unread-parameter = the parameter { $name } has no value: read it in the layout, or set it
contest-no-move = the outcome is known, but a move to print is out of reach
contest-no-detail = the outcome is known, but { $detail } is out of reach
say-no-draw = the game is a draw, which was given no words: add a third, as in `First,Second,Draw`

## Making cases

bounds-no-sizes = no heap lies between { $min } and { $max }
bounds-no-heaps = the number of heaps must be a range within 1 to { $limit }
bounds-fixed-heaps = the layout fixes the number of heaps at { $n }
bounds-unknown-name = { $name } gets a range, but the layout reads no such value
bounds-bad-range = the range of { $name } is empty, or has negative heaps or counts
bounds-no-case = no case was found that the rule allows within these bounds
bounds-last-objection = the last that was tried: { $cause }
cases-count = the number of cases must be from 1 to { $limit }
cases-too-large = the cases would hold more than { $limit } numbers
cases-help-smaller = ask for smaller heaps, fewer heaps or smaller parameters

## stress

stress-no-program = no program was given
stress-unstartable = cannot start { $name }: { $cause }
stress-help-path = for the file in this folder, write `./{ $name }`
stress-nothing-decided = even the smallest cases take too long to solve
stress-no-time = time ran out before any case was passed, so nothing is known
stress-passed = passed { $cases } cases: the { $small } smallest and { $large } drawn, with { $losses } losses among them
stress-extent = { $n ->
    [one] they had 1 heap, of up to { $largest }
   *[other] they had up to { $n } heaps, of up to { $largest }
}
stress-skipped = left out { $n } that nimlab could not decide in a moment
stress-wrong-answer = wrong answer
stress-crash = crash: { $how }
stress-signal = the program was ended by `{ $name }`
stress-exit-code = the program ended with exit code { $code }
stress-hang = hang: the program timed out
stress-stray-output = stray output: the program printed more than the answer
stress-expected = expected: { $output }
stress-got = got: { $output }
stress-errors = its standard error: { $output }
stress-nothing = (nothing)
stress-any-move = any move that is as good would be right too

## b-files, and files that are no positions

bfile-axes = a b-file holds one sequence, and this table has { $n } axes: use one heap, or `--format csv`
bfile-gap = a b-file has no gaps, and the rule leaves out a heap of { $heap }
columns-no-such-column = there is nothing in column { $column }
batch-looks-like-bfile = this looks like a b-file, whose first column is an index, yet both are read as heaps. For its terms alone, add `--column 2`
batch-looks-like-judge = this looks like a judge's input, yet each line is read as a position, counts too. Try `nimlab judge GAME --layout "{ $layout }"`
help-solve-column = Read only this column of each line, such as 2 for the terms of a b-file
python-no-layout = a game needs a layout, as in `layout="T * (n h[n])"`
