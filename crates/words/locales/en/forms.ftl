forms-too-large = a canonical form has more ups, copies or options than can be counted
forms-text-too-long = the canonical form takes more than { $limit } characters to write. Its mean is { $mean }, and its temperature is { $temperature }
