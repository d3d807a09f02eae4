lower-unknown-name = unknown name { $name }
lower-help-function = `{ $name }` is a function: write `{ $name }(..)`
lower-help-formula-names = the heaps are `h[1]`, `h[2]` and so on, or `n` if there is one; the rule's own names work too
lower-help-part-of-sum = a part of a sum sees only itself; `heaps h[]` sees all the heaps
lower-help-bind = bind it before its use, as in `for 1 <= { $name } <= 3`, or declare it with `param { $name }`
lower-name-in-use = the name { $name } is already in use
lower-help-rename = choose another name
lower-too-large = written out in full, the rule is past the limit on size or nesting
lower-help-fewer-helpers = use fewer helpers inside helpers
lower-help-rename-or-test = choose another name, or put a test of this one after `if`

lower-misplaced-quantifier = `each`, `some`, `up to` and `exactly` go before one range or list, once in a move
lower-too-many-bindings = this `for` is past the limit of { $limit } bindings
lower-help-binding = a binding is `1 <= k <= n`, `k >= 1` or `k in LIST`; commas separate them, and a test goes after `if`
lower-not-a-binding = { $text } is not a binding
lower-help-lower-end = give it a start too, as in `1 <= k <= n`
lower-no-lower-end = this binding has no lower end
lower-unsolved-end = this end uses a name that it bounds, and does more than subtract a multiple of it
lower-help-unsolved-end = bind the name between ends that do not use it, as in `1 <= k <= n`, and put { $test } after `if`

lower-not-a-number = { $text } is a list, and a number is needed
lower-help-not-a-number = pick a member: `h[1]`, `max(h)`, `for k in S`
lower-not-a-list = { $text } is a number, and a list is needed
lower-help-not-a-list = a list looks like `[1, 3, 4]` or `divisors(n)`
lower-generator = { $text } is a generator
lower-help-generator = it stands alone in square brackets, or inside min, max, sum, xor, gcd, all, any or distinct
lower-endless = { $text } has no end
lower-help-endless = bound it, as in `for 1 <= p <= n if p in primes`
lower-help-helper-order = a helper may use only the helpers above it, and not itself
lower-not-defined-yet = { $name } is not defined yet
lower-argument-count = { $name } takes { $n } { $n ->
        [one] argument
       *[other] arguments
    }
lower-index-zero = index 0 is out of range
lower-help-index-zero = lists and heaps are numbered from 1
lower-base = a base must be a constant of at least 2
lower-help-base = a base may follow, as in `{ $name }(n, 3)`
lower-probe-heaps = `{ $name }` takes the heaps of a position: from 1 to { $most } numbers, or one list of fixed length
lower-help-count = for example `count(h, 1)`
lower-help-not-a-function = to multiply, write `*`; to pick from a list, write `[..]`
lower-help-functions = the functions are: { $names }
lower-unknown-function = unknown function { $name }

lower-missing-parameter = the parameter `{ $name }` has no value
lower-help-missing-parameter = give it one with `--set { $name }=VALUE`, or a default: `{ $name } = 3`
    .app = give it one, as in `param { $name } = 3`
lower-requirement = the rule requires { $test }
lower-requirement-with-values = the rule requires { $test }, but { $values }
lower-only-parameters = only parameters may be used here
lower-help-only-parameters = a test on the position belongs in the `if` of a move
lower-memory-order = this reads a memory that has no value yet
lower-help-memory-order = a starting value may use the heaps, the parameters and earlier memories
lower-remove-and-change = this move both removes a heap and changes it
lower-help-remove-and-change = indexes refer to the row before the move, so change the heap that stays: `h[i] += h[j], remove h[j]`
lower-split-and-change = this move both splits the heap and changes it
lower-help-split-and-change = subtract within the parts: `split a, n - k - a`
lower-not-a-place = { $name } is not a heap or a memory
lower-help-one-heap = name one heap, as in `h[i] -= k for 1 <= i <= len(h), k >= 1`
lower-help-declare-memory = a value that changes between moves is declared with `memory`
lower-set-twice = this move sets { $name } and changes it again
lower-help-set-twice = only `+=` and `-=` add up; alternatives go in separate moves
lower-split-needs-sum = this `split` names no heap, so it needs a sum
lower-help-split-needs-sum = declare the heaps with `sum of n`, or under `heaps h[]` write `split h[i] into a, b`
lower-split-twice = a move splits its heap only once
lower-help-split-twice = list all the parts: `split a, b, c`
lower-parameter-too-large = `{ $name }` is past the limit for a parameter, 2^63 - 1

lower-formula-heap-count = this formula is for { $n } { $n ->
        [one] heap
       *[other] heaps
    }, not { $heaps }
lower-help-formula-heap-count = write `h[1]` for one heap, or `xor(n % 4 for n in h)` for all

screen-unbounded = nothing bounds this binding, so the moves would never end
screen-help-power = `^` is XOR: a power is written `2 ** k`
screen-help-unbounded = take a positive multiple of it from a heap (`n -= k`), or give it an end (`1 <= k <= n`)

lower-not-a-player = { $name } is not a player: they are { $first } and { $second }
lower-scores-and-ending = in a game with scores the lead says who wins, so no ending can
lower-help-scores-and-ending = end play with an `if` on each move, and value the end with `payoff`
lower-payoff-twice = the rule has a `payoff` already
lower-help-payoff-twice = join them with `+`, or choose with `condition ? a : b`

lower-needs-row = `remove` and `split … into` change the length of a row, and this game has none
lower-help-needs-row = declare the heaps with `heaps h[]`
lower-not-a-heap = { $name } is not a heap that this move can replace
lower-help-not-a-heap = name one heap of the row, as in `remove h[i] for 1 <= i <= len(h)`
lower-not-a-part = { $text } is not a part: each part of this sum has { $width } heaps
lower-help-not-a-part = put each part in brackets: `split (a, k), (a, b - k)`
lower-tuple = { $text } is a part of several heaps, which only a `split` in a sum of such parts can take
lower-help-tuple = a list has square brackets: `[1, 3, 4]`
lower-list-of-lists = { $text } holds lists, so only a binding can run over it
lower-help-partitions = for example `move split p for p in partitions(n) if len(p) > 1`
lower-list-too-long = this list takes too long to work out, or has a member past 2^63 - 1
lower-help-empty-part = in a sum, set the heap to 0; for a row, declare the heaps with `heaps h[]` or `sum of h[]`
lower-help-turns = the turn passes by itself; to let a player move again, give the other a move that only passes
