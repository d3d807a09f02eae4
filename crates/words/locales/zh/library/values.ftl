value-none = 这个游戏没有可以在游戏的和中相加的值：{ $reason }
value-none-scores = 它以得分定胜负
value-none-veto = 否决要数整个局面的制胜走法
value-none-ending = 除了无步可走，它还有别的结束方式
value-none-misere-players = 它既区分双方，又采用反常规则
value-none-misere-draws = 它既可能无休止地进行，又采用反常规则
value-none-players-draws = 它既区分双方，又可能无休止地进行
value-none-coupled-misere = 反常规则下只有单堆之和才有这样的值，而且各堆的走法必须相同，不能取决于别的堆或记忆

explain-values-smith = 每个独立的子游戏都有一个史密斯值：或者是 SG 值，或者是无穷，并附上走一步能到达的各个 SG 值。
explain-values-canonical = 每个独立的子游戏都有一个标准型：在任何和中都能代替它的最简单的游戏。
explain-values-quotient = 每一堆对应反常商的一个元素，各堆之和对应这些元素的乘积。
explain-value-of-heaps = { "  " }第 { $heaps } 堆 { $part } 的值为 { $value }
explain-value-of-one-heap = { "  " }第 { $heap } 堆 { $part } 的值为 { $value }
explain-value-without-heaps = { "  " }不含堆的子游戏 { $part } 的值为 { $value }
explain-total-win = 整个局面的值为 { $value }，所以轮到走的一方必胜。
explain-total-loss = 整个局面的值为 { $value }，所以轮到走的一方必败。
explain-total-draw = 整个局面的值为 { $value }，所以双方都无法必胜。

smith-addition = 有限值按异或相加；加到无穷值上时，括号里的每个值都与它异或。两个无穷值之和是括号为空的无穷值。
smith-fates = 0 是必败，其他有限值是必胜。无穷值的括号里有 0 则必胜，否则是和棋。
smith-not-decided = { $position } 的史密斯值未定：堆可以无限增大或不断分裂，已搜索的 { $positions } 个局面不足以确定它

genus-none = 这个游戏没有属：{ $reason }
genus-none-players = 它区分双方，双方的走法可能不同
genus-endless = 对局可以回到 { $position }，所以没有属
genus-out-of-reach = 属超出了计算能力：所需的步骤太多。给出时间限制则会一直算到该时限
genus-past-64-bits = 属超出了计算能力：它要逐步计算，而这最多只到 2^63 - 1
genus-moves-out-of-reach = 属超出了计算能力：从 { $position } 走一步会留下太多的堆，或超过 64 位的数
