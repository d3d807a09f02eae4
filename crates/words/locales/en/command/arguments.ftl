# Arguments that a command refuses.

argument-no-equals = `{ $written }` has no `=`: write `{ $flag } { $shape }`
argument-seconds = give a positive number of seconds, such as 10 or 0.5
argument-size = give a size such as 200MB or 4GiB
argument-thousands = `{ $written }` looks like one number with commas in it, but here a comma parts two sizes: leave them out
argument-negative = it cannot be negative
argument-pixels = give a width and a height in pixels, such as 1200x800
argument-address = give an IP address, such as 127.0.0.1 or 0.0.0.0
argument-set-and-varied = `{ $name }` is both set and varied
argument-set-and-column = `{ $name }` is both set and a column
argument-range = a range is written A..B, as in `limit=1..10`
argument-range-too-wide = a varied value must fit in 64 bits
argument-no-heaps = no heaps are given: write them after the game, or use `--input FILE`
argument-no-opening = no heaps are given, and none could be chosen
argument-checkpoint-and-column = a checkpoint keeps one sequence, so no column can give a value
argument-vary-needs-game = `--vary` and `--set` need one GAME, as in `survey range --vary ..`
argument-table-as-picture = a table is no picture: `nimlab plot` draws one
argument-npy-count = a count is one number, not an array: leave out the npy format
argument-npy-sorted = an npy table has one axis a heap, so it cannot be `--sorted`: add `--losing`, or choose another format
argument-npy-on-terminal = npy is binary: write it to a file with `-o FILE`
argument-png-on-terminal = a PNG is not text: write it to a file or a pipe
argument-picture-format = name a .png or .svg file, or give `--format png` or `--format svg`
