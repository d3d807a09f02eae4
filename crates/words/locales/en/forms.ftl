forms-too-large = a canonical form has more ups, copies or options than can be counted
forms-text-too-long = the canonical form takes more than { $limit } characters to write. Its mean is { $mean }, and its temperature is { $temperature }

canonical-notation = A form lists the values that { $left } can move to, then a bar, then those that { $right } can move to.
canonical-fates = A positive value is a win for { $left }, and a negative one for { $right }. At 0 the player to move loses, and at any other value, such as *, wins.
canonical-cycle = in a sum either player may move twice running, and then play can return to { $part }
canonical-any-turn = a value counts the moves of both players at every position, since in a sum either may move twice running
canonical-known-so-far = the parts have values, but their sum is not worked out. Its mean is { $mean }, and its temperature at most { $temperature }
kernel-canonical-forms = canonical forms of the parts
