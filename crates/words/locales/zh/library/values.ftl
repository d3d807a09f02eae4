value-none = 这个游戏没有可以在游戏的和中相加的值：{ $reason }
value-none-scores = 它以得分定胜负
value-none-veto = 否决要数整个局面的制胜走法
value-none-ending = 除了无步可走，它还有别的结束方式
value-none-misere-players = 它既区分双方，又采用反常规则
value-none-misere-draws = 它既可能无休止地进行，又采用反常规则
value-none-players-draws = 它既区分双方，又可能无休止地进行
value-none-coupled-misere = 反常规则下只有单堆之和才有这样的值，而这里的走法取决于不止一堆，或取决于记忆

explain-values-smith = 每个独立的子游戏都有一个史密斯值：或者是 SG 值，或者是无穷，并附上走一步能到达的各个 SG 值。
explain-values-canonical = 每个独立的子游戏都有一个标准型：在任何和中都能代替它的最简单的游戏。
explain-values-quotient = 每一堆对应反常商的一个元素，各堆之和对应这些元素的乘积。
explain-value-of-heaps = { "  " }第 { $heaps } 堆 { $part } 的值为 { $value }
explain-value-of-one-heap = { "  " }第 { $heap } 堆 { $part } 的值为 { $value }
explain-value-without-heaps = { "  " }不含堆的子游戏 { $part } 的值为 { $value }
explain-total-win = 整个局面的值为 { $value }，所以轮到走的一方必胜。
explain-total-loss = 整个局面的值为 { $value }，所以轮到走的一方必败。
explain-total-draw = 整个局面的值为 { $value }，所以双方都无法必胜。
