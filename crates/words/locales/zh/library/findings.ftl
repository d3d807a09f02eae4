found-checked =
    已检验：{ $claim }
      成立的范围：{ $range }
      未能证明：{ $doubt }
found-scope = 这个结论只针对 { $conditions } 的局面
found-scope-given = { $name } = { $value }
found-scope-start = { $name } 取初始值
found-refuted = 不成立，反例是 { $position }
found-refuted-because = 不成立，反例是 { $position }：{ $reason }
found-position = ({ $heaps })
found-position-with = ({ $heaps })，其中 { $values }
claim-length = 步数为 { $formula }
claim-length-outside-draws = 除和局外，步数为 { $formula }
claim-holds-outside-draws = 只要不涉及和局的步数，总有 { $statement }
claim-score = 得分为 { $formula }
claim-no-loss = 没有必败的初始局面
claim-same-scores = 两个游戏的得分相同
claim-length-period = 从 n = { $preperiod } 起，步数(n + { $period }) = 步数(n){ $rise }
claim-length-period-outside-draws = 从 n = { $preperiod } 起，步数(n + { $period }) = 步数(n){ $rise }，除非两者都是和局
claim-score-period = 从 n = { $preperiod } 起，得分(n + { $period }) = 得分(n){ $rise }

range-table = { $heaps } 堆且每堆不超过 { $max }
range-tables = { $fewest } 到 { $heaps } 堆且每堆不超过 { $max }
range-join-tables = ，
range-values = { $name } 从 { $least } 到 { $most }
range-join-values = 、
range-swept = { $tables }，其中 { $swept }
range-cut-short = { $range }（再大就算不出来了）
range-but-undecided = { $range }（其中 { $n } 个未能判定的局面除外）

wrong-thesis = 猜想在此不成立
wrong-thesis-with = 猜想在此不成立，此时 { $facts }
wrong-guess-value = SG 值是 { $truth }，而猜想给出 { $guessed }
wrong-guess-on-loss = 它是必败局面，而猜想说必胜
wrong-guess-on-win = 它是必胜局面，而猜想说必败
wrong-game-value = SG 值是 { $truth }，而在另一个游戏中是 { $guessed }
wrong-game-on-loss = 它是必败局面，而在另一个游戏中必胜
wrong-game-on-win = 它是必胜局面，而在另一个游戏中必败
wrong-guess-length = 步数是 { $truth }，而猜想给出 { $guessed }
wrong-guess-score = 得分是 { $truth }，而猜想给出 { $guessed }
wrong-guess-misses-loss = 它是必败局面，而猜想说不是
wrong-guess-on-draw = 它是和局，而猜想说必败
wrong-game-score = 得分是 { $truth }，而在另一个游戏中是 { $guessed }
wrong-game-draw-and-win = 它是和局，而在另一个游戏中必胜
wrong-game-draw-and-loss = 它是和局，而在另一个游戏中必败
wrong-game-win-and-draw = 它是必胜局面，而在另一个游戏中是和局
wrong-game-loss-and-draw = 它是必败局面，而在另一个游戏中是和局

check-no-grundy = 在反常规则（`misere`）或否决规则下 SG 值不能相加，所以不提供 SG 值：请改为猜必败条件
check-no-grundy-with-aims = 双方有名字、有得分、可能永不结束或另有终局条件的游戏没有 SG 值：请改为猜必败条件
check-no-other-game = 猜想里有 `other_` 开头的词，但没有给出另一个游戏
check-negative-heap = 在 ({ $heaps }) 处，猜想问到了有堆为负的局面
check-help-negative-heap = 请排除这样的局面，例如 `n < 7 or grundy == grundy(n - 7)`
check-no-scores = 这个游戏没有得分，因为规则里既没有 `gain` 也没有 `payoff`
check-nothing-to-compare = 每堆不超过 { $max } 的初始局面都没有可研究的值：它们或被排除，或未能判定，或是没有步数的和局

doubt-open-parameters = 要证明，每个参数都得有值
doubt-open-parameters-and-heaps = 要对参数的所有取值给出证明，需要指定堆数，或者公式是对各堆独立求值再异或
doubt-swept-names = 要证明，每个参数和记忆量都只能取一个值
doubt-memory-is-list = 有一个记忆量被设成了列表
doubt-length-or-score = 没有适用于步数或得分的证明方法
doubt-more-runs = 新的分段不断出现，超出这个范围后预计还会有
doubt-may-draw = 没有适用于可能出现和局的游戏的证明方法
doubt-period-with-gaps = 周期定理都不适用，而归纳法需要用到被排除的那些堆
doubt-any-heaps = 对任意堆数，{ $reason }
doubt-any-heaps-but-few = 对任意堆数，{ $reason }；不超过 { $most } 堆时已证明
doubt-long-period = 周期定理都不适用，而归纳法要求预周期和周期都不超过 { $most }
doubt-out-of-time = 寻找证明的时间用完了
doubt-interrupted = 寻找证明时被中断

gap-endless-takes = 周期定理要求取法只有有限种
gap-no-period = 前 { $values } 个 SG 值不足以证明任何周期
gap-values-rise = SG 值会无限增大
gap-no-numeration = 没有适合这条规则的进制
gap-no-measure = 各堆的加权和、差与最大堆都不能说明游戏必然结束
gap-no-starting-value = 在某些局面下，有一个记忆量没有初始值
gap-memory-far-below-zero = 有一个记忆量会降到远小于 0
gap-rule-fails = 规则在某个局面上出错
gap-states-keep-growing = 状态数一直在增长
gap-table-too-slow = 把各堆算到 { $max } 耗时太长
gap-table-too-small = 各堆算到 { $max } 仍不能确定自动机
gap-in-numeration = 在{ $numeration }下，{ $gap }
gap-join = ；
gap-thesis-not-summed = 没有方法能证明关于值的命题
gap-open-heap-count = 要证明就得固定堆数，除非两个游戏都是独立子游戏的和
gap-memory-not-covered = 记忆量超出了已证明的范围
gap-endless-moves = 有一个局面的走法有无穷多种
gap-too-many-parts = 拆分出的堆太多

tried-table = 对 { $heaps } 堆打表：{ $cause }
tried-period = 找周期：{ $cause }
tried-formula-for-values = 找 SG 值的公式（{ $heaps }）：{ $cause }
tried-formula-for-losses = 找必败条件的公式（{ $heaps }）：{ $cause }
tried-formula-for-lengths = 找步数的公式（{ $heaps }）：{ $cause }
tried-formula-for-scores = 找得分的公式（{ $heaps }）：{ $cause }
tried-for-mover = { $miss }（轮到 { $mover }）
tried-automaton = 找自动机（{ $heaps } 堆）：{ $cause }
tried-refuted = 猜想“{ $claim }”：它在 { $range } 时成立，但有反例 { $position }
tried-rest-out-of-time = 其余方法：时间用完了，放宽时间限制可以尝试更多
    .app = 其余方法：时间用完了
tried-rest-interrupted = 其余方法：计算被中断

tried-any-heaps = 任意堆数
tried-period-not-a-sum = 这要求各堆互相独立、采用正常规则、没有记忆量，且每个参数都有值；完整的找规律还会找公式和自动机
tried-period-none-kept = 前 { $values } 个 SG 值没有周期
tried-period-untested = 前 { $values } 个 SG 值看起来有周期，但数量太少，不足以检验
tried-period-not-one-heap = 这要求游戏可以只有一堆，且每个参数都有值；完整的找规律还会找公式
tried-period-none-seen = 前 { $heaps } 种大小没有周期
tried-period-too-few-seen = 前 { $heaps } 种大小看起来有周期，但数量太少，不足以检验
tried-formula-none-fits = 没有简短的公式符合
tried-formula-untested = 有一个公式在 { $range } 时符合，但范围太小，不足以检验

check-with-value = 此时 { $name } = { $value }
check-guess-too-large = 猜想中的数太大，连空堆都算不出来

verify-false-at = { $objection }，反例是 ({ $position })
verify-fails-where = { $objection }，此时 ({ $names }) 为 ({ $values })
