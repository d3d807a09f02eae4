# What the Python package says, besides the `answer-` messages that it shares with the command.
python-unknown-language = the language is "en" or "zh", not { $tag }
python-unknown-method = method is auto, theory, proof, table or search, not { $name }
python-time-limit = time_limit must be a positive number of seconds, or None
python-memory-limit = memory_limit must be a positive number of bytes, or a size such as '200MB'
python-no-threads = threads must be at least 1, or None
python-none-in-flight = in_flight must be at least 1
python-heap-count = heaps must be from 1 to { $most }
python-negative = { $name } cannot be negative
python-set-and-varied = { $name } is both set and varied
python-bad-range = the range of { $name } must not be empty, must step by 1, and must fit in 64 bits
python-no-integer = this is no decimal integer

python-only-with-rule = { $name } cannot be given with a function, only with a rule
python-misere-with-rule = { $name } cannot be given with a rule: add the twist +misere
python-together = { $name } cannot be given together with { $other }
python-without-losing = { $name } cannot be given without losing, since the array has one axis a heap
python-with-executor = { $name } cannot be given together with an executor, which has its own workers
python-without-discover = { $name } cannot be given without discover

python-no-grundy = under misere Grundy values do not add, so none are given: ask for outcomes
python-positions-too-many = the positions do not fit in the memory limit: the answer is unknown
python-memory-refused = the system refused the memory: { $cause }
python-move-to = to { $position }

python-rule-file = `{ $name }` is a rule file, which would be lost: choose another file
python-file-in-use = `{ $name }` is in use by another run: choose another file
python-plot-format = a plot is saved as .png or .svg, not as { $name }
python-no-font = no font has { $characters }: give a font, or save an SVG

python-no-row = a worker sent no row: { $cause }
python-survey-closed = the survey is closed
python-all-rows = { $n } games: { $counts }
python-first-rows = The first { $shown } of { $n } games: { $counts }
python-rows-with = { $n } { $verdict }
python-unknown-program-language = a program is written in "cpp" or "python", and not { $name }
