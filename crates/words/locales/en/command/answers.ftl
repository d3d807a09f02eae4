## solve

answer-outcome = { $outcome } for the player to move
answer-win = win
answer-loss = loss
answer-draw = draw
answer-unknown = unknown
answer-winner = winner: { $winner }
answer-score = score: { $score }
answer-length = length: { $length }
answer-legal-moves = legal moves, each with the outcome for the opponent:
answer-move-and-sequel = { $played }: { $sequel }
answer-best-moves = { $n ->
        [one] best move:
       *[other] moves, best first:
    }
answer-moves = { $n ->
        [one] winning move:
       *[other] winning moves:
    }
answer-move-leaving = { $played }, leaving { $left }
answer-join-memory = { " with " }
answer-cut-short = … (the list is cut short)
answer-grundy = Grundy value: { $value }
answer-value = value: { $value }
answer-mean = mean: { $mean }
answer-temperature = temperature: { $temperature }
answer-quotient = misère quotient: { $quotient }
answer-genus-tame = genus: { $genus } (tame)
answer-genus-wild = genus: { $genus } (wild)
answer-method = method: { $method }
answer-method-and-kernel = method: { $method } ({ $kernel })
answer-method-name = { $name ->
       *[other] { $name }
    }

## table

answer-table-grundy = Grundy values
answer-table-outcomes = L marks a loss for the player to move
answer-table-one-axis = { $legend }; { $heap } is the row plus the column
answer-table-two-axes = { $legend }; { $down } runs down and { $across } across
answer-column-outcome = outcome
answer-column-grundy = grundy

## discover, check and verify

answer-no-finding = no finding
answer-tried = tried { $line }
answer-no-certificate = `{ $path }` was not written: nothing is proved
answer-no-commands = `{ $path }` was not written: this rule, or its numeration, cannot be put to Walnut
answer-no-automaton = `{ $path }` was not written: no automaton is proved
answer-valid = valid: { $claim }
answer-invalid =
    invalid: { $fault }
    the claim was: { $claim }
answer-in-game = in the game
answer-in-other-game = and the game

## survey

answer-survey-proved = { $n } proved
answer-survey-checked = { $n } checked
answer-survey-unknown = { $n } unknown
answer-survey-error = { $n } with an error
answer-survey-quotients = misère quotients: { $tame } settled and tame, { $wild } settled and wild, { $partial } partial
answer-survey-no-quotient = { $tally }; { $n } with none
answer-survey-resumed = { $counts } ({ $n } from an earlier run)

## games

answer-games = Games
answer-games-octal = Any octal or hexadecimal code.
answer-games-twists = Twists, as in nim+veto or wythoff+pass+misere
answer-games-more = `nimlab games GAME` prints a game's rule text. Save it as a .rules file to make it your own.

## judge

judge-no-layout = a game needs `--layout`, which says how the problem's input is laid out
judge-help-layout = name the numbers in order, as in `--layout "T * (n h[n])" --say First,Second`
judge-named = the problems that need no layout are hdu2516, abc297g, p2599 and arc137c
judge-named-is-fixed = { $name } has its own game, layout and words: to change one, give a game in its place
stress-input-follows = the smallest input found:
cases-written = { $n ->
    [one] wrote 1 input and its answer to { $path }
   *[other] wrote { $n } inputs and their answers to { $path }
}

## serve

serve-address = Play at { $address }
serve-on-network = Anyone on the network can play too, at this machine's IP address.
serve-stop = Press Ctrl-C to stop.
serve-cannot-start = cannot start the server: { $cause }
serve-port-in-use = port { $port } is already in use: choose another with `--port`, or any free one with `--port 0`
serve-port-forbidden = the system does not allow port { $port }: choose another with `--port`, or any free one with `--port 0`
serve-foreign-address = { $host } is not an address of this machine: check `--host`
serve-cannot-listen = cannot listen on { $address }: { $cause }
