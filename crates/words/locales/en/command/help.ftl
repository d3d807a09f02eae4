# The ids follow the names of commands, arguments and values: see src/cli/usage/help.rs.
# Lines break only at spaces, so keep each run of Chinese short.

help-nimlab = Solve and tabulate Nim-like games, exactly and fast, from a rule of a few lines
# These work as they stand in cmd.exe too, which knows no single quotes and drops a `^`.
help-examples =
    Examples:
      nimlab solve nim+veto 3 4 5 --explain
      nimlab table wythoff --max 12
      nimlab table "sum of n; move n -= k for k in [1, 3, 4]" --max 20 --grundy
      nimlab plot wythoff --max 400 -o wythoff.png
      nimlab discover nim+veto --heaps 2
      nimlab play nim+veto
    { "" }
    Exit codes: 0 answered, 1 refuted or invalid, 2 bad input, 3 out of time, memory or reach.

## Shared by several commands

help-any-lang = The language of messages and help [default: the locale's on a terminal, else en]
help-any-game = A catalogue name or a .rules file, with any +twists; or rule text
help-any-mover = Which of the rule's named players moves first
help-any-set = Give a parameter its value, or a memory its value in mid-game; NAME=@FILE reads a list from a file
help-any-json = Print JSON
help-any-max = Each heap runs from 0 to N
help-any-heaps = The number of heaps [default: the rule's own number, else 1]
help-any-vary = Add a parameter or a memory as a further axis, from A to B
help-any-checkpoint = Keep a long one-heap sequence in this file, and resume from it
help-any-save = Write the certificate of the first proof, for `nimlab verify`
help-any-dot = Write the proved automaton for Graphviz
help-any-walnut = Write the proved automaton for the theorem prover Walnut, and to FILE.commands the commands that prove it there
help-any-method = Use only this method
help-any-method-auto = The cheapest exact method
help-any-method-theory = Closed forms only
help-any-method-proof = Proved periods and automata only
help-any-method-table = Tables only
help-any-method-search = Search only: no theory, no pattern
help-any-threads = Use at most this many threads [default: one a core]
help-any-time-limit = Give up after this long, with exit code 3
help-any-memory-limit = Hold at most this much in tables and searches, such as 200MB [default: 4GiB, or less on a small machine]

## Each command

help-games = List the catalogue, or say one game's rule

help-solve = Say who wins a position, how, and by what method
help-solve-heaps = The heap sizes, such as 3 4 5 or 1e18, or a row of letters
help-solve-input = Read the heaps from a file; - is standard input
help-solve-batch = Read one position a line, and answer one a line
help-solve-moves = List this many winning moves, or every legal move with what it leaves [default: 1, or K+1 under a veto]
help-solve-explain = Say why the answer holds
help-solve-grundy = Work out the Grundy value of a coupled game too. There is none under misere or a veto
help-solve-value = Give what adds in a sum: a Grundy value, a Smith value, a canonical form or an element of the misère quotient
help-solve-genus = Give Conway's genus, such as 4^146, and say whether the position is tame
help-solve-length = Count the moves when the winner hurries and the loser stalls, and list the best moves first
help-solve-json = Print JSON, or JSON Lines with --batch

help-table = Tabulate every opening position up to a size
help-table-grundy = Give Grundy values instead of outcomes
help-table-losing = Give only the losing positions
help-table-count = Give only the number of losing positions
help-table-sorted = Keep only positions whose heaps never decrease
help-table-format = { "[" }default: by the extension of the output file, else text]
help-table-json = The same as --format json
help-table-output = Write to this file, replacing it only once the table is whole
help-table-explain = Name the method and the kernel, on standard error

help-count = Count the losing openings, at sizes that no table reaches
help-count-heaps = The number of heaps, or a range of them such as 1..100 [default: one for each --max, else the rule's own number, else 1]
help-count-min = Each heap is at least A
help-count-max = Each heap is at most N; or one maximum for each heap, such as 2,3,4
help-count-sizes = Each heap has one of these sizes, such as 3,5,7; @FILE reads them from a file
help-count-total = The heaps add up to T
help-count-sorted = Count only openings whose heaps never decrease
help-count-where = Count only openings where this holds, as in "h[2] == 2 * h[1]"
help-count-wins = Count the wins instead. A draw is neither a win nor a loss
help-count-sum = Add this up over the openings instead of counting them, as in "sum(h)"
help-count-mod = Give the remainder by M, which need not be prime
help-count-json = Print the number as a JSON string
help-count-explain = Say how it was counted, on standard error

help-plot = Draw a table as a PNG or SVG picture
help-plot-depth = With three heaps, look for the losing third heap up to Z [default: N]
help-plot-grundy = Show Grundy values [default: on one or two axes, where the game has them]
help-plot-losing = Show the losing positions
help-plot-title = { "[" }default: the game as typed]
help-plot-size = The size in pixels, such as 1200x800 [default: whatever gives even cells]
help-plot-font = A TrueType or OpenType font for characters of a PNG that the built-in font lacks
help-plot-format = { "[" }default: by the extension of the output file]
help-plot-output = Write to this file, replacing it only once the picture is whole; `-` is standard output

help-check = Refute a guess, prove it, or say how far it holds
help-check-losing = Guess that the losses are where this holds, as in "xor(h) == 0"
help-check-grundy = Guess that this is the Grundy value, as in "n % 4"
help-check-length = Guess that this is the length of best play, wherever that is no draw
help-check-score = Guess that this is the lead of the player to move
help-check-holds = Guess that this is true everywhere. It may use loss, win, draw, grundy, length and score, as in "grundy(n + 7) == grundy"
help-check-other = In --holds, the game that other_loss, other_grundy and the like are about
help-check-outcomes = With --same-as, compare outcomes and not values
help-check-where = The guess is only about the positions where this holds
help-check-min = Leave out the openings with a heap below A
help-check-same-as = Guess that this game has the same Grundy values or scores, or outcomes where there are none
help-check-heaps = The number of heaps [default: the rule's own number, else what the guess speaks of]
help-check-max = Compare heaps from 0 to N [default: as far as takes about a second]

help-discover = Find a pattern in a game, and prove it
help-discover-heaps = The number of heaps [default: the rule's own number, else any]
help-discover-min = Leave out the openings with a heap below A
help-discover-length = Study the length of best play
help-discover-score = Study the lead of the player to move, as is done anyway for a rule with scores
help-discover-periods-only = Look for a period and nothing else; in misère play, for the quotient
help-discover-max = Find only the partial misère quotient of the heaps up to N
help-discover-checkpoint = Find only the misère quotient, and keep it in FILE between runs

help-verify = Check a certificate again from nothing
help-verify-file = A certificate from `discover --save` or `check --save`; `-` is standard input

help-survey = Find periods or patterns in a whole family of games, one row for each
help-survey-game = Survey this game, once for each combination of the --vary values
help-survey-octal = Survey all octal codes with up to this many digits
help-survey-subtraction = Survey all subtraction sets with takes up to N
help-survey-input = Survey the games in this file, one a line; `-` is standard input
help-survey-discover = Look for formulas and automata too, and not only for a period
help-survey-length = Study the length of best play
help-survey-misere = Let the last move lose in every game, and give its misère quotient
help-survey-heaps = The number of heaps to discover on [default: the rule's own number, else any]
help-survey-format = { "[" }default: by the extension of the output file, else csv]
help-survey-json = The same as --format jsonl
help-survey-output = Add each row to this file, and resume from the rows that it has
help-survey-threads = Work on this many games at once [default: one a core]
help-survey-time-limit = The time for each game [default: at most half a minute]
help-survey-memory-limit = The memory for each game, such as 200MB [default: 1GiB, or its share of a smaller machine]

help-judge = Answer a contest problem in its own input and output format
help-judge-input = Read this file instead of standard input
help-any-problem = A game, with --layout; or a problem that is known by name [named values: hdu2516, abc297g, p2599, arc137c]
help-any-layout = The names of the input's numbers in order, as in "T * (n h[n])" or "x y until 0"
help-any-say = What to print for a win, a loss and a draw, as in First,Second or "{"{"}heap{"}"} {"{"}take{"}"},lose" [default: win,loss,draw]
help-any-range = The values of a parameter, a memory, a count or a heap that the layout reads

help-stress = Run your program against the truth, and find the smallest input that it fails
help-stress-program = The program and its arguments, after --. No shell is involved
help-stress-min = The least heap [default: 0]
help-stress-max = The largest heap [default: 1e9]
help-stress-heaps = The number of heaps, where the layout leaves it open [default: 1..10]
help-stress-seed = Another number gives other large cases
help-stress-rounds = Run this many rounds of small and large cases, however long they take [default: 5, for up to 10 seconds]
help-stress-run-limit = A run that takes this long on one case has hung [default: 3]
help-stress-batch = Give one run many cases even if the layout does not count them; the program must read to the end
help-stress-time-limit = Stop after this long, which is no failure

help-cases = Make test cases for a problem, about half of them losses
help-cases-min = The least heap [default: 0]
help-cases-max = The largest heap
help-cases-heaps = The number of heaps, where the layout leaves it open [default: 1..10, or fewer in a hard game]
help-cases-count = How many cases to make
help-cases-seed = Another number gives other cases
help-cases-output = Write numbered .in and .ans files into this folder
help-cases-per-file = The most cases in one file [default: 1]

help-play = Play a game in the terminal, against the computer or a second person
help-play-heaps = The heap sizes, such as 3 4 5 [default: an opening that the first player can win]
help-play-puzzle = Start from a generated opening of this difficulty
help-play-strength = How well the computer plays
help-play-first = Who starts
help-play-two-players = Play a second person at the same keyboard
help-play-seed = Fix the computer's choices and the generated opening [default: a new one each time]
help-play-load = Go on with a saved game
help-play-time-limit = Allow this long for each reply, hint or review

help-sheet = Write a printable sheet of rules, puzzles and answers
help-sheet-rules = A rule of the gallery such as `veto`, a game with any +twists, a .rules file, or rule text [default: Matrix67's ten rules]
help-sheet-output = The HTML file to write; - is standard output
help-sheet-seed = Another number gives other puzzles
help-sheet-title = The heading of the sheet

help-serve = Play in a browser, from a local web server
help-serve-port = The port to listen on; 0 picks a free one
help-serve-host = The IP address to listen on; 0.0.0.0 lets in everyone on the network
help-serve-time-limit = Give up on one request after this long
help-serve-memory-limit = Let one request hold at most this much in tables and searches [default: 256MB, or less on a small machine]

help-completions = Print a script that completes nimlab's commands in a shell
help-completions-shell = { "" }

help-man = Print the man page, or write those of all commands
help-man-output = Write nimlab.1 and a page for each command into this folder, such as ~/.local/share/man/man1

## Placeholders

help-value-command = COMMAND
help-value-difficulty = DIFFICULTY
help-value-digits = DIGITS
help-value-expr = EXPR
help-value-file = FILE
help-value-folder = FOLDER
help-value-format = FORMAT
help-value-game = GAME
help-value-heap = HEAP
help-value-lang = LANG
help-value-layout = LAYOUT
help-value-list = LIST
help-value-method = METHOD
help-value-name-range = NAME=A..B
help-value-name-value = NAME=VALUE
help-value-options = OPTIONS
help-value-problem = PROBLEM
help-value-program = PROGRAM
help-value-rule = RULE
help-value-seconds = SECONDS
help-value-size = SIZE
help-value-strength = STRENGTH
help-value-text = TEXT
help-value-title = TITLE
help-value-who = WHO
help-value-words = WORDS

## The frame. In English, clap itself writes all but the first.

help-heading-limits = Limits
help-heading-usage = Usage
help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-help = Print this message or the help of the given subcommand(s)
help-help-only = Print help
help-help-short = Print help (see more with '--help')
help-help-long = Print help (see a summary with '-h')
help-version = Print version
help-default = { "[" }default: { $value }]
help-values = { "[" }possible values: { $names }]
help-values-listed =
    Possible values:
    { $lines }
