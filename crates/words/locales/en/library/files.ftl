place-line = line { $number }: { $cause }
place-game = game { $number }: { $cause }
place-value = { $cause } (in the value of { $name })
place-column = { $cause } (in the column { $name })

open-unreadable = cannot read { $path }: { $cause }
    .app = the file cannot be read
open-help-text-file = there is a file { $path }: remove the `.txt` from its name, which Windows may hide
    .app = { "" }
file-set-aside = `{ $path }` cannot be replaced, perhaps because another program has it open: the new version is beside it, as `{ $spare }`
    .app = the file cannot be replaced, perhaps because another program has it open

saved-malformed = the saved game is damaged: { $cause }
    .app = the saved game is damaged: start a new one
saved-too-large = the saved game is damaged: it is past the limit of { $limit } MiB
saved-no-version = the saved game is damaged: it has no version number
saved-newer = the saved game has version { $version }, and this nimlab reads up to { $known }: update it

columns-without-rows = the input has names for its columns, but no number
columns-many-rows = each row of this table is a position: add `--batch` to solve them all
    .app = each row of this table is a position: give one at a time
columns-unclear = { $row } is not a number, nor a header that shows which columns are heaps: name them as the rule does or h1, h2, .., or start the line with `#`
columns-too-many-cells = the row has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, and the header only { $names } { $names ->
        [one] name
       *[other] names
    }
columns-missing-number = a number is missing in the column { $name }

checkpoint-no-sequence = a checkpoint keeps the sequence of a subtraction or take-and-break game, or a misère quotient, and this game has neither
checkpoint-with-vary = a checkpoint keeps one sequence, so nothing can be varied
checkpoint-wrong-values = the checkpoint holds wrong values, as heap { $heap } shows: delete it to start again
checkpoint-unwritable = cannot write the checkpoint `{ $path }`: { $cause }
    .app = the checkpoint cannot be written
checkpoint-refused = the checkpoint `{ $path }` { $fault }
    .app = the checkpoint { $fault }
# Each of these is such a `$fault`.
checkpoint-in-use = is in use by another run: wait for it to end, or choose another file
checkpoint-unreadable = cannot be read: { $cause }
checkpoint-not-a-file = cannot be read: it is not a plain file
checkpoint-of-another-game = is from another game, { $game }: choose another file
checkpoint-damaged = is damaged: delete it to start again
checkpoint-foreign = is not a nimlab checkpoint
checkpoint-version = has version { $version }, and this nimlab reads versions up to { $known }
