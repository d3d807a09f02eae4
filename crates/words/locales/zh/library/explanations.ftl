explain-sum = 每个独立的子游戏都有一个 SG 值：它走一步到达不了的最小 SG 值。
explain-part = { "  " }第 { $heaps } 堆 { $part } 的 SG 值为 { $value }
explain-part-of-one-heap = { "  " }第 { $heap } 堆 { $part } 的 SG 值为 { $value }
explain-part-without-heaps = { "  " }不含堆的子游戏 { $part } 的 SG 值为 { $value }
explain-join-heaps = 、
explain-sum-loss = 各 SG 值的异或和为 0。任何一步都会使它不为 0，而对手总能把它变回 0。
explain-sum-win = 各 SG 值的异或和为 { $xor }。制胜走法改变其中一个值，使异或和变成 0。

explain-no-move = 无步可走。
explain-no-move-wins = 无步可走，在反常规则下这就是赢。
explain-options-loss = 共 { $moves } 种走法，没有一种能给对手留下必败局面。
explain-options-win = 共 { $moves } 种走法，其中 { $winning } 种能给对手留下必败局面：
explain-option = { "  " }{ $position }
explain-options-draw = 无法必胜。共 { $moves } 种走法，其中 { $drawing } 种至少能守和。
explain-options-score = 共 { $moves } 种走法，其中 { $best } 种能使净胜分不低于 { $score }。
explain-undecided = 有 { $n } 种走法胜负未定。
explain-length = 胜方求快、负方拖延时，对局共 { $n } 步。
explain-ending = 对局已经结束：`{ $ending }`。
explain-payoff = 无步可走，对局结束。轮到走的一方得 { $payoff } 分。
explain-recurrence = 一堆走一步能到达的大小是紧挨在它之下的一个区间，其中从 0 起的每个值至多出现一次。所以一堆的值等于刚离开区间的那一堆的值，没有这样的堆时则是一个新值。这已对任意大小证明。
explain-ranges = 一堆走一步能到达的大小构成几个区间，它的值由这些区间里出现的值决定。
explain-outright = 有一步可以直接结束游戏并获胜。其他走法没有计算，它们也可能获胜。

explain-period = 从大小为 { $preperiod } 的堆起，SG 值以 { $period } 为周期重复。这对任意大小都已证明。
explain-rising-period = 从大小为 { $preperiod } 的堆起，堆每增加 { $period }，SG 值增加 { $saltus }。这对任意大小都已证明。
explain-automaton-of-values = 在{ $numeration }下，一个有 { $states } 个状态的自动机给出全部 SG 值。这已用归纳法对任意大小证明。
explain-automaton-of-losses = 在{ $numeration }下，一个有 { $states } 个状态的自动机恰好接受全部必败局面。这已用归纳法对任意大小证明。

explain-veto-rejects-all = 对手可以否决 { $n } 次提议，足以否决所有制胜走法，只留下会输的走法。
explain-veto-too-few = 对手可以否决 { $n } 次提议，所以制胜走法要多于 { $n } 种才能赢。
explain-veto-enough = 否决挡不住胜利：有 { $winning } 种不同的制胜走法，而对手只能否决 { $n } 次提议。
explain-veto-all-win = 否决挡不住胜利：每种走法都能赢，而仅剩的一种走法不能被否决。
