# Reading and writing, and how a failure is told.

command-error = error: { $message }
command-warning = warning: { $message }
command-false-quote = an argument starts with { $quote }, which this shell does not take for a quote. Put a rule or a guess in plain double quotes, as in `"sum of n; move n -= 1"`
command-at = { $place }: { $message }
command-line-number = line { $number }
command-progress = { $done } { $unit }
command-progress-share = { $percent }% of { $total } { $unit }

stream-input = standard input
stream-output = standard output
stream-unreadable = cannot read { $name }: { $cause }
stream-too-long = { $name } is past the limit of { $most } MiB
stream-unwritable = cannot write `{ $path }`: { $cause }
stream-output-unwritable = cannot write the output: { $cause }
stream-in-use = it is in use by another run, or open in another program
stream-same-file = { $output } is the same file as { $other }, which would be lost: choose another file
stream-no-font = no font has `{ $character }`, so it is drawn as a box: give `--font FILE`, or write an SVG
stream-english-legend = no font has Chinese, so the legend is in English: give `--font FILE`, or write an SVG

role-of-file = { $role } `{ $path }`
role-rule = the rule file
role-input = the input
role-output = the output
role-checkpoint = the checkpoint
role-certificate = the certificate
role-graphviz = the Graphviz file
role-walnut-commands = the file of Walnut commands
role-walnut = the Walnut file
role-font = the font
role-games = the list of games
role-saved-game = the saved game
