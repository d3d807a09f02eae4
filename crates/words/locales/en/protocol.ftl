request-not-understood = the request is not understood: { $cause }
    .app = the request is not understood: check what you typed, or reload the page
request-too-large = the request is not understood: it is past the limit of { $limit } MiB
request-not-for-computer = the request is not understood: it is not the computer's decision
request-csv-too-large = the CSV is past the limit of { $limit } MiB: use `nimlab table`
    .app = the CSV is past the limit of { $limit } MiB: choose a smaller size
lesson-unknown = the campaign has no lesson { $name }
lesson-does-not-fit = the lesson { $name } does not fit this opening
request-min-out-of-range = the smallest heap must be from 0 to { $limit }, not { $min }
request-values-too-many = a table of values here has one or two heaps, and at most { $limit } cells
request-values-stopped = { $of ->
        [genus] The genus is
       *[other] Values are
    } shown for heaps up to { $heap }. The rest would take too long here.
