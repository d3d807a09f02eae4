forms-too-large = 标准型中“上”的个数、副本数或选项数多得无法计数
forms-text-too-long = 写出这个标准型需要超过 { $limit } 个字符。它的均值是 { $mean }，温度是 { $temperature }

canonical-notation = 标准型在竖线左边列出 { $left } 能走到的值，在竖线右边列出 { $right } 能走到的值。
canonical-fates = 值为正则 { $left } 必胜，为负则 { $right } 必胜。值为 0 则轮到走的一方必败；其他的值（如 *）则轮到走的一方必胜。
canonical-cycle = 在游戏的和中任何一方都可能连走两步，这样对局就可以回到 { $part }
canonical-any-turn = 求值要考虑双方在每个局面的走法，因为在游戏的和中任何一方都可能连走两步
canonical-known-so-far = 各子游戏的值已经求出，但它们的和还没有算完。和的均值是 { $mean }，温度至多为 { $temperature }
kernel-canonical-forms = 各子游戏的标准型
