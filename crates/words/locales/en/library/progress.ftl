# Each follows a number, and is named after its English.
counting-heaps = heaps
counting-heaps-checked = heaps checked
counting-positions = positions
counting-positions-listed = positions listed
counting-positions-searched = positions searched
counting-tables = tables
counting-formulas-tried = formulas tried
counting-games = games
counting-cases = cases
